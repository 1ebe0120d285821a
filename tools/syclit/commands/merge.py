"""`syclit merge`: joins the shards of one run."""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from operator import attrgetter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from syclit.commands import outputs
from syclit.errors import CannotRun
from syclit.lit.verdicts import FAILING
from syclit.results import reader, writer
from syclit.results.model import Device, Result, Run

# What all the shards of a run have in common.
_SHARED: dict[str, Callable[[Run], object]] = {
    "versions of the suite": lambda run: run.suite,
    "numbers of shards": lambda run: run.shard and run.shard.count,
    "labels": lambda run: run.label,
    "devices or drivers": lambda run: {d.id: (*d.identity[1:], d.versions) for d in run.devices},
}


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
        for what, of in _SHARED.items():
            if of(run) != of(first):
                raise CannotRun(
                    f"the shards have different {what}: {of(first)!r} in {first_path}, "
                    f"{of(run)!r} in {path}"
                )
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
        complete=all(run.complete for run in runs),
        started=min(run.started for run in runs),
        shard=None,
        devices=[_with_all_libraries(device, runs) for device in runs[0].devices],
        results=_results(shards),
    )


def write(path: Path, run: Run) -> None:
    head = msgspec.to_builtins(replace(run, results=[]))
    writer.write(path, head | {"results": run.results}, msgspec.json.encode)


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
    merged = merge(args.shards)
    write(args.json, merged)
    statuses = Counter[str](result.status for result in merged.results)
    print(writer.totals(statuses))
    if not merged.complete:
        raise CannotRun(f"a shard is incomplete, so {args.json} is too; --resume finishes a shard")
    if not merged.results:
        raise CannotRun("no test was run")
    return any(statuses[status] for status in FAILING)
