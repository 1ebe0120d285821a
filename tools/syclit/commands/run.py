"""`syclit run`: the suite, or part of it, through lit."""

import argparse
import os
import sys
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime, timezone
from operator import attrgetter
from pathlib import Path
from typing import Any

from syclit import markup
from syclit.commands import debug, options, outputs, replay
from syclit.errors import CannotRun
from syclit.globs import matches
from syclit.lit import evidence, runner, shared_run
from syclit.lit.session import Session
from syclit.lit.verdicts import load_expectations
from syclit.paths import ROOT, test_name, test_path
from syclit.results import doubts, libraries, summary, writer
from syclit.results.expectations import SHIPPED
from syclit.results.model import BUILT, Run, Selection, Shard
from syclit.settings import Settings
from syclit.spec import cases

EPILOG = """Options not listed here go to lit, such as -j 4, -v and --filter REGEX.

examples:
  syclit run --device opencl:cpu
  syclit run Reduction --device sycl:opencl:cpu --json results.json
  syclit run Basic/event_wait.c --device cuda:0 --case 'kernel_*' --gdb
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.usage = "syclit run [PATH...] [options] [lit's options]"
    parser.set_defaults(rest=[])
    options.add_device_options(parser)
    add = parser.add_argument
    add("--case", action="append", default=[], metavar="GLOB", help="only these cases; repeatable")
    add("--thorough", action="store_true", help="every mode, and the longer sweeps")
    add("--mode", action="append", default=[], metavar="GLOB", help="only these modes; repeatable")
    add("--json", type=Path, metavar="FILE", help="write the results here")
    add("--expectations", action="append", default=[], metavar="FILE", help="more known failures")
    add("--no-expectations", action="store_true", help="count known failures as failures")
    add("--label", help="a name for this run in the result file")
    add("--repeat", metavar="N", help="run each file N times, to hunt races")
    add("--failed", type=Path, metavar="FILE", help="run only what failed in this result file")
    add("--resume", action="store_true", help="go on with the incomplete run in the --json file")
    add("--driver-version", metavar="VERSION", help="refuse a driver of any other version")
    add("--jobs-per-device", metavar="N", help="at most N tests on one device at once")
    add("--slurm", type=int, metavar="N", help="run as a Slurm job array of N shards")
    add("--sbatch", action="append", default=[], metavar="OPTION", help="as in --sbatch=--gpus=1")
    add("--gdb", action="store_true", help="run one test's program under gdb")


def _open_session(args: argparse.Namespace, paths: list[str]) -> Session:
    files = options.test_files(paths)
    params = options.parameters(args)
    if args.case:
        picked = cases.matching(files, args.case, Settings.of(params).run_bundle)
        files = tuple(sorted({test_path(case.test) for case in picked}))
    if args.failed:
        return replay.open_failed(args.failed, params, files if paths or args.case else None)
    return Session.open(params, files)


def _head(args: argparse.Namespace, session: Session, lit_args: Any) -> Run:
    """The result file before any test has run."""
    filters = {name: getattr(lit_args, name).pattern for name in ("filter", "filter_out")}
    filters["max_tests"] = str(lit_args.max_tests or "")
    head = Run(
        format=2,
        complete=False,
        devices=[device.described() for device in session.devices],
        results=[],
        label=args.label or "",
        started=datetime.now(timezone.utc).isoformat(timespec="seconds"),
        shuffle=os.environ.get("SYCLIT_SHUFFLE", ""),
        shard=Shard(*lit_args.shard) if lit_args.shard else None,
        selection=Selection(
            devices=[] if args.failed else list(session.settings.selectors),
            tests=list(map(test_name, session.files)),
            cases=list(session.settings.cases_with_variants),
            filters={name: text for name, text in filters.items() if text not in ("", ".*", "^$")},
        ),
        setup=evidence.setup_of(session, session.devices),
    )
    if args.json:
        head.suite = writer.suite_version()
        for device in head.devices:
            device.build = libraries.build_of(device.libraries, session.settings.build_dir)
    return head


def _report_idle_expectations(session: Session, run: Run) -> None:
    """Names the user's own entries that were for a file and device of this run, and met nothing."""
    known = load_expectations(session.settings.expectations)
    ran = {result.test for result in run.results}
    for cause in known.expired:
        print(f"EXPIRED: {cause.origin} lapsed on {cause.expires}")
    if not session.settings.expectations:
        return
    for entry in known.unmatched(run.devices, run.results):
        named = [test for test in ran if matches(entry.tests, test)]
        gone = not any(
            any(ROOT.glob(t)) or Path(t).exists() for t in entry.tests if not t.startswith("/")
        )
        shipped = entry.origin.startswith(str(SHIPPED))
        if not shipped and (named or gone) and any(map(entry.scope.covers, run.devices)):
            print(f"UNMATCHED: {entry.origin} matches no result")


def _conclude(args: argparse.Namespace, session: Session, run: Run, with_skips: bool) -> int:
    print()
    if run.complete and not (session.settings.cases or session.settings.modes or args.failed):
        _report_idle_expectations(session, run)
    building = session.settings.mode == "build-only"
    if building:
        built = markup.counted(sum(result.reason == BUILT for result in run.results), "build")
        print(f"{built} in {session.settings.bundle}; test-mode=run-only runs them")
    print(summary.summary(run.results, with_skips))
    if not run.complete:
        resume = "; --resume goes on" if args.json else ""
        raise CannotRun(f"not all of the selected tests could be run{resume}")
    if building and run.results and not any(result.failed for result in run.results):
        return 0
    if args.failed:
        replay.check_all_judged(session, run)
    return doubts.exit_status(run)


def _check_output(args: argparse.Namespace) -> None:
    if args.resume and not args.json:
        raise CannotRun("--resume goes on with the file that --json names; give both")
    if args.json:
        outputs.check(args.json, [args.failed] if args.failed else [], own_suffix=".json")


def _run(
    args: argparse.Namespace, paths: list[str], lit_options: list[str], earlier: Run | None
) -> int:
    ours = [f"--{name.replace('_', '-')}" for name in vars(args)]
    lit_args = runner.parse_options(lit_options, ours)
    if args.slurm is not None:
        # Only here, since a run-only host need not have its library.
        from syclit.commands import slurm

        return slurm.run(args, args.rest)
    session = _open_session(args, paths)
    if args.gdb:
        return debug.run_under_gdb(session)
    head = _head(args, session, lit_args)
    if earlier:
        head, session = replay.resume(args.json, earlier, head, session)
    if args.json and (args.json.is_file() or not args.json.exists()):
        writer.write(args.json, head)
        session = replace(session, results_file=args.json.resolve())
    for device in head.devices if session.settings.mode != "build-only" else ():
        print(summary.device_line(device), file=sys.stderr)

    found = shared_run.run(session, lit_options)
    if runner.LISTINGS.intersection(lit_options):
        return 0
    for device, now in zip(head.devices, found.devices, strict=True):
        device.libraries = now.libraries
    results = sorted(head.results + found.results, key=attrgetter("device", "test"))
    whole = replace(head, complete=found.complete, results=results)
    with_skips = "--show-unsupported" in lit_options
    try:
        if args.json:
            writer.write(args.json, whole)
    except CannotRun:  # The terminal has them, if the disk has no room.
        print(summary.summary(results, with_skips))
        raise
    return _conclude(args, session, whole, with_skips)


def run(args: argparse.Namespace) -> int:
    paths, lit_options = runner.paths_among(args.rest)
    _check_output(args)
    if args.gdb or runner.LISTINGS.intersection(lit_options):
        args.json = None  # These give no results, and so replace none.
    earlier = replay.resumable(args.json) if args.resume and args.json else None
    with outputs.replacing(args.json) if args.json and not earlier else nullcontext():
        return _run(args, paths, lit_options, earlier)
