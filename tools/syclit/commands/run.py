"""`syclit run`: the suite, or part of it, through lit."""

import argparse
import os
from dataclasses import replace
from datetime import UTC, datetime
from operator import itemgetter
from pathlib import Path
from typing import Any

from syclit import markup
from syclit.commands import debug, options, outputs, replay
from syclit.errors import CannotRun
from syclit.globs import matches
from syclit.lit import runner
from syclit.lit.session import Session
from syclit.lit.verdicts import BUILT, FAILING, load_expectations
from syclit.paths import ROOT, test_path
from syclit.results import writer
from syclit.results.expectations import SHIPPED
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
    add("--json", type=Path, metavar="FILE", help="write the results here")
    add("--expectations", action="append", default=[], metavar="FILE", help="more known failures")
    add("--no-expectations", action="store_true", help="count known failures as failures")
    add("--label", help="a name for this run in the result file")
    add("--repeat", metavar="N", help="run each file N times, to hunt races")
    add("--failed", type=Path, metavar="FILE", help="run only what failed in this result file")
    add("--resume", action="store_true", help="go on with the incomplete run in the --json file")
    add("--jobs-per-device", metavar="N", help="at most N tests on one device at once")
    add("--slurm", type=int, metavar="N", help="run as a Slurm job array of N shards")
    add("--sbatch", action="append", default=[], metavar="OPTION", help="as in --sbatch=--gpus=1")
    add("--gdb", action="store_true", help="run one test's program under gdb")


def _open_session(args: argparse.Namespace, paths: list[str]) -> Session:
    files = options.test_files(paths)
    params = options.parameters(args)
    if args.case:
        files = tuple(sorted({test_path(case.test) for case in cases.matching(files, args.case)}))
        params["cases"] = ",".join(args.case)
    if args.no_expectations or args.expectations:
        params["expectations"] = "none" if args.no_expectations else ";".join(args.expectations)
    if args.resume and not args.json:
        raise CannotRun("--resume goes on with the file that --json names; give both")
    if args.failed:
        return replay.open_failed(args.failed, params, files if paths or args.case else None)
    return Session.open(params, files)


def _head(
    args: argparse.Namespace, session: Session, shard: tuple[int, int] | None
) -> dict[str, Any]:
    """The result file before any test has run."""
    head: dict[str, Any] = {"format": writer.FORMAT, "complete": False}
    head |= {"label": args.label} if args.label else {}
    head |= {
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "suite": writer.suite_version(),
    }
    head |= {"shuffle": seed} if (seed := os.environ.get("SYCLIT_SHUFFLE")) else {}
    head |= {"shard": {"index": shard[0], "count": shard[1]}} if shard else {}
    return head | {"devices": [device.as_json() for device in session.devices], "results": []}


def _report_idle_expectations(session: Session, content: dict[str, Any]) -> None:
    """Names the user's own entries that were for a file and device of this run, and met nothing."""
    known = load_expectations(session.settings.expectations)
    ran = {result["test"] for result in content["results"]}
    for entry in known.expired:
        print(f"EXPIRED: {entry.origin} lapsed on {entry.expires}")
    for entry in known.unmatched(content["devices"], content["results"]):
        named = [test for test in ran if matches(entry.tests, test)]
        gone = not any(
            any(ROOT.glob(t)) or Path(t).exists() for t in entry.tests if not t.startswith("/")
        )
        shipped = entry.origin.startswith(str(SHIPPED))
        if not shipped and (named or gone) and any(map(entry.is_for_device, content["devices"])):
            print(f"UNMATCHED: {entry.origin} matches no result")


def run(args: argparse.Namespace) -> int:
    paths, lit_options = runner.paths_among(args.rest)
    ours = [f"--{name.replace('_', '-')}" for name in vars(args)]
    shard = runner.parse_options(lit_options, ours).shard
    if args.json:
        outputs.check(args.json, own_suffix=".json")
    if args.slurm is not None:
        from syclit.commands import (
            slurm,  # Only here, since a run-only host need not have its library.
        )

        return slurm.run(args, args.rest)
    session = _open_session(args, paths)
    if args.gdb:
        return debug.run_under_gdb(session)
    content: dict[str, Any] = {"results": []}
    if args.json:
        content = _head(args, session, shard)
        if args.resume:
            content, session = replay.resume(args.json, content, session)
        if args.json.is_file() or not args.json.exists():
            writer.write(args.json, content)
            session = replace(session, results_file=args.json.resolve())
    earlier = content["results"]
    content |= runner.run_lit(session, lit_options)
    if runner.LISTINGS.intersection(lit_options):
        return 0
    content["results"] = sorted(earlier + content["results"], key=itemgetter("device", "test"))
    if args.json:
        writer.write(args.json, content)
    print()
    if content["complete"] and not session.settings.cases and not args.failed:
        _report_idle_expectations(session, content)
    if session.settings.mode == "build-only":
        built = sum(result.get("reason") == BUILT for result in content["results"])
        bundle = session.settings.bundle
        print(f"{markup.counted(built, 'build')} in {bundle}; test-mode=run-only runs them")
    print(writer.summary(content["results"], with_skips="--show-unsupported" in lit_options))
    if not content["complete"]:
        resume = "; --resume goes on" if args.json else ""
        raise CannotRun(f"not all of the selected tests could be run{resume}")
    if not content["results"] and not shard:
        raise CannotRun("no test was run")
    return any(result["status"] in FAILING for result in content["results"])
