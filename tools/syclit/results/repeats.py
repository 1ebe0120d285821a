"""Makes one result of several runs of a case."""

from collections.abc import Sequence
from dataclasses import replace

from syclit.results import counting, symptoms
from syclit.results.model import UNEXPECTED, Failure, Result, Rows, Runs


def lasting_races(runs: Sequence[Result]) -> set[str]:
    """The causes that are known as rare, and have struck in every run."""
    return set.intersection(*({f.cause for f in r.failures if f.race == "rare"} for r in runs))


def _failures(first: Result, runs: Sequence[Result]) -> tuple[Failure, ...]:
    """A race may have ended a run before it met the others' failures."""
    seen = set(map(symptoms.of, first.failures))
    more = {symptoms.of(failure): failure for run in runs for failure in run.failures}
    return (*first.failures, *(failure for key, failure in more.items() if key not in seen))


def _rows(runs: Sequence[Result], failures: Sequence[Failure]) -> Rows | None:
    recorded = [run.rows for run in runs if run.rows]
    failed = {failure.row for failure in failures}
    passed = dict.fromkeys(row for rows in recorded for row in rows.passed if row not in failed)
    not_run = {
        row: why
        for rows in recorded
        for row, why in rows.not_run.items()
        if row not in passed and row not in failed
    }
    return Rows(tuple(passed), not_run) if passed or not_run else None


def _withdraw(result: Result, causes: set[str], reason: str) -> None:
    result.failures = tuple(
        replace(each, cause="", race="") if each.cause in causes else each
        for each in result.failures
    )
    result.status, result.expectation = symptoms.status_of(result.failures), None
    result.reason = reason


def combine(runs: Sequence[Result]) -> Result:
    """One that failed in only some runs is flaky and never a pass, unless it met a known race."""
    errors = [run for run in runs if run.status == "error"]
    if errors or len(runs) == 1:
        return (errors or runs)[0]
    failed = [run for run in runs if run.failed]
    unexpected = [run for run in failed if run.status in UNEXPECTED]
    steady = [run for run in failed if not all(failure.race for failure in run.failures)]
    first = (unexpected or steady or failed or [run for run in runs if run.passed] or runs)[0]
    failures = _failures(first, runs)
    result = replace(first, failures=failures, rows=_rows(runs, failures))
    result.causes = tuple({cause.id: cause for run in runs for cause in run.causes}.values())
    result.runs = Runs(len(unexpected or failed), len(runs)) if result.judged else None

    if unexpected and len(unexpected) < len(runs):
        result.status = "flaky"
    elif steady and len(failed) < len(runs):
        causes = {failure.cause for failure in failures if not failure.race}
        _withdraw(result, causes, f"its known cause, {min(causes)}, is not marked intermittent")
        result.status = "flaky"
    elif len(runs) >= counting.ALWAYS and (causes := lasting_races(runs)):
        _withdraw(result, causes, f"{min(causes)} is known as a rare race, but struck in every run")
    if first.counts and not failed:
        result.counts = {
            name: count
            for name, count in first.counts.items()
            if all((run.counts or {}).get(name) == count for run in runs)
        }
    return result
