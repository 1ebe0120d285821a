"""Whether two result files are parts of one run: shards, or a run and what resumes it."""

from collections.abc import Callable, Iterable

from syclit.results.model import Run, Setup

# A scheduler sets the first two for each job, and the libraries' digest tells what the third did.
_FREE_TO_DIFFER = ("CUDA_VISIBLE_DEVICES", "ZE_AFFINITY_MASK", "LD_LIBRARY_PATH", "SYCLIT_TIMEOUT")
_SHARED: dict[str, Callable[[Run], object]] = {
    "versions of the suite": lambda run: run.suite,
    "numbers of shards": lambda run: run.shard and run.shard.count,
    "devices or drivers": lambda run: {d.id: (*d.identity[1:], d.versions) for d in run.devices},
    "builds of the runtime or driver": lambda run: {d.id: d.build for d in run.devices},
    "selections of cases": lambda run: run.selection and run.selection.cases,
    "filters": lambda run: run.selection and run.selection.filters,
}
# Jobs of one run may have their files in different folders. The builds' digests stand for these.
_PLACES = ("sycl_compiler", "sycl_runtime", "bundle", "build_dir", "expectations")


def difference(then: Setup | None, now: Setup | None, ignoring: Iterable[str] = ()) -> str:
    """The first setting that differs, as in "X is 'a', and was 'b'". Format 1 has none."""
    if not (then and now):
        return ""
    old, new = (each.parameters | each.environment for each in (then, now))
    for name in sorted((old.keys() | new.keys()) - {*_FREE_TO_DIFFER, *ignoring}):
        if old.get(name) != new.get(name):
            was, has = (repr(side[name]) if name in side else "unset" for side in (old, new))
            return f"{name} is {has}, and was {was}"
    return ""


def mismatch(one: Run, other: Run) -> str:
    """What follows "they have different"; empty if nothing differs."""
    for what, of in _SHARED.items():
        if of(one) != of(other):
            return f"{what}: {of(one)!r} and {of(other)!r}"
    first, second = ({*run.selection.tests} if run.selection else set() for run in (one, other))
    if first != second:
        return f"selections of tests: only one has {min(first ^ second)}"
    changed = difference(one.setup, other.setup, _PLACES)
    return changed and f"settings: {changed}"
