"""`syclit compare`: what changed between two result files."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from syclit import markup
from syclit.commands import outputs
from syclit.errors import CannotRun
from syclit.markup import counted
from syclit.results import libraries, reader
from syclit.results.comparison import Change, Comparison, Kind, compare
from syclit.results.model import Device, Run

Quote = Callable[[str], str]  # Makes text from a file safe to show.


def _device_pair(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old and new):
        raise argparse.ArgumentTypeError(f"'{text}' is not like opencl:0=opencl:1")
    return old, new


EPILOG = """examples:
  syclit compare base.json pr.json --markdown summary.md
  syclit compare old.json new.json --same-device opencl:0=opencl:0
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("old", type=Path, metavar="OLD.json")
    add("new", type=Path, metavar="NEW.json")
    add("--markdown", type=Path, metavar="OUT", help="also write a summary for a pull request")
    add(
        "--same-device",
        type=_device_pair,
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="pair two devices by id, where a driver renamed one; repeatable",
    )


def _device_line(old: Device | None, new: Device | None, quote: Quote) -> str:
    if not (old and new):
        device = old or new
        assert device
        what = "new" if new else "VANISHED, which is a regression"
        return f"{quote(device.title)}: {what}"
    pairs = {"id": (old.id, new.id), "name": (old.name.strip(), new.name.strip())}
    for key in old.versions | new.versions:
        pairs[key] = old.versions.get(key, "none"), new.versions.get(key, "none")
    pairs["libraries in"] = (
        libraries.moved(old.libraries, new.libraries) or "none",
        libraries.moved(new.libraries, old.libraries) or "none",
    )
    changed = [quote(f"{key} {was} -> {now}") for key, (was, now) in pairs.items() if was != now]
    return f"{quote(new.title)}: {'; '.join(changed) or 'same versions'}"


def _change_lines(kind: Kind, change: Change, quote: Quote) -> Iterator[str]:
    result = change.result
    yield f"{quote(result.title)}: {quote(change.what)}"
    if kind is Kind.REGRESSION:
        yield from map(quote, result.brief())


def _sections(found: Comparison, quote: Quote, joint: str) -> Iterator[tuple[str, list[str]]]:
    yield "Devices", [_device_line(*pair, quote) for pair in found.devices]
    for kind, changes in found.changes.items():
        if changes:
            items = [joint.join(_change_lines(kind, change, quote)) for change in changes]
            yield f"{kind.value} ({len(changes)})", items


def _notes(old: Run, new: Run, found: Comparison) -> Iterator[str]:
    if old.suite and new.suite and old.suite != new.suite:
        yield "The runs are of different versions of the suite, so a case may itself have changed."
    if old.shuffle != new.shuffle:
        yield "The runs took their cases in different orders, so counts are not compared."
    if old.shard or new.shard:
        yield "A shard is only part of a run; `syclit merge` joins them."
    if all(None in side for side in zip(*found.devices, strict=True)) and found.devices:
        yield "If a driver renamed a device, pair the two with `--same-device OLD=NEW`."


def _verdict(found: Comparison, doubts: list[str]) -> str:
    totals = [
        counted(found.regressions, "regression"),
        counted(len(found.changes[Kind.FIX]), "fix", "fixes"),
        counted(len(found.changes[Kind.NEW]), "new case"),
        f"more driver work in {counted(len(found.changes[Kind.MORE_WORK]), 'case')}",
    ]
    return ", ".join(totals) + (f", but {' and '.join(doubts)}" if doubts else "")


def run(args: argparse.Namespace) -> int:
    old, new = reader.load(args.old), reader.load(args.new)
    found = compare(old, new, dict(args.same_device))
    doubts = [f"the {age} run {r.doubt}" for age, r in (("old", old), ("new", new)) if r.doubt]
    verdict, notes = _verdict(found, doubts), list(_notes(old, new, found))
    names = old.label or str(args.old), new.label or str(args.new)

    if args.markdown:
        blocks = [
            f"## syclit: {verdict}",
            "From {} to {}.".format(*map(markup.code, names)),
            *notes,
        ]
        for heading, items in _sections(found, markup.code, "\n  - "):
            blocks += [f"### {heading}", markup.bullets(items)]
        outputs.save(args.markdown, "\n\n".join(blocks) + "\n", [args.old, args.new])
    print(" -> ".join(map(markup.one_line, names)), end="\n\n")
    for heading, items in _sections(found, markup.one_line, "\n    "):
        print("\n  ".join([heading, *items]), end="\n\n")
    print("\n".join([*notes, verdict]))
    if doubts and not found.regressions:
        raise CannotRun(f"{' and '.join(doubts)}, so the comparison cannot be clean")
    return found.regressions > 0
