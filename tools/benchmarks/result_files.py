"""How `compare`, `merge` and `report` grow with the number of results."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.cost import Cost
from benchmarks.table import Line
from syclit.results import writer
from syclit.results.model import Device, Failure, Result, Run, Shard
from syclit.spec.cases import scan

SMALL, LARGE = 100_000, 1_000_000
SHARDS = 4
_DEVICES = [
    Device(f"opencl:{index}", "A platform", f"Device {index}", {}, []) for index in range(4)
]
_COUNTS = dict.fromkeys(("allocations", "frees", "launches", "waits", "builds"), 6)
_COUNTS |= dict.fromkeys(("bytes", "freed_bytes"), 2955264)


def write_run(path: Path, numbers: range, failing: int, shard: Shard | None = None) -> Path:
    """The suite's cases over and over, with all that real results carry. One in 100 fails."""
    cases = scan()

    def result(number: int) -> Result:
        rest, index = divmod(number, len(cases))
        case, device = cases[index], _DEVICES[rest % len(_DEVICES)]
        test = f"{rest // len(_DEVICES)}/{case.test}"
        found = Result(test, case.name, device.id, "pass", "required", "driver", case.sentence)
        found.line, found.seconds, found.checks, found.counts = case.line, 0.267992, 6, _COUNTS
        found.rule, found.clause = case.rule, "OpenCL 4.2, 5.10"
        if number % 100 == failing:
            found.failures = (Failure("value", f"{case.test}:{case.line}: expected 1, actual 2"),)
            found.status, found.rerun = "fail", f"syclit run {case.test}"
            found.calls = "clWaitForEvents waits=1 -> CL_SUCCESS\n" * 12
        return found

    writer.write(path, Run(2, True, _DEVICES, [], shard=shard))
    for start in range(0, len(numbers), 1000):  # In parts, so that this process stays small.
        writer.append(path, [result(number) for number in numbers[start : start + 1000]])
    return path


def _costs(bench: Bench, count: int) -> dict[str, Cost]:
    folder, cases = bench.empty_folder(), len(scan())
    # Shards part between files.
    bounds = [count * index // SHARDS // cases * cases for index in range(SHARDS)] + [count]
    shards = [
        write_run(folder / f"{i}.json", range(*pair), 0, Shard(i, SHARDS))
        for i, pair in enumerate(pairwise(bounds), 1)
    ]
    old, new = folder / "old.json", write_run(folder / "new.json", range(count), 1)
    commands: dict[str, list[object]] = {
        "merge": [*shards, "--json", old],
        "compare": [old, new],
        "report": [new, "--html", folder / "page.html"],
    }
    return {name: bench.syclit([name, *words], (0, 1)) for name, words in commands.items()}


def scale(bench: Bench) -> Iterator[Line]:
    small, large = _costs(bench, SMALL), _costs(bench, LARGE)
    for name, cost in small.items():
        megabytes, limit = cost.peak_bytes / 1e6, None if name == "report" else 2
        what, growth = f"`syclit {name}`", large[name].peak_bytes / cost.peak_bytes
        detail = f"{megabytes:.0f} MB"
        yield Line(f"{what}, {SMALL:,} results", cost.cpu, "CPU-s", limit, detail, megabytes < 500)
        detail = f"{growth:.1f} times the memory"
        yield Line(f"{what}, {LARGE:,} results", large[name].cpu / cost.cpu, "times", None, detail)
