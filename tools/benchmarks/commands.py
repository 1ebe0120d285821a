"""The commands other than `run`, and how soon a run meets its first failure."""

import random
import statistics
from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.cost import Cost
from benchmarks.suite import ONE_TEST, seconds
from benchmarks.table import Line
from syclit.commands.faults import read_table
from syclit.faults.order import is_held_out
from syclit.settings import Settings

_SAMPLE = 15  # Faults.


def first_failure(bench: Bench) -> Iterator[Line]:
    whole = bench.warm(bench.device).cost.wall
    table = read_table(Settings.of({"build_dir": str(bench.tree / "build")}))
    api = bench.device.split(":")[0]
    names = sorted(fault.name for fault in table if fault.api == api and is_held_out(fault.name))

    def share(fault: str) -> float:
        for kept in bench.cache(bench.device).glob("durations/*"):  # The last fault is no hint.
            kept.write_text(kept.read_text().replace("\n-", "\n").removeprefix("-"))
        words = ["run", *bench.parameters(bench.device), "--max-failures", 1]
        return 100 * bench.syclit(words, (0, 1, 2), SYCLIT_FAULT=fault).wall / whole

    shares = [share(name) for name in random.Random(1).sample(names, _SAMPLE)]
    detail = f"{_SAMPLE} faults, from {min(shares):.0f}% to {max(shares):.0f}% of {whole:.1f} s"
    what = "Median time to the first failure, of a whole warm run"
    yield Line(what, statistics.median(shares), "%", 15, detail)


def _line(what: str, cost: Cost, limit: float | None = None) -> Line:
    return Line(what, cost.wall, "s", limit, seconds(cost))


def others(bench: Bench) -> Iterator[Line]:
    folder, device = bench.empty_folder(), ["--device", bench.device]
    results = bench.warm(bench.device).file
    commands: dict[str, list[object]] = {
        "`syclit devices`": ["devices", *device],
        "`syclit list`, one file": ["list", ONE_TEST],
        "`syclit list`, the suite": ["list"],
        "`syclit compare`, two whole runs": ["compare", results, results],
        "`syclit report`, a whole run": ["report", results, "--html", folder / "page.html"],
        "`syclit trace` of a program that does nothing": ["trace", "--", "true"],
        "`syclit explore`, 100 graphs": ["explore", *device, "--seed", 1, "--graphs", 100],
    }
    for what, words in commands.items():
        bench.syclit(words)  # Fills the cache.
        yield _line(what, bench.syclit(words))
