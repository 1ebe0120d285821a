"""The rows that a C program measures: the cost of one call, and the scratch pool."""

import statistics
from collections.abc import Iterator

from benchmarks.bench import PROGRAMS, Bench
from benchmarks.table import Line
from syclit.errors import CannotRun


def _figures(bench: Bench, program: str, **variables: object) -> dict[str, list[float]]:
    """The program writes lines of a name and its numbers."""
    file = bench.empty_folder() / "figures"
    run = bench.syclit_run(bench.device, PROGRAMS / program, BENCHMARK_FIGURES=file, **variables)
    if run.statuses.keys() != {"pass"}:
        raise CannotRun(f"{program} does not pass on {bench.device}: {dict(run.statuses)}")
    lines = map(str.split, file.read_text().splitlines())
    return {name: list(map(float, numbers)) for name, *numbers in lines}


def overhead(bench: Bench) -> Iterator[Line]:
    for call, (bare, hooked, ours) in _figures(bench, "overhead.c").items():
        detail = f"the driver {bare:.0f} ns, with the hooks {hooked:.0f}, with our API {ours:.0f}"
        yield Line(f"Our API and hooks on one {call}", ours - bare, "ns", 1000, detail)


def pool(bench: Bench) -> Iterator[Line]:
    off, on = (_figures(bench, "pool.c", SYCLIT_POOL=setting) for setting in ("off", "on"))
    for manner in on:
        without, pooled = statistics.median(off[manner]), statistics.median(on[manner])
        what = f"Scratch pool on over off, `{bench.device}`, {manner} reductions"
        detail = f"{pooled:,.0f} against {without:,.0f} a second"
        yield Line(what, pooled / without, "x", None, detail)
