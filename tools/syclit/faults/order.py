"""Ranks the files by the faults that they catch in a second, for runs with --max-failures."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from syclit.faults.survey import Case
from syclit.faults.trial import PROCESS_SECONDS


def is_held_out(fault: str) -> bool:
    """Half of the faults have no say in the order, so that the benchmark can judge it by them."""
    return zlib.crc32(fault.encode()) % 2 == 1


def ranked(catches: Iterable[Case], reach: Mapping[str, Sequence[Case]]) -> list[str]:
    seconds: dict[str, dict[str, float]] = defaultdict(dict)
    for case in (case for cases in reach.values() for case in cases):
        seconds[case.test][case.name] = case.seconds
    caught = Counter(case.test for case in catches)

    def rate(test: str) -> float:
        return caught[test] / (PROCESS_SECONDS + sum(seconds[test].values()))

    return sorted(sorted(caught), key=rate, reverse=True)
