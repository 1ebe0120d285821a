"""Turns what a test's programs recorded into results, with class, subject and expectations."""

import shlex
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from syclit.case_names import is_outside_cases, without_variant
from syclit.device_ids import is_sycl
from syclit.devices import Device
from syclit.errors import near_miss
from syclit.globs import matches
from syclit.paths import name_of, test_name
from syclit.records import Record
from syclit.results import expectations
from syclit.settings import Settings
from syclit.spec import rules
from syclit.spec.cases import Case, scan

Result = dict[str, Any]  # As in the result file.

WHOLE_FILE = "(file)"
BUILT = "built, and not run"  # The reason for each skip of build-only.
KEPT_OUTPUT = 100_000  # Characters from the end of a failed script's output.
FAILING = ("fail", "flaky", "timeout", "crash", "error")
# When a file runs a case more than once under one name, the last of these that occurs counts.
_SEVERITY = ("skip", "pass", *FAILING)


@cache
def load_expectations(files: tuple[str, ...] | None) -> expectations.Expectations:
    return expectations.load([] if files is None else [expectations.SHIPPED, *files])


def rerun_command(settings: Settings, source: Path, device: str, case: str) -> str:
    here, program = Path.cwd(), Path(sys.executable).with_name("syclit")

    def shown(path: Path) -> str:
        return str(path.relative_to(here) if path.is_relative_to(here) else path)

    words = [shown(program)] if program.exists() else [sys.executable, "-m", "syclit"]
    words = ["syclit"] if shutil.which("syclit") == str(program) else words
    # A test of the suite goes by its name anywhere, unless that also names a file here.
    test = shown(source) if Path(name_of(source)).exists() else name_of(source)
    words += ["run", test, "--device", device, "--no-expectations"]
    if not is_outside_cases(case):
        words += ["--case", without_variant(case)]
    if settings.sycl_compiler and is_sycl(device):
        words += ["--sycl-compiler", settings.sycl_compiler]
    if settings.sycl_runtime and is_sycl(device):
        words += ["--sycl-runtime", settings.sycl_runtime]
    variables = ",".join(f"{name}={value}" for name, value in settings.extra_environment)
    params = {"run_launcher": settings.run_launcher, "cxx_flags": settings.cxx_flags}
    words += [f"-D{k}={v}" for k, v in (params | {"extra_environment": variables}).items() if v]
    if settings.mode == "run-only":
        words += ["-Dtest-mode=run-only", f"-Dbundle={settings.bundle}"]
    return shlex.join(words)


@dataclass(frozen=True)
class Judge:
    """Gives the results of one file on one device."""

    settings: Settings
    source: Path
    device: Device

    def declared(self) -> list[Case]:
        """The file's cases that the run selects."""
        globs = self.settings.cases or ["*"]
        return [case for case in scan([self.source]) if matches(globs, case.name)]

    def _result(self, case: str, status: str, rule_name: str = "", **details: Any) -> Result:
        device = self.device
        failures = details.get("failures", [])
        rule = rules.rules_for(self.source).get(rule_name)
        standing = rules.Standing("required", "runtime" if device.through_sycl else "driver", "")
        if rule:
            blocked = bool(failures) and all(failure["kind"] == "blocked" for failure in failures)
            standing = rule.standing(device.api, device.through_sycl, only_blocked=blocked)
        elif rule_name:
            message = (
                f"{test_name(self.source)}:{details['line']}: there is no rule '{rule_name}' in "
                f"rules/ or rules.toml{near_miss(rule_name, rules.rules_for(self.source))}"
            )
            status, details["failures"] = (
                "error",
                [*failures, {"kind": "error", "message": message}],
            )
        result = {
            "test": test_name(self.source),
            "case": case,
            "device": device.id,
            "status": status,
        }
        result |= {"class": standing.kind, "subject": standing.subject}
        details |= {"rule": rule_name, "clause": standing.clause}
        if status in FAILING:
            details["rerun"] = rerun_command(self.settings, self.source, device.id, case)
        return result | {key: value for key, value in details.items() if value}

    def recorded(self, records: Sequence[Record]) -> list[Result]:
        worst: dict[str, Record] = {}
        for record in sorted(records, key=lambda each: _SEVERITY.index(each.one("status"))):
            worst[record.one("case")] = record
        return [
            self._result(
                *map(record.one, ("case", "status", "rule")),
                sentence=record.one("sentence"),
                line=int(record.one("line")),
                seconds=float(record.one("seconds")),
                checks=int(record.one("checks")),
                counts={name: int(count) for name, count in record.group("count").items()},
                threaded=bool(record.one("threaded")),
                reason=record.one("reason"),
                calls=record.one("calls"),
                failures=[
                    dict(zip(("kind", "message"), failure.split(":", 1), strict=True))
                    for failure in record.get("failure", ())
                ],
            )
            for record in sorted(worst.values(), key=lambda each: int(each.one("line")))
        ]

    def whole_file(self, status: str, kind: str = "", message: str = "") -> Result:
        """A result for what happens outside the cases: the build, FileCheck, the directives."""
        failures = [{"kind": kind, "message": message}] if kind else []
        return self._result(WHOLE_FILE, status, failures=failures)

    def skipped(self, reason: str) -> list[Result]:
        return [
            self._result(c.name, "skip", c.rule, sentence=c.sentence, line=c.line, reason=reason)
            for c in self.declared()
        ] or ([] if self.settings.cases else [self._result(WHOLE_FILE, "skip", reason=reason)])

    def apply_expectations(self, results: Sequence[Result], xfail_line: bool) -> None:
        known, device = load_expectations(self.settings.expectations), self.device.as_json()
        xfail_line &= self.settings.expectations is not None
        any_failed = any(result["status"] in FAILING for result in results)
        for result in results:
            status, failures = result["status"], result.get("failures", [])
            result["status"], entry = known.judge(
                result["test"], result["case"], device, status, failures
            )
            if entry:
                result["expectation"] = {
                    "reason": entry.reason,
                    "origin": name_of(Path(entry.origin)),
                }
                result["expectation"] |= {"tracker": entry.tracker} if entry.tracker else {}
                result["expectation"] |= {"intermittent": True} if entry.intermittent else {}
            elif (
                xfail_line and status not in ("skip", "error") and any_failed == (status in FAILING)
            ):
                result["status"] = "xfail" if any_failed else "xpass"
                result["expectation"] = {
                    "reason": "the file's XFAIL line",
                    "origin": result["test"],
                }


def explain(result: Result) -> str:
    """A failing result, for a person."""
    lines = [
        f"{result['status'].upper()}: {result['test']} {result['case']} on {result['device']}"
        f" ({result['class']}, {result['subject']})"
    ]
    if "sentence" in result:
        lines.append(result["sentence"] + (f" [{result['clause']}]" if "clause" in result else ""))
    failures = result.get("failures", [])
    lines += [failure["message"] for failure in failures[:10]]
    if len(failures) > 10:
        lines.append(f"and {len(failures) - 10} more")
    if result["status"] in ("crash", "timeout") and "calls" in result:
        lines += [
            "last driver calls:",
            *(f"  {call}" for call in result["calls"].splitlines()[-8:]),
        ]
    if "runs" in result:
        lines.append(f"it failed in {result['runs']['failed']} of {result['runs']['total']} runs")
    if "blame" in result:
        lines.append(f"blame: {result['blame']['reason']}")
    if "rerun" in result:
        hint = "    # add --gdb to debug" if result["test"].endswith(".c") else ""
        lines.append(f"rerun: {result['rerun']}{hint}")
    return "\n".join(lines).replace("\n", "\n  ")
