"""Turns one fault on, and runs the cases that reach it until one would fail a run."""

import math
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from syclit.case_names import without_variant
from syclit.faults.survey import Case, Program, read_log
from syclit.results import counting, repeats
from syclit.results.model import UNEXPECTED

TRIED_ALONE = 3
PROCESS_SECONDS = 0.1
POLL_SECONDS = 0.02
LASTING_RACE = "a known race, in every run"


@dataclass(frozen=True)
class Fault:
    name: str
    api: str
    category: str
    sentence: str


@dataclass(frozen=True)
class Catch:
    case: Case
    status: str


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[a-z]{3,}|\d+", text.lower())}


def _words(case: Case) -> set[str]:
    return _stems(f"{case.test} {case.name} {case.sentence}")


def rank(fault: Fault, cases: Sequence[Case]) -> list[Case]:
    """Puts first the cheap cases that share rare words with the fault."""
    wanted = _stems(f"{fault.name} {fault.category} {fault.sentence}")
    shared = {case: _words(case) & wanted for case in cases}
    uses = Counter(word for words in shared.values() for word in words)

    def promise(case: Case) -> float:
        likeness = sum(math.log(1 + len(cases) / uses[word]) for word in sorted(shared[case]))
        return (1 + likeness) ** 2 / math.sqrt(PROCESS_SECONDS + case.seconds)

    return sorted(cases, key=lambda case: (-promise(case), str(case)))


def batches(ranked: Sequence[Case]) -> Iterator[list[Case]]:
    """The likeliest cases one by one, then the rest with one process for each program."""
    yield from ([case] for case in ranked[:TRIED_ALONE])
    by_program: dict[Program, list[Case]] = {}
    for case in ranked[TRIED_ALONE:]:
        by_program.setdefault(case.program, []).append(case)
    yield from by_program.values()


def _catches(data: bytes, cases: Sequence[Case]) -> Iterator[Catch]:
    by_name = {case.name: case for case in cases}
    by_name["(exit)"] = cases[0]  # A crash or hang at exit fails a run too.
    for result in cases[0].judge(data):
        case = by_name.get(without_variant(result.case))
        if case and result.status in UNEXPECTED:
            yield Catch(case, result.status)
        elif case and repeats.lasting_races([result]):
            yield Catch(case, LASTING_RACE)


def run_cases(cases: Sequence[Case], fault: str, scratch: Path) -> Catch | None:
    """Gives the first case that no cause excuses. A `fault`, if named, must have fired in it."""
    program = cases[0].program
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        log, results = Path(folder, "log"), Path(folder, "results")
        results.touch()
        environment = program.environment | {
            "SYCLIT_FAULT": fault,
            "SYCLIT_FAULT_LOG": str(log),
            "SYCLIT_RESULTS": str(results),
            "TMPDIR": folder,  # The baseline's was lit's, and has gone.
            "SYCLIT_CASES": ",".join(case.name for case in cases),
        }
        with subprocess.Popen(
            program.arguments,
            cwd=program.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            try:
                while True:
                    ended = _ends_soon(process)
                    for catch in _catches(results.read_bytes(), cases):
                        if not fault or any(case == catch.case.name for *_, case in read_log(log)):
                            return catch
                    if ended:
                        return None
            finally:
                process.terminate()


def _ends_soon(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(POLL_SECONDS)
    except subprocess.TimeoutExpired:
        return False
    return True


def _holds(catch: Catch, fault: Fault, scratch: Path) -> bool:
    repeats_due = counting.ALWAYS - 1 if catch.status == LASTING_RACE else 0
    if not all(run_cases([catch.case], fault.name, scratch) for _ in range(repeats_due)):
        return False
    # The baseline ran this case among others, and some time ago.
    return not run_cases([catch.case], "", scratch)


def try_fault(fault: Fault, cases: Sequence[Case], scratch: Path) -> Catch | None:
    for batch in batches(rank(fault, cases)):
        while batch and (catch := run_cases(batch, fault.name, scratch)):
            if _holds(catch, fault, scratch):
                return catch
            batch.remove(catch.case)
    return None
