"""Turns what a test's programs recorded into results, with class, subject and known causes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, cast

from syclit.devices import Device
from syclit.errors import near_miss
from syclit.globs import matches
from syclit.paths import test_name
from syclit.records import Record
from syclit.results import expectations
from syclit.results.causes import Causes
from syclit.results.model import (
    FAILING,
    UNEXPECTED,
    WHOLE_FILE,
    Excuse,
    Failure,
    Result,
    Rows,
    Status,
)
from syclit.settings import Settings
from syclit.spec import rules
from syclit.spec.cases import Case, scan

KEPT_OUTPUT = 100_000  # Characters from the end of a failed script's output.
# When a file runs a case more than once under one name, the last of these that occurs counts.
_SEVERITY = ("inapplicable", "skip", "pass", *FAILING)
_FAILURE_DETAILS = ("row", "call", "signal", "stack")


@cache
def load_expectations(files: tuple[str, ...] | None) -> Causes:
    return expectations.load([] if files is None else [expectations.SHIPPED, *files])


def _failures(record: Record) -> tuple[Failure, ...]:
    columns = (record.get(f"failure.{name}", ()) for name in _FAILURE_DETAILS)
    found = []
    for text, row, call, signal, stack in zip_longest(
        record.get("failure", ()), *columns, fillvalue=""
    ):
        kind, _, message = text.partition(":")
        found.append(Failure(kind, message, row, call, signal, stack))
    return tuple(found)


def _rows(record: Record) -> Rows | None:
    not_run = dict(zip(record.get("row.skip", ()), record.get("row.reason", ()), strict=True))
    passed = tuple(record.get("row.pass", ()))
    return Rows(passed, not_run) if passed or not_run else None


@dataclass(frozen=True)
class Judge:
    """Gives the results of one file on one device."""

    settings: Settings
    source: Path
    device: Device

    def declared(self) -> list[Case]:
        """The file's cases that the run selects."""
        globs = self.settings.cases or ["*"]
        found = scan([self.source], self.settings.run_bundle)
        return [case for case in found if matches(globs, case.name)]

    def _classify(self, result: Result, supplied_by_us: bool) -> None:
        device, known = self.device, rules.rules_for(self.source)
        if rule := known.get(result.rule):
            result.standing, result.subject, result.clause = rule.standing(
                device.api, device.through_sycl, result.failures, result.emulated, supplied_by_us
            )
        elif result.rule:
            message = (
                f"{result.test}:{result.line}: there is no rule '{result.rule}' in rules/ or "
                f"rules.toml{near_miss(result.rule, known)}"
            )
            result.status, result.failures = "error", (*result.failures, Failure("error", message))
        if result.status == "inapplicable":
            result.standing, result.clause = "none", ""

    def _result(
        self, case: str, status: Status, supplied_by_us: bool = False, **details: Any
    ) -> Result:
        device, test = self.device, test_name(self.source)
        result = Result(test, case, device.id, status, "required", "driver", **details)
        if device.through_sycl:
            result.subject = "runtime"
        self._classify(result, supplied_by_us)
        return result

    def recorded(self, records: Sequence[Record]) -> list[Result]:
        worst: dict[str, Record] = {}
        for record in sorted(records, key=lambda each: _SEVERITY.index(each.one("status"))):
            worst[record.one("case")] = record
        return [
            self._result(
                record.one("case"),
                cast(Status, record.one("status")),
                supplied_by_us=record.one("subject") == "reference",
                **{key: record.one(key) for key in ("rule", "sentence", "reason", "calls")},
                line=int(record.one("line")),
                seconds=float(record.one("seconds")),
                checks=int(record.one("checks")),
                counts={name: int(count) for name, count in record.group("count").items()},
                threaded=bool(record.one("threaded")),
                failures=_failures(record),
                rows=_rows(record),
                emulated=tuple(record.get("emulated", ())),
                unaudited=record.one("unaudited"),
            )
            for record in sorted(worst.values(), key=lambda r: (int(r.one("line")), r.one("case")))
        ]

    def whole_file(self, status: Status, kind: str = "", message: str = "") -> Result:
        """A result for what happens outside the cases: the build, FileCheck, the directives."""
        return self._result(WHOLE_FILE, status, failures=(Failure(kind, message),) if kind else ())

    def skipped(self, reason: str, inapplicable: bool = False) -> list[Result]:
        status: Status = "inapplicable" if inapplicable else "skip"
        return [
            self._result(
                c.name, status, rule=c.rule, sentence=c.sentence, line=c.line, reason=reason
            )
            for c in self.declared()
        ] or ([] if self.settings.cases else [self._result(WHOLE_FILE, status, reason=reason)])

    def excused(self, results: list[Result], xfail_line: bool) -> list[Result]:
        """Applies the known causes, and the file's XFAIL line, to the results of one run."""
        known, device = load_expectations(self.settings.expectations), self.device.described()
        xfail_line &= self.settings.expectations is not None
        any_failed = any(result.status in FAILING for result in results)
        for result in results:
            known.judge(result, device)
            if xfail_line and result.status in (UNEXPECTED if any_failed else ("pass",)):
                result.status = "xfail" if any_failed else "xpass"
                result.expectation = Excuse("the file's XFAIL line", result.test)
                for failure in result.failures:
                    failure.cause = failure.cause or "XFAIL"
        return results
