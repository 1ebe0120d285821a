"""`syclit merge`: joins the shards of one run."""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from operator import attrgetter
from pathlib import Path

import msgspec

from syclit.commands import outputs
from syclit.errors import CannotRun
from syclit.results import doubts, reader, sameness, summary, writer
from syclit.results.model import Device, Result, Run


def _load_shards(paths: Sequence[Path]) -> dict[Path, Run]:
    """Each shard once, in order."""
    shards: dict[int, tuple[Path, Run]] = {}
    count = 1
    for path in paths:
        run = reader.load(path)
        if not run.shard:
            raise CannotRun(
                f"{path} is not a shard: its run had no --num-shards and --run-shard. "
                "`syclit report` takes several whole runs"
            )
        first_path, first = next(iter(shards.values()), (path, run))
        what = sameness.mismatch(first, run)
        if what or run.label != first.label:
            what = what or f"labels: {first.label!r} and {run.label!r}"
            raise CannotRun(f"{first_path} and {path} have different {what}")
        index, count = run.shard.index, run.shard.count
        if index in shards:
            raise CannotRun(f"shard {index} of {count} is doubled: {shards[index][0]} and {path}")
        shards[index] = path, run
    if len(shards) < count:
        missing = islice((str(i) for i in range(1, count + 1) if i not in shards), 20)
        raise CannotRun(f"{count - len(shards)} of {count} shards missing: {', '.join(missing)}")
    return dict(shards[index] for index in sorted(shards))


def _results(shards: dict[Path, Run]) -> list[Result]:
    """In a single run's order. A file on a device belongs to one shard."""
    file_of = attrgetter("device", "test")
    owners: dict[tuple[str, str], Path] = {}
    for path, run in shards.items():
        for device, test in set(map(file_of, run.results)):
            if (owner := owners.setdefault((device, test), path)) != path:
                raise CannotRun(
                    f"{owner} and {path} both ran {test!r} on {device!r}; "
                    "give each shard the same paths and options"
                )
    return sorted((result for run in shards.values() for result in run.results), key=file_of)


def _with_all_libraries(device: Device, runs: Iterable[Run]) -> Device:
    same = (each for run in runs for each in run.devices if each.id == device.id)
    return replace(device, libraries=sorted({path for each in same for path in each.libraries}))


def merge(paths: Sequence[Path]) -> Run:
    """The run that these files are the shards of. It is incomplete if any of them is."""
    shards = _load_shards(paths)
    runs = list(shards.values())
    return replace(
        runs[0],
        format=2,
        complete=not any(doubts.is_partial(run) for run in runs),
        started=min(run.started for run in runs),
        shard=None,
        devices=[_with_all_libraries(device, runs) for device in runs[0].devices],
        results=_results(shards),
    )


def write(path: Path, run: Run) -> None:
    writer.write(path, run, msgspec.json.encode)


EPILOG = """examples:
  syclit merge shard-*.json --json results.json
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("shards", type=Path, nargs="+", metavar="SHARD.json")
    parser.add_argument(
        "-o", "--json", type=Path, required=True, metavar="FILE", help="write the whole run here"
    )


def run(args: argparse.Namespace) -> int:
    outputs.check(args.json, args.shards, own_suffix=".json")
    with outputs.replacing(args.json):
        write(args.json, merged := merge(args.shards))
    statuses = Counter[str](result.status for result in merged.results)
    print(summary.totals(statuses))
    if not merged.complete:
        raise CannotRun(f"a shard is incomplete, so {args.json} is too; --resume finishes a shard")
    return doubts.exit_status(merged)
