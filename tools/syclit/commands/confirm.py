"""`syclit compare --confirm`: reruns what differs on both sides, and lets the counts decide."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from syclit.errors import CannotRun
from syclit.lit import evidence
from syclit.markup import counted
from syclit.results import changes, counting, libraries, reader
from syclit.results.changes import Kind
from syclit.results.comparison import Change, Comparison
from syclit.results.model import Device, Result, Run, Runs, Setup

Results = dict[tuple[str, str], Result]  # By test and case.


@dataclass(frozen=True)
class Side:
    """One device of one result file."""

    path: Path
    run: Run
    device: Device

    def _start(self, tests: Collection[str], output: Path) -> str:
        """Runs whole files, so that each case has the company that it had. Gives what was said."""
        setup = self.run.setup or Setup()
        cases = self.run.selection.cases if self.run.selection else []
        words = ["--device", self.device.id, *(f"--case={glob}" for glob in cases)]
        words += [*evidence.options_for(setup.parameters), "-Dreruns=0", f"--json={output}"]
        # A file of format 1 records no environment, so the present one has to do.
        variables = {
            k: v for k, v in os.environ.items() if not (self.run.setup and evidence.chooses(k))
        }
        variables |= {k: v for k, v in setup.environment.items() if evidence.chooses(k)}
        paths = [f"./{test}" if test.startswith("-") else test for test in tests]
        command = [sys.executable, "-P", "-m", "syclit", "run", *paths, *words]
        done = subprocess.run(command, env=variables, capture_output=True, errors="replace")
        return done.stderr.strip().rpartition("syclit: ")[2]

    def _check_same(self, now: Device) -> None:
        was = self.device
        moved = not was.build and libraries.moved(now.libraries, was.libraries)
        if (now.identity, now.versions) != (was.identity, was.versions) or moved:
            raise CannotRun(f"cannot confirm {self.path}: {was.id} is now another device or driver")
        if was.build and now.build != was.build:
            raise CannotRun(
                f"cannot confirm {self.path}: the libraries of {was.id} have changed since that "
                "run; keep each side's build in a folder of its own"
            )

    def again(self, tests: Collection[str]) -> Results:
        with tempfile.TemporaryDirectory() as folder:
            said = self._start(tests, output := Path(folder, "results.json"))
            run = reader.load(output) if output.exists() else None
        errors = [result for result in run.results if result.status == "error"] if run else []
        if errors:
            said = f"{errors[0].title}: {errors[0].brief()[0]}"
        if not run or not run.complete or errors:
            raise CannotRun(f"cannot confirm {self.path}: {said}")
        self._check_same(run.devices[0])
        return {(result.test, result.case): result for result in run.results}


@dataclass
class Suspect:
    """A case that got worse, and how often each side has shown that since."""

    change: Change
    old: Runs
    new: Runs

    def count(self, runs: Runs, results: Results) -> None:
        stored = self.change.result
        by_rate = self.change.detail == changes.MORE_OFTEN
        before = self.change.old if self.change.old and not by_rate else stored.as_pass()
        now = results.get((stored.test, stored.case))
        runs.total += 1
        # A case is missing when its file failed as a whole. `(exit)` is missing when all is well.
        runs.failed += changes.shows_more(before, now) if now else not stored.outside_cases


def _settle(old: Side, new: Side, suspects: list[Suspect], found: Comparison) -> None:
    while suspects:
        tests = sorted({suspect.change.result.test for suspect in suspects})
        round_ = suspects[0].new.total + 1
        print(f"confirming {counted(len(suspects), 'case')}: round {round_}", file=sys.stderr)
        olds, news = old.again(tests), new.again(tests)
        for suspect in list(suspects):
            suspect.count(suspect.old, olds)
            suspect.count(suspect.new, news)
            if (verdict := counting.decide(suspect.old, suspect.new)) == "go on":
                continue
            suspects.remove(suspect)
            change = suspect.change
            counts = (
                f"in {round_} reruns of each, the old side showed it {suspect.old.failed} times "
                f"and the new side {suspect.new.failed}"
            )
            kind = Kind.REGRESSION if verdict == "worse" else Kind.UNCONFIRMED
            found.changes[kind].append(change._replace(what=f"{change.what}; {counts}"))


def by_counting(old: tuple[Path, Run], new: tuple[Path, Run], found: Comparison) -> None:
    """Moves each regression and known race to where its counts put it.

    What the old run lacks altogether stays as it is, as there is nothing to count against.
    """
    for old_device, new_device in found.devices:
        if not (old_device and new_device):
            continue
        ran = {result.test for result in old[1].results if result.device == old_device.id}
        suspects = []
        for kind in (Kind.REGRESSION, Kind.RACE):
            kept = []
            for change in found.changes[kind]:
                result = change.result
                countable = change.old or (result.outside_cases and result.test in ran)
                if result.device == new_device.id and countable:
                    suspects.append(Suspect(change, Runs(0, 0), Runs(0, 0)))
                else:
                    kept.append(change)
            found.changes[kind] = kept
        _settle(Side(*old, old_device), Side(*new, new_device), suspects, found)
