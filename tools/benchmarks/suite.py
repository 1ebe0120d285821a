"""The rows about the time to a verdict."""

import shutil
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.bench import CORES, SYCL, Bench, Run
from benchmarks.cost import Cost
from benchmarks.table import Line

ONE_TEST = "Basic/event_wait.c"  # It has a kernel of its own, gates, and several cases.
_FEW_FILES = 15


def seconds(cost: Cost) -> str:
    return f"{cost.cpu:.1f} CPU-s, {cost.wall:.1f} s"


def _detail(run: Run) -> str:
    return f"{seconds(run.cost)}, {run.cases}"


def library(bench: Bench) -> Iterator[Line]:
    cost = bench.library
    yield Line("Building `libsyclit`, once a checkout", cost.cpu, "CPU-s", None, seconds(cost))


def sycl_cold(bench: Bench) -> Iterator[Line]:
    run = bench.cold(SYCL)
    yield Line(f"Whole suite, `{SYCL}`, cold", run.cost.cpu / bench.unit_s, "S", 45, _detail(run))


def _another_runtime(bench: Bench) -> Path:
    folder = bench.empty_folder()
    for file in (bench.compiler.prefix / "lib").glob("libsycl.so*"):
        shutil.copy(file, folder, follow_symlinks=False)
    return folder


def sycl_runtime(bench: Bench) -> Iterator[Line]:
    bench.cold(SYCL)
    before = bench.entries(SYCL)
    run = bench.syclit_run(SYCL, "--sycl-runtime", _another_runtime(bench))
    compiled = len(bench.entries(SYCL) - before)
    what, detail = "The same with a new `libsycl.so`", f"{_detail(run)}, {compiled} compiles"
    yield Line(what, run.cost.cpu / bench.unit_s, "S", 12, detail, compiled == 0)


def driver_cold(bench: Bench) -> Iterator[Line]:
    run, what = bench.cold(bench.device), f"Whole suite, `{bench.device}`, cold"
    yield Line(what, run.cost.cpu / bench.unit_p, "P", 150, _detail(run))


def driver_warm(bench: Bench) -> Iterator[Line]:
    run = bench.warm(bench.device)
    what = f"Whole suite, `{bench.device}`, warm"
    yield Line(what, run.cost.cpu / bench.unit_p, "P", 20, _detail(run))
    yield Line(
        "Its wall time over CPU time / cores", run.cost.wall * CORES / run.cost.cpu, "x", 1.3
    )


def unshared(bench: Bench) -> Iterator[Line]:
    usual, run = bench.warm(bench.device), bench.syclit_run(bench.device, "-Dshared_workers=no")
    what = "The same with a process for each file"
    yield Line(what, run.cost.cpu / usual.cost.cpu, "x", None, _detail(run))


def thorough(bench: Bench) -> Iterator[Line]:
    usual = bench.warm(bench.device)
    bench.syclit_run(bench.device, "--thorough")  # It has kernels of its own to build.
    run = bench.syclit_run(bench.device, "--thorough")
    what = f"`--thorough` over the default run, `{bench.device}`, warm"
    yield Line(what, run.cost.cpu / usual.cost.cpu, "x", 5, _detail(run))


def run_only(bench: Bench) -> Iterator[Line]:
    run, what = bench.cold(bench.device), f"Whole suite, `{bench.device}`, run only"
    yield Line(
        what, run.cost.wall, "s", 25 if bench.device.startswith("sycl") else 15, _detail(run)
    )


def _median_line(what: str, limit: float, once: Callable[[int], Cost]) -> Line:
    costs = [once(attempt) for attempt in range(5)]
    cpu = statistics.median(cost.cpu for cost in costs)
    wall = statistics.median(cost.wall for cost in costs)
    return Line(what, wall, "s", limit, f"{cpu:.2f} CPU-s")


def _one_test(bench: Bench, device: str, limit: float) -> Iterator[Line]:
    source = bench.tree / ONE_TEST
    original = source.read_text()

    def edited(attempt: int) -> Cost:
        source.write_text(f"{original}int edit_{attempt};\n")
        return bench.stock_lit(device, ONE_TEST)

    bench.stock_lit(device, ONE_TEST)
    what = f"One test through `lit`, `{device}`, warm"
    yield _median_line(what, limit, lambda _: bench.stock_lit(device, ONE_TEST))
    yield _median_line("The same after an edit to its host code", 1, edited)
    source.write_text(original)


def driver_one_test(bench: Bench) -> Iterator[Line]:
    return _one_test(bench, bench.device, 0.4)


def sycl_one_test(bench: Bench) -> Iterator[Line]:
    return _one_test(bench, SYCL, 0.8)


def scaling(bench: Bench) -> Iterator[Line]:
    """The files cost the driver almost nothing, so that any growth of our own shows."""

    def cost_of(count: int) -> Cost:
        folder = bench.empty_folder()
        for index in range(count):
            (folder / f"test_{index}.c").write_text(
                "// RUN: %{build} -o %t.out\n// RUN: %{run} %t.out\n#include <syclit.h>\n"
                f'CASE(opens, RULE(queue_wait), "Copy {index}") {{ EXPECT(t_queue_new()); }}\n'
            )
        return bench.syclit_run(bench.device, folder, SYCLIT_CACHE_DIR=bench.empty_folder()).cost

    few, many = cost_of(_FEW_FILES), cost_of(10 * _FEW_FILES)
    detail = f"{_FEW_FILES} files {few.cpu:.1f} CPU-s, {10 * _FEW_FILES} files {many.cpu:.1f} CPU-s"
    yield Line("Ten times the files, cold", many.cpu / few.cpu, "x", 10, detail)


def memory(bench: Bench) -> Iterator[Line]:
    if not bench.peak_bytes:
        bench.cold(bench.device)
    yield Line("Peak memory of any one compile or test", bench.peak_bytes / 1e9, "GB", 2)
