"""Runs lit in this process, and gathers what its workers found."""

import io
import pickle
import re
import signal
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from typing import Any

import lit.cl_arguments
import lit.main
import lit.Test

from syclit.errors import CannotRun, near_miss
from syclit.lit import suite_format
from syclit.lit.execution import Outcome
from syclit.lit.session import Session
from syclit.paths import ROOT, cache_dir
from syclit.results.model import Run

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
LISTINGS = {"--show-suites", "--show-tests", "--show-used-features", "--version"}


def paths_among(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Splits the words into paths and lit's options."""
    paths: list[str] = []
    others: list[str] = []
    for previous, word in zip(["", *words], words, strict=False):
        (others if word.startswith("-") or previous in _LIT_VALUE_OPTIONS else paths).append(word)
    return paths, others


def parse_options(lit_options: Sequence[str], ours: Collection[str] = ()) -> Any:
    """Makes these lit's command line. `ours` are the options that a slip may have been meant as."""
    sys.argv = ["lit", "--succinct", "--test-output=off", *lit_options, str(ROOT)]
    try:
        with redirect_stderr(io.StringIO()) as said:
            return lit.cl_arguments.parse_args()
    except SystemExit as ending:
        if not ending.code:
            raise
    cause = said.getvalue().strip().rpartition("error: ")[2]
    unknown = re.match(r"unrecognized arguments: (-[^\s=]+)", cause)
    raise CannotRun(
        f"unknown option {unknown[1]}{near_miss(unknown[1], ours)}" if unknown else cause
    )


def _finished(session: Session) -> Iterator[tuple[str, str, Outcome]]:
    """Each test and device in the journal. A worker that was killed may have left half of one."""
    with session.journal.open("rb") as journal, suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(journal)


def run_lit(session: Session, lit_options: Sequence[str], quiet: bool = False) -> Run:
    """Gives a run with its devices and results, and no more."""
    parse_options(lit_options)
    # lit would hang on a closed pipe, as after `| head`.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    suite_format.discovered.clear()
    session.journal.write_text("")
    status: object = None
    try:
        with suppress(KeyboardInterrupt), redirect_stdout(io.StringIO() if quiet else sys.stdout):
            lit.main.main({"session": session})
    except SystemExit as ending:
        status = ending.code
    entries = list(_finished(session))
    finished = {(test, device) for test, device, outcome in entries if not outcome.cannot_run}
    selected = [
        (test.name, test.device.id)
        for test in suite_format.discovered
        if test.wanted and not (test.result and test.result.code is lit.Test.EXCLUDED)
    ]
    # lit exits with 0 itself only when it has nothing to run, as for an empty shard.
    complete = status == 0 or (
        status != 2 and bool(suite_format.discovered) and finished.issuperset(selected)
    )
    devices = [device.described() for device in session.devices]
    ours = f"{cache_dir()}/"  # Our units, and the kernels that a driver compiled.
    for device in devices:
        loaded = (
            path for _, on, outcome in entries if on == device.id for path in outcome.libraries
        )
        device.libraries = sorted(
            path for path in {*device.libraries, *loaded} if not path.startswith(ours)
        )
    return Run(2, complete, devices, [r for *_, outcome in entries for r in outcome.results])
