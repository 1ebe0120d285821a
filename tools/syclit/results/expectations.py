"""Known failures of real releases (docs/expectations.md)."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from syclit import tomlfile
from syclit.case_names import without_variant
from syclit.device_ids import backend_of
from syclit.globs import matches
from syclit.paths import ROOT
from syclit.spec.rules import APIS

SHIPPED = ROOT / "expectations"
FORMAT = 1
# `error` is not here: it means that the case or the harness is at fault.
KINDS = ("value", "refused", "blocked", "leak", "crash", "timeout")
EXCUSABLE_STATUSES = ("fail", "crash", "timeout", "flaky")
REQUIRED_KEYS = ("test", "case", "kind", "reason")
OPTIONAL_KEYS = ("match", "tracker", "expires", "intermittent")
# At the top of a file, each of these holds for every entry that lacks it.
DEVICE_KEYS = ("device", "platform", "name", "versions")

Device = Mapping[str, Any]  # As in the result file.
Failure = Mapping[str, str]  # `kind` and `message`.


@dataclass(frozen=True, eq=False)
class Expectation:
    tests: tuple[str, ...]
    cases: tuple[str, ...]
    backends: tuple[str, ...]
    platforms: tuple[str, ...]
    names: tuple[str, ...]
    versions: dict[str, tuple[str, ...]]
    kinds: frozenset[str]
    match: re.Pattern[str] | None
    reason: str
    tracker: str | None
    expires: datetime.date | None
    intermittent: bool
    origin: str  # FILE:LINE

    def is_for_device(self, device: Device) -> bool:
        versions = device.get("versions", {})
        return (
            matches(self.backends, backend_of(device["id"]))
            and matches(self.platforms, device["platform"].strip())
            and matches(self.names, device["name"].strip())
            and all(
                key in versions and matches(patterns, versions[key].strip())
                for key, patterns in self.versions.items()
            )
        )

    def is_for_case(self, case: str) -> bool:
        return matches(self.cases, case) or matches(self.cases, without_variant(case))

    def excuses(self, failure: Failure) -> bool:
        return failure["kind"] in self.kinds and (
            self.match is None or self.match.search(failure["message"]) is not None
        )


@dataclass
class Expectations:
    entries: list[Expectation] = field(default_factory=list)
    expired: list[Expectation] = field(default_factory=list)  # These excuse nothing.
    _by_test: dict[str, list[Expectation]] = field(default_factory=dict, repr=False)

    def matching(self, test: str, case: str, device: Device) -> list[Expectation]:
        if test not in self._by_test:
            self._by_test[test] = [entry for entry in self.entries if matches(entry.tests, test)]
        return [e for e in self._by_test[test] if e.is_for_case(case) and e.is_for_device(device)]

    def judge(
        self, test: str, case: str, device: Device, status: str, failures: Sequence[Failure]
    ) -> tuple[str, Expectation | None]:
        """The status to report, and the entry that made it `xfail` or `xpass`."""
        entries = self.matching(test, case, device)
        if status == "pass":
            broken = next((entry for entry in entries if not entry.intermittent), None)
            return ("xpass" if broken else status), broken
        if status not in EXCUSABLE_STATUSES:
            return status, None
        if status == "flaky":
            entries = [entry for entry in entries if entry.intermittent]
        if status in KINDS and all(failure["kind"] != status for failure in failures):
            # A crash or timeout needs its own excuse even if it left no message.
            failures = [*failures, {"kind": status, "message": ""}]
        excuses = [next((e for e in entries if e.excuses(each)), None) for each in failures]
        if excuses and all(excuses):
            return "xfail", excuses[0]
        return status, None

    def unmatched(
        self, devices: Iterable[Device], results: Iterable[Mapping[str, Any]]
    ) -> list[Expectation]:
        """The entries that met neither a failure they describe nor a pass.

        The arguments are the result file's lists. Entries for other devices are among those
        returned; `Expectation.is_for_device` tells them apart.
        """
        by_id = {device["id"]: device for device in devices}
        used: set[Expectation] = set()
        for result in results:
            for entry in self.matching(result["test"], result["case"], by_id[result["device"]]):
                passed = result["status"] in ("pass", "xpass")
                if passed or any(map(entry.excuses, result.get("failures", ()))):
                    used.add(entry)
        return [entry for entry in self.entries if entry not in used]


def _backends(table: tomlfile.Table) -> tuple[str, ...]:
    backends = table.texts("device")
    for backend in backends:
        if backend not in (*APIS, "*") and not re.fullmatch(r"sycl:([a-z_]+|\*)", backend):
            known = [*APIS, *(f"sycl:{api}" for api in APIS)]
            table.fail(
                "device",
                f"'device' names a backend, and 'platform' and 'name' narrow it; '{backend}' is "
                f"not one; {tomlfile.suggestion(backend, known)}",
            )
    return backends


def _match(table: tomlfile.Table) -> re.Pattern[str] | None:
    pattern = table.text("match")
    try:
        return re.compile(pattern) if pattern else None
    except re.error as error:
        table.fail("match", f"'match' is not a regular expression: {error}")


def _expires(table: tomlfile.Table) -> datetime.date | None:
    if "expires" not in table.values:
        return None
    try:
        return datetime.date.fromisoformat(str(table.values["expires"]))
    except ValueError:
        table.fail("expires", "'expires' must be a date as year-month-day, such as 2030-01-31")


def _entry(table: tomlfile.Table, top: tomlfile.Table) -> Expectation:
    table.check_keys(REQUIRED_KEYS, (*DEVICE_KEYS, *OPTIONAL_KEYS))
    holder = {key: table if key in table.values else top for key in DEVICE_KEYS}
    if "device" not in holder["device"].values:
        table.fail(None, "the key 'device' is missing, here and at the top of the file")
    if "error" in table.texts("kind"):
        table.fail("kind", "an 'error' is a fault of the case or the harness and cannot be excused")
    intermittent = table.values.get("intermittent", False)
    if not isinstance(intermittent, bool):
        table.fail("intermittent", "'intermittent' must be true or false, without quotes")
    versions = holder["versions"].table("versions")
    return Expectation(
        tests=table.texts("test"),
        cases=table.texts("case"),
        backends=_backends(holder["device"]),
        platforms=holder["platform"].texts("platform") or ("*",),
        names=holder["name"].texts("name") or ("*",),
        versions={key: versions.texts(key) for key in versions.values},
        kinds=table.choices("kind", KINDS),
        match=_match(table),
        reason=table.text("reason") or "",
        tracker=table.text("tracker"),
        expires=_expires(table),
        intermittent=intermittent,
        origin=f"{table.path}:{table.line_of()}",
    )


def _read(path: Path) -> list[Expectation]:
    top = tomlfile.read(path)
    version = top.values.get("format")
    # Before the keys are checked: a newer format may well have keys that we do not know.
    if type(version) is int and version > FORMAT:
        top.fail("format", f"format {version} is newer than this syclit's {FORMAT}; update syclit")
    top.check_keys([], ["format", "expect", *DEVICE_KEYS])
    if type(version) is not int or version != FORMAT:
        top.fail("format", f"the file must start with: format = {FORMAT}")
    return [_entry(table, top) for table in top.array("expect")]


def load(paths: Iterable[Path | str], today: datetime.date | None = None) -> Expectations:
    """Reads each file, and each folder's TOML files. Raises `tomlfile.FileError`."""
    today = today or datetime.date.today()
    loaded = Expectations()
    for path in map(Path, paths):
        for file in sorted(path.glob("*.[tT][oO][mM][lL]")) if path.is_dir() else [path]:
            for entry in _read(file):
                lapsed = entry.expires is not None and entry.expires < today
                (loaded.expired if lapsed else loaded.entries).append(entry)
    return loaded
