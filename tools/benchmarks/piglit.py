"""A peer: piglit's OpenCL tests, from Debian's package."""

import bz2
import json
from collections import Counter
from collections.abc import Iterator

from benchmarks import suite
from benchmarks.bench import Bench
from benchmarks.table import Line
from syclit.build import tools

# Those on our ground. The rest test the OpenCL C compiler and its built-in functions.
_GROUPS = ("^api@", "^custom@")


def peer(bench: Bench) -> Iterator[Line]:
    piglit = tools.find("piglit", "it is the peer")
    output, cache = bench.empty_folder() / "results", bench.empty_folder()
    chosen = [word for group in _GROUPS for word in ("--include-tests", group)]
    command = [piglit, "run", "--all-concurrent", "--timeout", "60", *chosen, "cl", output]
    cost = bench.measure(command, POCL_CACHE_DIR=cache, PIGLIT_COMPRESSION="bz2")
    tests = json.loads(bz2.decompress((output / "results.json.bz2").read_bytes()))["tests"]
    statuses = Counter(test["result"] for test in tests.values())
    detail = f"{suite.seconds(cost)}, {statuses.total() - statuses['skip']} tests, already compiled"
    yield Line(
        "piglit's `api` and `custom` tests, cold", cost.cpu / bench.unit_p, "P", None, detail
    )
