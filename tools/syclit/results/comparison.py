"""What changed between two runs, and which changes are regressions (docs/guide/ci.md)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from syclit.case_names import plain_forms, without_variant
from syclit.errors import CannotRun
from syclit.results import changes
from syclit.results.changes import Kind
from syclit.results.model import NOT_RUN, UNEXPECTED, WHOLE_FILE, Device, Result, Run

# The counts that identical runs agree on.
STEADY_COUNTS = ("allocations", "bytes", "launches", "waits", "builds")

Cases = dict[str, Result]  # One file's results on one device, in order.


class Change(NamedTuple):
    result: Result  # The new one, unless it vanished.
    what: str
    old: Result | None = None
    detail: str = ""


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
    """By identity, never by index. Identical ones pair by equal versions, then in their order."""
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
            for other in news.values():
                if other.identity == device.identity and (
                    not by_versions or other.versions == device.versions
                ):
                    pairs.append((olds.pop(device.id), news.pop(other.id)))
                    break
    return [*pairs, *((d, None) for d in olds.values()), *((None, d) for d in news.values())]


def _transition(old: Result, new: Result) -> str:
    def described(result: Result) -> str:
        details = []
        if old.failed and new.failed and result.failures:
            kinds = ", ".join(sorted({failure.kind for failure in result.failures}))
            details.append(f"{len(result.failures)} of kind {kinds}")
        if result.runs and result.runs.failed:
            details.append(f"in {result.runs.failed} of {result.runs.total} runs")
        return result.status + (f" ({', '.join(details)})" if details else "")

    return f"{described(old)} -> {described(new)}"


def _appeared(new: Result, olds: Cases) -> Kind:
    if new.status == "error":
        return Kind.UNJUDGED
    if len(olds) == 1 and WHOLE_FILE in olds and olds[WHOLE_FILE].failed:
        return Kind.NEW  # The whole file failed before, so this is no worse.
    if new.outside_cases and olds and new.failed:  # There is no such result while all is well.
        return Kind.RACE if changes.only_races(new) else Kind.REGRESSION
    return Kind.REGRESSION if new.status in UNEXPECTED else Kind.NEW


def _vanished(old: Result, news: Cases) -> Kind | None:
    if WHOLE_FILE in news and news[WHOLE_FILE].status == "error":
        return None  # That error stands for all of the file's cases.
    if old.outside_cases and news:
        ran = any(not new.outside_cases and new.judged for new in news.values())
        return Kind.FIX if old.failed and ran and not changes.only_races(old) else Kind.OTHER
    # A file that is skipped whole lists its cases without their variants.
    name = without_variant(old.case)
    if old.status in NOT_RUN and any(without_variant(case) == name for case in news):
        return None
    return Kind.VANISHED


def _more_work(old: Result, new: Result) -> str:
    # With other threads, or with the reference layer's pool, counts follow what has completed.
    if old.threaded or new.threaded or new.subject == "reference":
        return ""
    if not old.passed and not (old.failed and 0 < len(old.failures) == len(new.failures)):
        return ""  # The old one may have stopped sooner.
    before, after = old.counts or {}, new.counts or {}
    unsteady = "builds" if old.shared or new.shared else ""  # An earlier file may have done them.
    return ", ".join(
        f"{name} {before[name]} -> {after[name]}"
        for name in STEADY_COUNTS
        if name != unsteady and name in before and after.get(name, 0) > before[name]
    )


def _gave_way(case: str, side: Cases, other: Cases) -> bool:
    """A mode may not run once the plain form has failed, and that failure is what counts."""
    if (case in side and side[case].status != "skip") or (
        case in other and other[case].status in UNEXPECTED
    ):
        return False
    return any(name in side and side[name].failed for name in plain_forms(case))


def _changes_in_file(olds: Cases, news: Cases, same_suite: bool) -> Iterator[tuple[Kind, Change]]:
    unpaired = {c for c in olds | news if _gave_way(c, olds, news) or _gave_way(c, news, olds)}
    olds, news = ({c: r for c, r in side.items() if c not in unpaired} for side in (olds, news))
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
        if found := changes.between(old, new, same_suite):
            yield found.kind, Change(new, _transition(old, new), old, found.detail)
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
                sides = olds.get(test, {}), news.get(test, {})
                for kind, change in _changes_in_file(*sides, old.suite == new.suite):
                    found.changes[kind].append(change)
    if old.shuffle != new.shuffle:  # Files list cases by line, not in the order that they ran.
        found.changes[Kind.MORE_WORK].clear()
    return found
