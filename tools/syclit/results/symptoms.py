"""Tells whether two failures are the same one, though lines and values differ between runs."""

import re
from collections.abc import Iterable

from syclit.results.model import Failure, Status

_LOCATION = re.compile(r"[^\n]*?:\d+: ")
# What follows these differs between runs: values, sizes, signals and a runtime's own words.
_STEADY_PART = re.compile(
    r".*?(: expected(?= .*, actual )|;|at or after this line|failed with \w+|$)", re.MULTILINE
)
ANY_INDEX = "[#]"  # The first element that differs is a value too.

Symptom = tuple[str, str]


def steady_text(message: str) -> tuple[bool, str]:
    """Whether it starts with a file and line, and then its row and check without their values."""
    location = _LOCATION.match(message)
    steady = _STEADY_PART.match(message, location.end() if location else 0)
    assert steady
    return bool(location), re.sub(r"\[\d+\]", ANY_INDEX, steady[0])


def of(failure: Failure) -> Symptom:
    """A message with no line is a tool's whole output, with temporary paths in it."""
    located, text = steady_text(failure.message)
    return failure.kind, text if located else ""


def of_cause(failure: Failure) -> Symptom:
    """Timing may decide which of a row's checks a known cause breaks."""
    return (f"cause {failure.cause}", failure.row) if failure.cause else of(failure)


def status_of(failures: Iterable[Failure]) -> Status:
    """That of a case with these failures, were none excused."""
    kinds = {failure.kind for failure in failures}
    return "crash" if "crash" in kinds else "timeout" if "timeout" in kinds else "fail"
