"""What changed between two runs, and which changes are regressions (docs/ci.md)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from syclit.case_names import without_variant
from syclit.errors import CannotRun
from syclit.lit.verdicts import FAILING, WHOLE_FILE
from syclit.results.model import Device, Result, Run

# The counts that identical runs agree on.
STEADY_COUNTS = ("allocations", "bytes", "launches", "waits", "builds")
# A failure that moves up this scale is a regression, though the case failed before too.
_GRAVITY = {"blocked": 0, "leak": 1, "crash": 3, "timeout": 3, "error": 3}
_WRONG_VALUE = 2

Cases = dict[str, Result]  # One file's results on one device, in order.


class Kind(Enum):
    """Each value is a heading."""

    REGRESSION = "Regressions"
    VANISHED = "Vanished cases"
    FIX = "Fixes"
    NEW = "New cases"
    OTHER = "Other changes"
    MORE_WORK = "More driver work"


class Change(NamedTuple):
    result: Result  # The new one, unless it vanished.
    what: str


@dataclass
class Comparison:
    devices: list[tuple[Device | None, Device | None]]  # Old and new.
    changes: dict[Kind, list[Change]] = field(default_factory=lambda: {k: [] for k in Kind})

    @property
    def regressions(self) -> int:
        lost = sum(new is None for _, new in self.devices)
        return lost + len(self.changes[Kind.REGRESSION]) + len(self.changes[Kind.VANISHED])


def pair_devices(
    old: Run, new: Run, same: Mapping[str, str]
) -> list[tuple[Device | None, Device | None]]:
    """By identity, never by index. Twins pair by equal versions first, then in their order."""
    # By length first, so that 10 follows 9.
    olds, news = (
        {d.id: d for d in sorted(run.devices, key=lambda d: (d.backend, len(d.id), d.id))}
        for run in (old, new)
    )
    pairs: list[tuple[Device | None, Device | None]] = []
    for old_id, new_id in same.items():
        if old_id not in olds or new_id not in news:
            raise CannotRun(
                f"cannot pair {old_id} with {new_id}: the old run has {', '.join(olds)} left, "
                f"and the new one {', '.join(news)}"
            )
        pairs.append((olds.pop(old_id), news.pop(new_id)))
    for by_versions in (True, False):
        for device in list(olds.values()):
            for twin in news.values():
                if twin.identity == device.identity and (
                    not by_versions or twin.versions == device.versions
                ):
                    pairs.append((olds.pop(device.id), news.pop(twin.id)))
                    break
    return [*pairs, *((d, None) for d in olds.values()), *((None, d) for d in news.values())]


def _gravity(result: Result) -> int:
    kinds = [failure.kind for failure in result.failures]
    kinds += [result.status] if result.status in _GRAVITY else []
    return max((_GRAVITY.get(kind, _WRONG_VALUE) for kind in kinds), default=_WRONG_VALUE)


def _known_race(result: Result) -> bool:
    return bool(result.expectation and result.expectation.intermittent)


def _between_failures(old: Result, new: Result) -> Kind | None:
    if _gravity(new) > _gravity(old):
        return Kind.OTHER if _known_race(old) and _known_race(new) else Kind.REGRESSION
    if old.status == "xfail" != new.status:
        # With the same messages, it is the expectations that changed and not the subject.
        return Kind.OTHER if old.failures and old.failures == new.failures else Kind.REGRESSION
    return Kind.OTHER if old.status != new.status or len(old.failures) < len(new.failures) else None


def _kind(old: Result, new: Result) -> Kind | None:
    if old.passed:
        return None if new.passed else Kind.OTHER if _known_race(new) else Kind.REGRESSION
    if new.passed:
        return Kind.OTHER if _known_race(old) else Kind.FIX
    if old.failed and new.failed:
        return _between_failures(old, new)
    if old.status == new.status:
        return None
    return Kind.REGRESSION if new.status in FAILING else Kind.OTHER


def _transition(old: Result, new: Result) -> str:
    def described(result: Result) -> str:
        if not (old.failed and new.failed and result.failures):
            return result.status
        kinds = ", ".join(sorted({failure.kind for failure in result.failures}))
        return f"{result.status} ({len(result.failures)} of kind {kinds})"

    return f"{described(old)} -> {described(new)}"


def _appeared(new: Result, olds: Cases) -> Kind:
    if len(olds) == 1 and WHOLE_FILE in olds and olds[WHOLE_FILE].failed:
        return Kind.NEW  # The whole file failed before, so this is no worse.
    if new.outside_cases and olds and new.failed and not _known_race(new):
        return Kind.REGRESSION  # There is no such result while all is well.
    return Kind.REGRESSION if new.status in FAILING else Kind.NEW


def _vanished(old: Result, news: Cases) -> Kind | None:
    if old.outside_cases and news:
        ran = any(not new.outside_cases and new.status != "skip" for new in news.values())
        return Kind.FIX if old.failed and ran and not _known_race(old) else Kind.OTHER
    # A file that is skipped whole lists its cases without their variants.
    name = without_variant(old.case)
    if old.status == "skip" and any(without_variant(case) == name for case in news):
        return None
    return Kind.VANISHED


def _more_work(old: Result, new: Result) -> str:
    # With other threads, or with the reference layer's pool, counts follow what has completed.
    if old.threaded or new.threaded or new.subject == "reference":
        return ""
    if not old.passed and not (old.failed and 0 < len(old.failures) == len(new.failures)):
        return ""  # The old one may have stopped sooner.
    before, after = old.counts or {}, new.counts or {}
    return ", ".join(
        f"{name} {before[name]} -> {after[name]}"
        for name in STEADY_COUNTS
        if name in before and after.get(name, 0) > before[name]
    )


def _changes_in_file(olds: Cases, news: Cases) -> Iterator[tuple[Kind, Change]]:
    # Cases share a process, and the first to need a program or a pool pays for it. So counts
    # compare only as far as the same cases ran, and the same ones ended their process by failing.
    earlier, in_step = iter(olds.values()), True
    for case, new in news.items():
        old = olds.get(case)
        in_step &= old is next(earlier, None)
        if old is None:
            in_step = False
            yield _appeared(new, olds), Change(new, f"absent -> {new.status}")
            continue
        if kind := _kind(old, new):
            yield kind, Change(new, _transition(old, new))
        if in_step and old.counts != new.counts and (more := _more_work(old, new)):
            yield Kind.MORE_WORK, Change(new, more)
        in_step &= (old.passed, old.failed) == (new.passed, new.failed)
    for case, old in olds.items():
        if case not in news and (kind := _vanished(old, news)):
            yield kind, Change(old, f"{old.status} -> absent")


def _by_file(run: Run) -> dict[str, dict[str, Cases]]:
    devices: dict[str, dict[str, Cases]] = {device.id: defaultdict(dict) for device in run.devices}
    for result in run.results:
        devices[result.device][result.test][result.case] = result
    return devices


def compare(old: Run, new: Run, same: Mapping[str, str]) -> Comparison:
    """`same` pairs devices by id. A vanished device is one regression, not one for each case."""
    found = Comparison(pair_devices(old, new, same))
    old_files, new_files = _by_file(old), _by_file(new)
    for old_device, new_device in found.devices:
        if new_device:
            olds, news = old_files[old_device.id] if old_device else {}, new_files[new_device.id]
            for test in olds | news:
                for kind, change in _changes_in_file(olds.get(test, {}), news.get(test, {})):
                    found.changes[kind].append(change)
    if old.shuffle != new.shuffle:  # Files list cases by line, not in the order that they ran.
        found.changes[Kind.MORE_WORK].clear()
    return found
