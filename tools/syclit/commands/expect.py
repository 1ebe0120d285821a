"""`syclit expect`: expectations that excuse one run's failures, and no others."""

import argparse
import datetime
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from syclit import markup
from syclit.results import expectations, reader, symptoms, versions
from syclit.results.causes import KINDS
from syclit.results.model import FAILING, Device, Failure, Result

# A first guess, by the kind of failure. Only a person can tell wrong data from a lost order.
_SEVERITIES = {"crash": "crash or hang", "timeout": "crash or hang", "leak": "leak"}


def _string(text: str) -> str:
    if "\\" in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _glob(text: str) -> str:
    """Globs have no escape, and `?` is the nearest to a literal `*`."""
    return _string(text.strip().replace("*", "?"))


def _pattern(message: str) -> str:
    """Names the row and the check that failed, but neither its line nor its values."""
    located, text = symptoms.steady_text(message)
    literal = (
        re.escape(text).replace("\\ ", " ").replace(re.escape(symptoms.ANY_INDEX), r"\[[#\d]+\]")
    )
    return (r"\d: " if located else "^") + literal


def _table(header: str, keys: dict[str, object]) -> str:
    return "\n".join([f"[[{header}]]", *(f"{k} = {value}" for k, value in keys.items() if value)])


def _signatures(result: Result, failures: list[Failure]) -> Iterator[str]:
    """One for each kind of failure, so that none excuses another kind."""
    for kind in dict.fromkeys(failure.kind for failure in failures):
        own = [failure for failure in failures if failure.kind == kind]
        # Outside the cases, a message is a tool's whole output, with temporary paths in it.
        patterns = [] if result.outside_cases else dict.fromkeys(_pattern(f.message) for f in own)
        calls = sorted({call for failure in own for call in failure.call.split()})
        listed = calls and all(f.call for f in own) and f"[{', '.join(map(_glob, calls))}]"
        keys: dict[str, object] = {"test": _glob(result.test), "case": _glob(result.case)}
        keys |= {"kind": _string(kind), "match": patterns and _string("|".join(patterns))}
        yield _table("cause.signature", keys | {"call": listed})


def _cause(number: int, result: Result, device: Device, args: argparse.Namespace) -> str:
    """Empty if nothing can excuse it."""
    failures = [failure for failure in result.failures if not failure.cause]
    if result.status in KINDS and all(each.kind != result.status for each in result.failures):
        failures.append(Failure(result.status, ""))
    if result.status == "error" or not failures or any(f.kind not in KINDS for f in failures):
        return ""
    since = ", ".join(
        f"{_string(key)} = {_string('.'.join(map(str, numbers)))}"
        for key, version in device.versions.items()
        if key != "platform" and not args.any_version and (numbers := versions.numbers(version))
    )
    worst = next((_SEVERITIES[k] for k in _SEVERITIES if any(f.kind == k for f in failures)), "")
    often = result.runs and result.runs.failed * 2 > result.runs.total
    seen = failures[0].message.partition("\n")[0] or result.status
    keys: dict[str, object] = {
        "id": _string("-".join([*re.findall(r"[a-z0-9]+", result.case.lower()), str(number)])),
        "reason": _string(args.reason.strip() or f"Not yet explained: {seen}"),
        "severity": _string("quality" if result.standing == "quality" else worst or "wrong data"),
        "tracker": args.tracker.strip() and _string(args.tracker),
        "device": _string(device.backend),
        "platform": device.platform.strip() and _glob(device.platform),
        "name": device.name.strip() and _glob(device.name),
        "since": since and f"{{ {since} }}",
        "intermittent": result.status == "flaky" and ('"often"' if often else "true"),
        "expires": args.expires,
    }
    return "\n\n".join([_table("cause", keys), *_signatures(result, failures)])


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
    add("--any-version", action="store_true", help="let them hold for earlier versions too")


def run(args: argparse.Namespace) -> int:
    loaded = reader.load(args.file)
    devices = {device.id: device for device in loaded.devices}
    entries: list[str] = []
    notes = [] if loaded.complete else [f"{args.file} is incomplete, so failures may be missing"]
    for result in loaded.results:
        if result.status in FAILING:
            if cause := _cause(len(entries) + 1, result, devices[result.device], args):
                entries.append(cause)
            else:
                notes.append(f"no entry can excuse {result.status} in {result.title}")
    text = "\n\n".join([f"format = {expectations.FORMAT}", *entries])
    sys.stdout.buffer.write(f"{text}\n".encode(errors="replace"))
    for note in notes:
        print(f"syclit: {markup.one_line(note)}", file=sys.stderr)
    return 0
