"""Everything that the HTML page shows, as JSON values. Expectations hide nothing here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from syclit.case_names import without_variant
from syclit.commands import coverage
from syclit.errors import CannotRun
from syclit.markup import counted
from syclit.results import doubts
from syclit.results.model import Device, Result, Run
from syclit.spec.cases import Case, scan
from syclit.spec.rules import SPECS, load_rules

GROUPS = {
    "required": "Required",
    "extension": "Extensions",
    "quality": "Quality",
    "reference": "Reference layer",
}
OUTCOMES = ("passed", "failed", "skipped")


@dataclass(frozen=True)
class Column:
    """One device of one run."""

    run: Run
    device: Device
    results: list[Result]

    @property
    def spec(self) -> str:
        return self.device.id.partition(":")[0]


def _columns(runs: Sequence[Run]) -> Iterator[Column]:
    for run in runs:
        by_device: dict[str, list[Result]] = defaultdict(list)
        for result in run.results:
            if result.status != "inapplicable":
                by_device[result.device].append(result)
        yield from (Column(run, device, by_device[device.id]) for device in run.devices)


def _group(result: Result) -> str:
    """What our reference layer supplies is no merit of the driver."""
    return "reference" if result.subject == "reference" else result.standing


def _outcome(result: Result) -> str:
    """An error is ours or the machine's, and no failure of the subject."""
    return "skipped" if not result.judged else "passed" if result.passed else "failed"


def _tally(results: Iterable[Result]) -> dict[str, int]:
    return dict.fromkeys(OUTCOMES, 0) | Counter(map(_outcome, results))


def _verdict(
    column: Column, tallies: dict[str, dict[str, int]], absent: int | None
) -> dict[str, Any]:
    required = tallies["required"]
    ran = counted(required["passed"] + required["failed"], "required case")
    others = sum(tally["failed"] for tally in tallies.values()) - required["failed"]
    caveats = [
        doubts.of(column.run) and f"The run {doubts.of(column.run)}.",
        absent is None and "With no C compiler, the report cannot tell if cases were left out.",
        absent and f"It leaves out {counted(absent, 'case')} of the suite.",
        others and f"It fails {counted(others, 'case')} in other groups.",
    ]
    if required["failed"]:
        tone, text = "failed", f"Fails {required['failed']} of {ran}"
    elif not required["passed"]:
        tone, text = "partial", "No required case ran"
    else:
        tone, text = "partial" if any(caveats) else "passed", f"Passes the {ran} that ran"
    return {"tone": tone, "text": text, "caveats": list(filter(None, caveats))}


def _suite() -> list[Case] | None:
    """None on a host that only gathers results, and has no compiler to list the suite with."""
    try:
        return scan()
    except CannotRun:
        return None


def _describe(column: Column, suite: Sequence[Case] | None) -> dict[str, Any]:
    run, results = column.run, column.results
    tallies = {group: _tally(r for r in results if _group(r) == group) for group in GROUPS}
    present = {
        (r.test, without_variant(r.case)) for r in run.results if r.device == column.device.id
    }
    absent = None if suite is None else sum((case.test, case.name) not in present for case in suite)
    return {
        "label": run.label,
        "device": column.device,
        "facts": column.device.versions | {"suite": run.suite, "started": run.started},
        "tallies": tallies,
        "verdict": _verdict(column, tallies, absent),
        "skips": Counter(r.reason for r in results if r.status == "skip").most_common(),
    }


def _cell(result: Result) -> dict[str, Any]:
    cell: dict[str, Any] = {"outcome": _outcome(result), "status": result.status}
    if result.passed:
        return cell | {"status": "pass"}
    if result.status == "xfail":
        kinds = {failure.kind for failure in result.failures}
        cell["status"] = next((kind for kind in ("crash", "timeout") if kind in kinds), "fail")
    return cell | ({"result": result} if result.failed else {"reason": result.reason})


def _rows(columns: Sequence[Column]) -> list[dict[str, Any]]:
    """A case has a row in each group that it is in on some device. Failures come first."""
    rows: dict[tuple[str, str, str], dict[str, Any]] = {}
    failed = set()
    for index, column in enumerate(columns):
        for result in column.results:
            key = _group(result), result.test, result.case
            if key not in rows:
                rows[key] = dict(zip(("group", "test", "case"), key, strict=True))
                rows[key] |= {"sentence": result.sentence, "clauses": [], "cells": {}}
            row = rows[key]
            row["cells"][index] = _cell(result)
            if result.clause and result.clause not in row["clauses"]:
                row["clauses"].append(result.clause)
            if result.failed:
                failed.add(key)
    order = list(GROUPS).index
    return [rows[key] for key in sorted(rows, key=lambda k: (order(k[0]), k not in failed, k))]


def _coverage(spec: str, columns: dict[int, Column]) -> dict[str, Any]:
    # Clauses are cited by rule, so one stand-in case for each rule is enough.
    by_rule: dict[str, dict[int, list[Result]]] = defaultdict(lambda: defaultdict(list))
    judged = set()
    for index, column in columns.items():
        for result in column.results:
            by_rule[result.rule][index].append(result)
            if result.judged:
                judged.add(result.rule)
    cited, reached = (
        coverage.compute(spec, [Case("", "", rule, "", 0) for rule in names], load_rules())
        for names in (by_rule, judged)
    )
    return {
        "title": cited.title,
        "columns": list(columns),
        "cited": [
            {
                "number": clause.number,
                "title": clause.title,
                "tallies": [
                    _tally(r for case in clause.cases for r in by_rule[case.rule][index])
                    for index in columns
                ],
            }
            for clause in cited.tested
        ],
        "untested": [f"{clause.number} {clause.title}".strip() for clause in reached.untested],
        "outside": cited.not_covered,
    }


def build(runs: Sequence[Run]) -> dict[str, Any]:
    columns, suite = list(_columns(runs)), _suite()
    by_spec = {s: {i: c for i, c in enumerate(columns) if c.spec == s} for s in SPECS}
    return {
        "groups": GROUPS,
        "outcomes": OUTCOMES,
        "columns": [_describe(column, suite) for column in columns],
        "rows": _rows(columns),
        "coverage": [_coverage(spec, own) for spec, own in by_spec.items() if own],
    }
