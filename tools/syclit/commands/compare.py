"""`syclit compare`: what changed between two result files."""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

from syclit import markup
from syclit.commands import outputs
from syclit.errors import CannotRun
from syclit.markup import counted
from syclit.results import doubts, libraries, reader, sameness
from syclit.results.changes import Kind, new_ending
from syclit.results.comparison import Change, Comparison, compare
from syclit.results.model import Device, Run

Quote = Callable[[str], str]  # Makes text from a file safe to show.
_ENDINGS = {"crash": "crash", "timeout": "hang"}


def _device_pair(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not (old and new):
        raise argparse.ArgumentTypeError(f"'{text}' is not like opencl:0=opencl:1")
    return old, new


EPILOG = """examples:
  syclit compare base.json pr.json --confirm --markdown summary.md
  syclit compare old.json new.json --same-device opencl:0=opencl:0
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("old", type=Path, metavar="OLD.json")
    add("new", type=Path, metavar="NEW.json")
    add("--confirm", action="store_true", help="first rerun what differs on both sides, and count")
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
    if old.build and new.build:
        pairs["build"] = old.build, new.build
    changed = [quote(f"{key} {was} -> {now}") for key, (was, now) in pairs.items() if was != now]
    same = "the very same libraries" if "build" in pairs else "same versions"
    return f"{quote(new.title)}: {'; '.join(changed) or same}"


def _change_lines(kind: Kind, change: Change, quote: Quote) -> Iterator[str]:
    result = change.result
    is_worse = kind in (Kind.REGRESSION, Kind.UNJUDGED, Kind.UNCONFIRMED)
    ending = new_ending(change.old, result) if is_worse else None
    heading = f"new {_ENDINGS[ending.kind]}: " if ending else ""
    yield f"{heading}{quote(result.title)}: {quote(change.what)}"
    if is_worse and result.sentence:
        yield quote(result.sentence)
    if change.detail:
        yield quote(change.detail)
    if is_worse:
        lines = result.brief()
        if ending and ending is not result.unexcused_first()[0]:
            lines.insert(0, ending.message.partition("\n")[0])
        yield from (quote(line) for line in lines if line not in change.detail)


def _sections(found: Comparison, quote: Quote, joint: str) -> Iterator[tuple[str, list[str]]]:
    yield "Devices", [_device_line(*pair, quote) for pair in found.devices]
    for kind, changes in found.changes.items():
        if changes:
            items = [joint.join(_change_lines(kind, change, quote)) for change in changes]
            yield f"{kind.value} ({len(changes)})", items


def _notes(old: Run, new: Run, found: Comparison, quote: Quote) -> Iterator[str]:
    if old.suite and new.suite and old.suite != new.suite:
        yield "The runs are of different versions of the suite, so a case may itself have changed."
    if old.shuffle != new.shuffle:
        yield "The runs took their cases in different orders, so counts are not compared."
    if changed := sameness.difference(old.setup, new.setup, ("sycl_compiler", "sycl_runtime")):
        yield f"The runs were set up differently: {quote(changed)}."
    if old.shard or new.shard:
        yield "A shard is only part of a run; `syclit merge` joins them."
    if all(None in side for side in zip(*found.devices, strict=True)) and found.devices:
        yield "If a driver renamed a device, pair the two with `--same-device OLD=NEW`."


def _doubts(old: Run, new: Run) -> list[str]:
    found = [
        f"the {age} run {why}"
        for age, run in (("old", old), ("new", new))
        if (why := doubts.of(run))
    ]
    unusable = doubts.unusable_devices(new)
    return found + [f"most cases on {each} fail before they check anything" for each in unusable]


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
    unsure = _doubts(old, new)
    if args.confirm:
        from syclit.commands import confirm  # Only here, as it loads all that a run needs.

        confirm.by_counting((args.old, old), (args.new, new), found)
    verdict = markup.one_line(_verdict(found, unsure))
    names = old.label or str(args.old), new.label or str(args.new)

    if args.markdown:
        blocks = [
            f"## syclit: {verdict}",
            "From {} to {}.".format(*map(markup.code, names)),
            *_notes(old, new, found, markup.code),
        ]
        for heading, items in _sections(found, markup.code, "\n  - "):
            blocks += [f"### {heading}", markup.bullets(items)]
        outputs.save(args.markdown, "\n\n".join(blocks) + "\n", [args.old, args.new])
    blocks = [" -> ".join(map(markup.one_line, names))]
    sections = _sections(found, markup.one_line, "\n    ")
    blocks += ["\n  ".join([heading, *items]) for heading, items in sections]
    blocks.append("\n".join([*_notes(old, new, found, markup.one_line), verdict]))
    print(markup.for_terminal("\n\n".join(blocks)))
    if unsure and not found.regressions:
        raise CannotRun(f"{' and '.join(unsure)}, so the comparison cannot be clean")
    return found.regressions > 0
