"""Everything that the HTML page shows, as JSON values. Expectations hide nothing here."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from syclit.case_names import without_variant
from syclit.commands import coverage
from syclit.errors import CannotRun
from syclit.markup import counted
from syclit.report.columns import Column, arrange
from syclit.results import doubts, symptoms, triage
from syclit.results.model import Result, Run
from syclit.results.summary import known_count, totals
from syclit.spec.cases import Case, scan
from syclit.spec.rules import SPECS, load_rules

GROUPS = {
    "required": "Required",
    "extension": "Extensions",
    "quality": "Quality",
    "reference": "Reference layer",
}
OUTCOMES = ("passed", "failed", "skipped")


def _group(result: Result) -> str:
    """What our reference layer supplies is no merit of the driver."""
    return "reference" if result.subject == "reference" else result.standing


def _outcome(result: Result) -> str:
    """An error is ours or the machine's, and no failure of the subject."""
    return "skipped" if not result.judged else "passed" if result.passed else "failed"


def _tally(results: Iterable[Result]) -> dict[str, int]:
    return dict.fromkeys(OUTCOMES, 0) | Counter(map(_outcome, results))


def _verdict(column: Column, absent: int | None) -> dict[str, Any]:
    """What the subject fails, by cause. The tone is that of the required cases."""
    own = [result for result in column.results if _group(result) != "reference"]
    required = _tally(result for result in own if result.standing == "required")
    ran = counted(required["passed"] + required["failed"], "required case")
    ours = _tally(result for result in column.results if _group(result) == "reference")["failed"]
    found = triage.in_words(triage.findings(own))
    caveats = [
        doubts.of(column.run) and f"The run {doubts.of(column.run)}.",
        absent is None and "With no C compiler, the report cannot tell if cases were left out.",
        absent and f"It leaves out {counted(absent, 'case')} of the suite.",
        ours and f"The suite's own reference layer fails {counted(ours, 'case')}.",
    ]
    if required["failed"]:
        tone, text = "failed", f"Fails {required['failed']} of {ran}"
    elif not required["passed"]:
        tone, text = "partial", "No required case ran"
    else:
        tone, text = "partial" if found or any(caveats) else "passed", f"Passes the {ran} that ran"
    return {"tone": tone, "found": found, "text": text, "caveats": list(filter(None, caveats))}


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
    statuses = Counter[str](result.status for result in results)
    return {
        "label": run.label,
        "driver": column.driver,
        "totals": totals(statuses) + f"; {known_count(statuses)}" * bool(statuses["xfail"]),
        "device": column.device,
        "facts": column.device.versions | {"suite": run.suite, "started": run.started},
        "tallies": tallies,
        "verdict": _verdict(column, absent),
        "skips": Counter(r.reason for r in results if r.status == "skip").most_common(),
    }


def _variant(result: Result) -> dict[str, Any]:
    about = {"case": result.case, "outcome": _outcome(result), "status": result.status}
    if result.passed:
        return about | {"status": "pass"}
    if result.status == "xfail":
        about["status"] = symptoms.status_of(result.failures)
    return about | ({"result": result} if result.failed else {"reason": result.reason})


def _cell(results: Sequence[Result]) -> dict[str, Any]:
    """One case on one device, in all its variants. The worst speaks for them."""
    order = ("failed", "passed", "skipped").index
    worst = min(results, key=lambda result: (result.status != "error", order(_outcome(result))))
    variants = list(map(_variant, results))
    return {
        **{key: _variant(worst)[key] for key in ("outcome", "status")},
        "group": _group(worst),
        "variants": len(variants),
        "others": [variant for variant in variants if variant["outcome"] != "passed"],
    }


def _case_key(result: Result) -> tuple[str, str]:
    return result.test, without_variant(result.case)


def _rows(columns: Sequence[Column]) -> list[dict[str, Any]]:
    """One for each case, failures first."""
    cases: dict[tuple[str, str], dict[int, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for index, column in enumerate(columns):
        for result in column.results:
            cases[_case_key(result)][index].append(result)
    rows = []
    for (test, case), by_column in sorted(cases.items()):
        results = [result for own in by_column.values() for result in own]
        rows.append(
            {
                "test": test,
                "case": case,
                "sentence": results[0].sentence,
                "area": _area(results[0]),
                "clauses": list(dict.fromkeys(r.clause for r in results if r.clause)),
                "failed": any(result.failed for result in results),
                "cells": {index: _cell(own) for index, own in by_column.items()},
            }
        )
    return sorted(rows, key=lambda row: not row["failed"])


def _causes(columns: Sequence[Column]) -> list[dict[str, Any]]:
    column_of = {id(r): index for index, column in enumerate(columns) for r in column.results}
    causes = []
    for found in triage.findings(result for column in columns for result in column.results):
        first = found.results[0]
        cases: dict[tuple[str, str], set[int]] = defaultdict(set)
        for result in found.results:
            cases[_case_key(result)].add(column_of[id(result)])
        causes.append(
            {
                "name": found.name,
                "severity": found.severity,
                "reason": found.cause.reason if found.cause else next(iter(first.brief()), ""),
                "layer": found.cause.layer if found.cause else first.blame and first.blame.layer,
                "tracker": found.cause and found.cause.tracker,
                "columns": sorted(set.union(*cases.values())),
                "cases": sorted(cases),
            }
        )
    return causes


def _area(result: Result) -> str:
    """The rules of one area share a file. A user's own rule stands under its test's folder."""
    rule = load_rules().get(result.rule)
    name = Path(rule.origin).stem.replace("_", " ") if rule else str(Path(result.test).parent)
    return " ".join(SPECS.get(word, word) for word in name.split(" "))


def _areas(columns: Sequence[Column]) -> list[dict[str, Any]]:
    areas: dict[str, dict[int, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for index, column in enumerate(columns):
        for result in column.results:
            areas[_area(result)][index].append(result)
    return [
        {
            "name": name,
            "cells": {
                index: {"found": triage.in_words(triage.findings(own)), "tally": _tally(own)}
                for index, own in areas[name].items()
            },
        }
        for name in sorted(areas, key=str.lower)
    ]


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
    columns, suite = arrange(runs), _suite()
    by_spec = {s: {i: c for i, c in enumerate(columns) if c.spec == s} for s in SPECS}
    return {
        "groups": GROUPS,
        "outcomes": OUTCOMES,
        "columns": [_describe(column, suite) for column in columns],
        "causes": _causes(columns),
        "areas": _areas(columns),
        "rows": _rows(columns),
        "coverage": [_coverage(spec, own) for spec, own in by_spec.items() if own],
    }
