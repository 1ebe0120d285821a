"""`syclit run`: the suite, or part of it, through lit."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

import lit.main
import lit.Test

from syclit import cases, lit_format, options, results
from syclit.errors import CannotRun
from syclit.globs import matches
from syclit.paths import ROOT
from syclit.session import Session
from syclit.verdicts import FAILING

EPILOG = """Options not listed here go to lit, such as -j 4, -v and --filter REGEX.

examples:
  syclit run --device opencl:cpu
  syclit run Reduction --device sycl:opencl:cpu --json results.json
  syclit run Basic/event_wait.c --device cuda:0 --case 'kernel_*' --gdb
"""
_LIT_VALUE_OPTIONS = (
    *("-j", "--threads", "--workers", "-o", "--output", "--test-output", "--print-result-after"),
    *("--diagnostic-level", "--min-output-interval", "--path", "--vg-arg", "--xunit-xml-output"),
    *("--resultdb-output", "--time-trace-output", "--timeout", "--max-retries-per-test"),
    *("--max-failures", "--max-tests", "--max-time", "--order", "--filter", "--filter-out"),
    *(
        "--xfail",
        "--xfail-not",
        "--unsupported",
        "--unsupported-not",
        "--num-shards",
        "--run-shard",
    ),
)
_LIT_LISTINGS = {"--show-suites", "--show-tests", "--show-used-features", "--version"}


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
    add("--gdb", action="store_true", help="run one test's program under gdb")


def _paths_among(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Splits the words into paths and lit's options."""
    paths: list[str] = []
    others: list[str] = []
    for previous, word in zip(["", *words], words, strict=False):
        (others if word.startswith("-") or previous in _LIT_VALUE_OPTIONS else paths).append(word)
    return paths, others


def _with_cases(files: tuple[Path, ...], globs: Sequence[str]) -> tuple[Path, ...]:
    declared = cases.scan(files)
    globs = [glob.partition("[")[0] for text in globs for glob in text.split(",")]
    for glob in globs:
        if not any(matches([glob], case.name) for case in declared):
            raise CannotRun(f"no case matches '{glob}'; `syclit list` shows them")
    return tuple(sorted({ROOT / case.test for case in declared if matches(globs, case.name)}))


def run_lit(session: Session, lit_options: Sequence[str], quiet: bool = False) -> dict[str, Any]:
    """Returns the result file's content."""
    lit_format.discovered.clear()
    session.journal.write_text("")
    sys.argv = ["lit", "--succinct", "--test-output=off", *lit_options, str(ROOT)]
    status: object = 0
    try:
        with suppress(KeyboardInterrupt), redirect_stdout(io.StringIO() if quiet else sys.stdout):
            lit.main.main({"session": session})
    except SystemExit as ending:
        status = ending.code
    entries = [json.loads(line) for line in session.journal.read_text().split("\n")[:-1]]
    finished = {(entry["test"], entry["device"]) for entry in entries}
    complete = status != 2 and all(
        (test.name, test.device.id) in finished
        for test in lit_format.discovered
        if not entries or not test.result or test.result.code is not lit.Test.EXCLUDED
    )
    devices = [device.as_json() for device in session.devices]
    for device in devices:
        loaded = (path for e in entries if e["device"] == device["id"] for path in e["libraries"])
        device["libraries"] = sorted({*device["libraries"], *loaded})
    complete &= not any(entry["cannot_run"] for entry in entries)
    found = [result for entry in entries for result in entry["results"]]
    return results.document(devices, found, complete)


def run(args: argparse.Namespace) -> int:
    paths, lit_options = _paths_among(args.rest)
    files = options.test_files(paths)
    params = options.parameters(args)
    if args.case:
        files, params["cases"] = _with_cases(files, args.case), ",".join(args.case)
    if args.no_expectations or args.expectations:
        params["expectations"] = "none" if args.no_expectations else ";".join(args.expectations)
    if args.json and not args.json.absolute().parent.is_dir():
        raise CannotRun(f"cannot write {args.json}: there is no such folder")
    session = Session.open(params, files)
    if args.gdb:
        from syclit import debug

        return debug.run_under_gdb(session)
    content = run_lit(session, lit_options)
    if _LIT_LISTINGS.intersection(lit_options):
        return 0
    if args.json:
        results.write(args.json, content)
    print(f"\n{results.summary(content['results'])}")
    if not content["complete"]:
        raise CannotRun("not all of the selected tests could be run")
    return any(result["status"] in FAILING for result in content["results"])
