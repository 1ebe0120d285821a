"""`syclit expect`: expectations that excuse one run's failures, and no others."""

import argparse
import datetime
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from syclit import markup
from syclit.lit.verdicts import FAILING
from syclit.results import expectations, reader
from syclit.results.model import Device, Result

_LOCATION = re.compile(r"[^\n]*?:\d+: ")
# What follows these differs between runs: values, sizes, signals and a runtime's own words.
_STEADY_PART = re.compile(
    r".*?(: expected(?= .*, actual )|;|at or after this line|failed with \w+|$)", re.MULTILINE
)


def _string(text: str) -> str:
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _glob(text: str) -> str:
    """Globs have no escape, and `?` is the nearest to a literal `*`."""
    return _string(text.strip().replace("*", "?"))


def _pattern(message: str) -> str:
    """Names the row and the check that failed, but neither its line nor its values."""
    location = _LOCATION.match(message)
    steady = _STEADY_PART.match(message, location.end() if location else 0)
    assert steady
    # The first element that differs is a value too.
    literal = re.sub(r"\\\[\d+\\\]", r"\\[\\d+\\]", re.escape(steady[0]).replace("\\ ", " "))
    return (r"\d: " if location else "^") + literal


def _entries(result: Result, device: Device, args: argparse.Namespace) -> Iterator[str]:
    """One for each kind of failure, so that none excuses another kind."""
    messages: dict[str, list[str]] = defaultdict(list)
    for failure in result.failures:
        messages[failure.kind].append(failure.message)
    if result.status in expectations.KINDS:
        messages.setdefault(result.status, [""])
    if result.status == "error" or not messages.keys() <= set(expectations.KINDS):
        return
    versions = ", ".join(
        f"{_string(key)} = {_glob(version)}"
        for key, version in device.versions.items()
        if version.strip() and not args.any_version
    )
    for kind, texts in messages.items():
        # Outside the cases, a message is a tool's whole output, with temporary paths in it.
        patterns = [] if result.outside_cases else dict.fromkeys(map(_pattern, texts))
        seen = texts[0].partition("\n")[0] or result.status
        keys = {
            "test": _glob(result.test),
            "case": _glob(result.case),
            "device": _string(device.backend),
            "platform": device.platform.strip() and _glob(device.platform),
            "name": device.name.strip() and _glob(device.name),
            "versions": versions and f"{{ {versions} }}",
            "kind": _string(kind),
            "match": _string("|".join(patterns)) if patterns else "",
            "intermittent": "true" if result.status == "flaky" else "",
            "reason": _string(args.reason.strip() or f"Not yet explained: {seen}"),
            "tracker": args.tracker.strip() and _string(args.tracker),
            "expires": args.expires,
        }
        yield "\n".join(["[[expect]]", *(f"{k} = {value}" for k, value in keys.items() if value)])


def date(text: str) -> datetime.date:
    """argparse puts this function's name in its message."""
    return datetime.date.fromisoformat(text)


EPILOG = """examples:
  syclit expect results.json --expires 2030-01-31 > known.toml
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a result file")
    add("--reason", default="", help="for each entry; by default, its first failure")
    add("--tracker", default="", metavar="URL", help="where the failures are reported")
    add("--expires", type=date, metavar="YYYY-MM-DD", help="the last day on which they count")
    add("--any-version", action="store_true", help="do not tie them to this run's versions")


def run(args: argparse.Namespace) -> int:
    loaded = reader.load(args.file)
    devices = {device.id: device for device in loaded.devices}
    entries: list[str] = []
    notes = [] if loaded.complete else [f"{args.file} is incomplete, so failures may be missing"]
    for result in loaded.results:
        if result.status in FAILING:
            entries += (own := list(_entries(result, devices[result.device], args)))
            if not own:
                notes.append(f"no entry can excuse {result.status} in {result.title}")
    # Twin devices give the same entries.
    text = "\n\n".join([f"format = {expectations.FORMAT}", *dict.fromkeys(entries)])
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
    for note in notes:
        print(f"syclit: {markup.one_line(note)}", file=sys.stderr)
    return 0
