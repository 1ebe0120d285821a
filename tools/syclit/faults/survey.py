"""The baseline of `syclit faults`: which passing cases reach each fault, and how to run them."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from syclit import records
from syclit.case_names import without_variant
from syclit.errors import CannotRun
from syclit.lit.runner import run_lit
from syclit.lit.session import Session
from syclit.lit.verdicts import Judge
from syclit.paths import ROOT, test_path
from syclit.results import summary
from syclit.results.model import FAILING, Result

# Turns a program's records into results, as a run would: with the known causes applied.
Verdicts = Callable[[bytes], list[Result]]


@dataclass(frozen=True, eq=False)
class Program:
    """A test program as its RUN line started it."""

    file: str
    folder: str
    arguments: Sequence[str]
    environment: dict[str, str]


@dataclass(frozen=True)
class Case:
    program: Program
    test: str
    name: str  # Without its variant, which the program's arguments give.
    sentence: str
    seconds: float
    judge: Verdicts

    def __str__(self) -> str:
        return f"{self.test}:{self.name}"


def read_log(log: Path) -> Iterator[tuple[str, str, str]]:
    """Gives the program, fault and case of each line that the hooks wrote."""
    for line in log.read_text().splitlines() if log.exists() else []:
        program, fault, case = line.split(" ", 2)
        yield program, fault, case


def _read_program(path: Path) -> Program:
    (record,) = records.parse(path.read_bytes(), "program")
    return Program(
        file=record.one("file"),
        folder=record.one("folder"),
        arguments=record["argument"],
        environment=dict(entry.partition("=")[::2] for entry in record["variable"]),
    )


def read_survey(
    log: Path, verdicts: Sequence[Result], judge_for: Callable[[str], Verdicts]
) -> dict[str, list[Case]]:
    """For each fault, the cases that reached it, and had no failure but known ones."""
    by_name = defaultdict(list)
    for result in verdicts:
        by_name[without_variant(result.case)].append(result)
    programs = {path.suffix[1:]: _read_program(path) for path in log.parent.glob(f"{log.name}.*")}

    reach = defaultdict(list)
    for key, fault, name in dict.fromkeys(read_log(log)):
        program = programs.get(key)
        if not program:
            continue
        variants = [r for r in by_name[name] if test_path(r.test) == ROOT / program.file]
        judged = [result for result in variants if result.judged]
        if judged and not any(result.status in FAILING for result in variants):
            first = judged[0]
            seconds = sum(result.seconds or 0 for result in judged)
            reach[fault].append(
                Case(program, first.test, name, first.sentence, seconds, judge_for(first.test))
            )
    return reach


def survey(session: Session, jobs: int) -> dict[str, list[Case]]:
    """Runs the session's tests once, with no fault."""
    log = session.folder / "survey"
    os.environ.update(SYCLIT_FAULT="", SYCLIT_FAULT_LOG=str(log))
    with redirect_stdout(sys.stderr):
        run = run_lit(session, [f"-j{jobs}"])
        print(f"\nWith no fault:\n{summary.summary(run.results)}\n")
    if not run.complete:
        raise CannotRun("the run with no fault did not finish, so no fault can be judged")

    def judge_for(test: str) -> Verdicts:
        judge = Judge(session.settings, test_path(test), session.devices[0])
        return lambda data: judge.excused(judge.recorded(records.parse(data, "case")), False)

    return read_survey(log, run.results, judge_for)
