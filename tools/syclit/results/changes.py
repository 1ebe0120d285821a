"""Whether one case got better or worse between two runs (docs/guide/ci.md)."""

from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from syclit.results import counting, symptoms
from syclit.results.model import UNEXPECTED, Failure, Result

# A failure that moves up this scale is a regression, though the case failed before too.
_GRAVITY = {"blocked": 0, "leak": 1, "crash": 3, "timeout": 3}
_WRONG_VALUE = 2
_ENDS_A_CASE = ("crash", "timeout", "refused")
MORE_OFTEN = "it fails more often"


class Kind(Enum):
    """Each value is a heading."""

    REGRESSION = "Regressions"
    VANISHED = "Vanished cases"
    UNJUDGED = "Not judged"
    FIX = "Fixes"
    NEW = "New cases"
    UNCONFIRMED = "Not confirmed"
    RACE = "Known races"
    OTHER = "Other changes"
    MORE_WORK = "More driver work"


class Difference(NamedTuple):
    kind: Kind
    detail: str = ""


def _is_race(result: Result, failure: Failure) -> bool:
    """A file of format 1 names one cause for the whole result."""
    whole = result.expectation
    return bool(failure.race if failure.cause else whole and whole.intermittent)


def _steady(result: Result) -> list[Failure]:
    return [failure for failure in result.failures if not _is_race(result, failure)]


def only_races(result: Result) -> bool:
    excuse = result.expectation
    return result.status == "xfail" and bool(excuse and excuse.intermittent) and not _steady(result)


def _gravity(result: Result, failures: list[Failure]) -> int:
    kinds = [failure.kind for failure in failures]
    kinds += [result.status] if result.status in _GRAVITY else []
    return max((_GRAVITY.get(kind, _WRONG_VALUE) for kind in kinds), default=_WRONG_VALUE)


def _known_and_left_out(old: Result, failure: Failure) -> bool:
    return bool(failure.cause and old.rows and failure.row in old.rows.not_run)


def _gained(old: Result, new: Result) -> list[Failure]:
    """The new failures, less those that the old run may have ended too soon to meet, and known
    ones in a row that it left out."""
    seen = {key(each) for each in old.failures for key in (symptoms.of, symptoms.of_cause)}
    gained = [f for f in new.failures if seen.isdisjoint((symptoms.of(f), symptoms.of_cause(f)))]
    gained = [failure for failure in gained if not _known_and_left_out(old, failure)]
    ended = {old.status, *(failure.kind for failure in old.failures)}.intersection(_ENDS_A_CASE)
    if not ended or ended & {new.status, *(failure.kind for failure in new.failures)}:
        return gained
    passed = old.rows.passed if old.rows else ()
    return [failure for failure in gained if failure.row in passed]


def new_ending(old: Result | None, new: Result) -> Failure | None:
    """A crash or hang that the old run did not have."""
    gained = _gained(old, new) if old else new.failures
    return next((failure for failure in gained if failure.kind in ("crash", "timeout")), None)


def _lost_row(old: Result, new: Result, same_suite: bool) -> str:
    if not old.rows or any(f.race and f.kind in _ENDS_A_CASE for f in new.failures):
        return ""
    not_run = new.rows.not_run if new.rows else {}
    ran = {*(new.rows.passed if new.rows else ()), *(failure.row for failure in new.failures)}
    # Another version of the suite may have other rows, and a case may stop at its first failure.
    complete = same_suite and not any(f.race and f.row in old.rows.passed for f in new.failures)
    lost = [row for row in old.rows.passed if row not in ran and (complete or row in not_run)]
    if not lost:
        return ""
    why = not_run.get(lost[0]) or new.reason
    more = f", nor do {len(lost) - 1} more" if len(lost) > 1 else ""
    return f"the row '{lost[0]}' no longer runs{f' ({why})' if why else ''}{more}"


def _between_failures(old: Result, new: Result) -> Difference | None:
    gained = _gained(old, new)
    if steady := [failure for failure in gained if not _is_race(new, failure)]:
        return Difference(Kind.REGRESSION, "new: " + steady[0].message.partition("\n")[0])
    if not only_races(new) and _gravity(new, _steady(new)) > _gravity(old, list(old.failures)):
        return Difference(Kind.REGRESSION)
    if old.status == "xfail" != new.status:
        # With the same failures, it may be the expectations that changed and not the subject.
        same = old.failures and not gained and not only_races(old)
        return Difference(Kind.OTHER if same else Kind.REGRESSION)
    if gained:
        return Difference(Kind.RACE)
    return Difference(Kind.OTHER) if old.status != new.status else None


def _by_status(old: Result, new: Result) -> Difference | None:
    if old.passed:
        if new.status == "xfail" and new.failures and not _gained(old, new):
            return Difference(Kind.OTHER)
        return None if new.passed else Difference(Kind.RACE if only_races(new) else Kind.REGRESSION)
    if new.passed:
        return Difference(Kind.OTHER if only_races(old) or old.status == "error" else Kind.FIX)
    if old.judged and new.judged:
        return _between_failures(old, new)
    if new.status in UNEXPECTED and old.status != "error":
        return Difference(Kind.REGRESSION)
    return Difference(Kind.OTHER) if old.judged or new.judged else None


def between(old: Result, new: Result, same_suite: bool) -> Difference | None:
    if new.status == "error":
        return Difference(Kind.UNJUDGED)
    if old.status == new.status == "pass" and old.rows == new.rows:
        return None
    found = _by_status(old, new)
    if found and found.kind is Kind.REGRESSION:
        return found
    if lost := _lost_row(old, new, same_suite):
        return Difference(Kind.REGRESSION, lost)
    if old.runs and new.runs and counting.is_worse(old.runs, new.runs):
        return Difference(Kind.REGRESSION, MORE_OFTEN)
    return found


def shows_more(old: Result, rerun: Result) -> bool:
    """Whether one rerun is worse than the old result. A known race counts like any failure."""
    if old.failed and rerun.failed:  # The old run's own races are no excuse for more of them.
        old = replace(old, failures=tuple(_steady(old)), runs=None)
    found = between(old, rerun, same_suite=True)
    return bool(found and found.kind in (Kind.REGRESSION, Kind.RACE))
