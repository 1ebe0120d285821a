"""Groups failing results by what causes them, worst first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from syclit.case_names import without_variant
from syclit.markup import counted
from syclit.results.model import UNEXPECTED, Excuse, Result

NEW = "new"
# Worst first, each as one and as many. An entry of format 1 or an XFAIL line has no severity.
_SEVERITIES = {
    NEW: ("case with no known cause", "cases with no known cause"),
    "wrong data": ("cause of wrong data", "causes of wrong data"),
    "lost order": ("cause of lost order", "causes of lost order"),
    "crash or hang": ("crash or hang", "crashes or hangs"),
    "leak": ("leak", "leaks"),
    "missing error": ("missing error", "missing errors"),
    "quality": ("matter of quality", "matters of quality"),
    "": ("unrated cause", "unrated causes"),
}
SEVERITIES = tuple(_SEVERITIES)


@dataclass
class Finding:
    """A known cause, or a case whose failure has none, with the results that it explains."""

    name: str
    severity: str
    cause: Excuse | None
    results: list[Result] = field(default_factory=list)


def _findings_of(result: Result) -> Iterator[Finding]:
    if result.status in UNEXPECTED:
        yield Finding(f"{result.test} {without_variant(result.case)}", NEW, None)
    elif result.status != "xfail":
        return
    # A cause that has been withdrawn, as a rare race that strikes every time is, explains nothing.
    named = {failure.cause for failure in result.failures}
    known = {each.id: each for each in result.causes if each.id in named}
    if result.status == "xfail" and result.expectation:
        known.setdefault(result.expectation.id or result.expectation.origin, result.expectation)
    for name, cause in known.items():
        yield Finding(name, cause.severity if cause.severity in SEVERITIES else "", cause)


def findings(results: Iterable[Result]) -> list[Finding]:
    found: dict[tuple[str, str], Finding] = {}
    for result in results:
        for each in _findings_of(result):
            found.setdefault((each.severity, each.name), each).results.append(result)
    return sorted(
        found.values(), key=lambda f: (SEVERITIES.index(f.severity), -len(f.results), f.name)
    )


def in_words(found: Iterable[Finding]) -> str:
    """Such as "2 causes of wrong data, 1 crash or hang, 14 missing errors"."""
    counts = Counter(each.severity for each in found)
    return ", ".join(counted(counts[s], *_SEVERITIES[s]) for s in SEVERITIES if counts[s])
