"""When counts of failures say that a race is new or has got worse (docs/guide/ci.md)."""

from math import comb
from typing import Literal

from syclit.results.model import Runs

SIGNIFICANCE = 0.005
# `compare --confirm` looks at its counts after these numbers of rounds.
LOOKS = (5, 10, 20, 40)
# A race that is known as rare, and strikes in each of this many runs, is no longer that race.
ALWAYS = 10


def is_worse(old: Runs, new: Runs) -> bool:
    """Fisher's exact test, one-sided."""
    failed = old.failed + new.failed
    as_lopsided = sum(
        comb(new.total, count) * comb(old.total, failed - count)
        for count in range(new.failed, min(failed, new.total) + 1)
    )
    return as_lopsided / comb(old.total + new.total, failed) <= SIGNIFICANCE


def decide(old: Runs, new: Runs) -> Literal["worse", "no worse", "go on"]:
    """After as many rounds on each side."""
    if new.total not in LOOKS:
        return "go on"
    if is_worse(old, new):
        return "worse"
    too_soon = new.total == LOOKS[0] and not old.failed
    hopeless = new.total == LOOKS[-1] or (new.failed <= old.failed and not too_soon)
    return "no worse" if hopeless else "go on"
