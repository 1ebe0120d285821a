"""`syclit faults`: how many of the faults in the hooks' table the suite catches."""

import argparse
import os
import subprocess
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from syclit.commands import options, outputs
from syclit.errors import CannotRun
from syclit.faults import order
from syclit.faults.survey import Case, survey
from syclit.faults.trial import Fault, try_fault
from syclit.globs import matches
from syclit.lit.session import Session, prepare
from syclit.markup import for_terminal
from syclit.settings import Settings

EPILOG = """examples:
  syclit faults --device opencl:cpu
  syclit faults Basic --device sycl:opencl:cpu --fault dependency
  syclit faults --list
"""
CAUGHT, MISSED, UNREACHED = "caught", "MISSED", "never reached"


def read_table(settings: Settings) -> list[Fault]:
    lister = settings.build_dir / "bin" / "syclit-faults"
    text = subprocess.run([lister], capture_output=True, text=True, check=True).stdout
    faults = [Fault(*line.split("\t")) for line in text.splitlines()]
    return sorted(faults, key=lambda fault: (fault.category, fault.name))


def select(table: Sequence[Fault], globs: Sequence[str]) -> list[Fault]:
    def named(fault: Fault, glob: str) -> bool:
        return matches([glob], fault.name) or matches([glob], fault.category)

    for glob in globs:
        if not any(named(fault, glob) for fault in table):
            raise CannotRun(f"no fault or category matches '{glob}'; --list names them")
    return [fault for fault in table if not globs or any(named(fault, glob) for glob in globs)]


def judge(
    faults: Sequence[Fault], reach: Mapping[str, Sequence[Case]], scratch: Path, jobs: int
) -> tuple[Counter[str], list[Case]]:
    """Prints a line for each fault. Gives the counts of the outcomes, and each catch's case."""
    catches: list[Case] = []

    def outcome(fault: Fault) -> tuple[str, str]:
        cases = reach.get(fault.name)
        if not cases:
            return UNREACHED, fault.sentence
        catch = try_fault(fault, cases, scratch)
        if not catch:
            return MISSED, f"{fault.sentence} (cases that reach it: {len(cases)})"
        catches.append(catch.case)
        return CAUGHT, f"{catch.case} ({catch.status})"

    tally: Counter[str] = Counter()
    pool = ThreadPoolExecutor(jobs)
    try:
        for fault, (verdict, detail) in zip(faults, pool.map(outcome, faults), strict=True):
            tally[verdict] += 1
            print(for_terminal(f"{verdict:<14}{fault.name:<36}{detail}"), flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return tally, catches


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="the tests to judge; by default the suite")
    options.add_device_options(parser)
    add("--fault", action="append", default=[], metavar="GLOB", help="a name or a category")
    add("--expectations", action="append", default=[], metavar="FILE", help="more known failures")
    add("--list", action="store_true", help="only print the table")
    add("--order", type=Path, metavar="FILE", help="try half of the faults, and rank the files")
    add(
        "-j",
        "--jobs",
        type=int,
        default=len(os.sched_getaffinity(0)),
        metavar="N",
        help="how many faults to try at once",
    )


def run(args: argparse.Namespace) -> int:
    started = time.monotonic()
    params = options.parameters(args) | {"reruns": "0"}
    settings = Settings.of(params)
    if settings.mode == "build-only":
        raise CannotRun("build the bundle with `syclit run`, and give it to this command run-only")
    if args.jobs < 1:
        raise CannotRun("--jobs must be 1 or more")
    prepare(settings)
    faults = select(read_table(settings), args.fault)
    if args.list:
        for fault in faults:
            print(f"{fault.api:<11}{fault.category:<13}{fault.name:<36}{fault.sentence}")
        return 0

    session = Session.open(params, options.test_files(args.paths))
    if len(session.devices) != 1:
        found = ", ".join(device.id for device in session.devices)
        raise CannotRun(f"faults are judged on one device; choose one of {found} with --device")
    (device,) = session.devices
    layers = {device.api} if device.through_sycl else {device.api, "reference"}
    faults = [fault for fault in faults if fault.api in layers]
    if args.order:
        outputs.check(args.order, [], own_suffix=".txt")
        faults = [fault for fault in faults if not order.is_held_out(fault.name)]
    if not faults:
        raise CannotRun(f"none of these faults applies to {device.id}")

    reach = survey(session, args.jobs)
    tally, catches = judge(faults, reach, session.folder, args.jobs)
    if args.order:
        args.order.write_text("".join(f"{test}\n" for test in order.ranked(catches, reach)))
    reached = tally[CAUGHT] + tally[MISSED]
    if not reached:
        raise CannotRun("no case reached any of these faults")
    print(
        f"\n{device.id}: caught {tally[CAUGHT]} of the {reached} faults reached"
        f" ({100 * tally[CAUGHT] // reached}%); {tally[MISSED]} missed,"
        f" {tally[UNREACHED]} never reached; {time.monotonic() - started:.0f} s"
    )
    return 1 if tally[MISSED] else 0
