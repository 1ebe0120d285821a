"""`syclit trace`: any program's driver allocations, peak bytes and leaks."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from syclit.errors import CannotRun
from syclit.lit.session import prepare
from syclit.markup import for_terminal
from syclit.settings import Settings

EPILOG = """examples:
  syclit trace -- ./app --its-option
  syclit trace --calls --max-allocations 3 -- ./app
"""
HOOKS = "libsyclit-hooks.so"
LEAKS_SHOWN = 10


@dataclass
class Ledger:
    """The sum of the lines that the hooks wrote, in the program and in its children."""

    saw_driver: bool = False
    allocations: int = 0
    total_bytes: int = 0
    peak_bytes: int = 0
    live: Counter[tuple[int, str]] = field(default_factory=Counter)  # By size and driver call.


def read_ledger(lines: Iterable[str]) -> Ledger:
    ledger = Ledger()
    live_bytes = 0
    for line in lines:
        what, number, call = line.split()
        size = int(number)
        ledger.saw_driver = True
        if what == "allocate":
            ledger.allocations += 1
            ledger.total_bytes += size
            ledger.live[size, call] += 1
            live_bytes += size
            ledger.peak_bytes = max(ledger.peak_bytes, live_bytes)
        # A forked child may free its copy of a block that its parent frees too.
        elif what == "free" and ledger.live[size, call]:
            ledger.live[size, call] -= 1
            live_bytes -= size
    ledger.live = +ledger.live
    return ledger


def describe(ledger: Ledger) -> list[str]:
    leaks = sorted(ledger.live.items(), key=lambda leak: (-leak[0][0] * leak[1], leak[0]))
    leaked_bytes = sum(size * count for (size, _), count in leaks)
    lines = [
        f"allocations: {ledger.allocations} ({ledger.total_bytes} bytes)",
        f"peak: {ledger.peak_bytes} bytes",
        f"leaks: {ledger.live.total()} ({leaked_bytes} bytes)",
    ]
    lines += [f"  {n} x {size} bytes from {call}" for (size, call), n in leaks[:LEAKS_SHOWN]]
    if len(leaks) > LEAKS_SHOWN:
        lines.append(f"  and {len(leaks) - LEAKS_SHOWN} more sizes")
    return lines


def _environment(libraries: Path, ledger: Path, calls: bool) -> dict[str, str]:
    def after(variable: str, last: object) -> str:
        return os.pathsep.join(filter(None, [os.environ.get(variable), str(last)]))

    # LD_PRELOAD splits at spaces, so the folder goes in the search path.
    return os.environ | {
        "LD_PRELOAD": after("LD_PRELOAD", HOOKS),
        "LD_LIBRARY_PATH": after("LD_LIBRARY_PATH", libraries),
        "SYCLIT_LEDGER": str(ledger),
        "SYCLIT_TRACE": str(int(calls)),
    }


def trace(command: list[str], libraries: Path, calls: bool) -> tuple[int, Ledger]:
    """Runs the command, and gives its exit status as a shell would."""
    with tempfile.NamedTemporaryFile("r", prefix="syclit-ledger-") as log:
        try:
            process = subprocess.Popen(command, env=_environment(libraries, Path(log.name), calls))
        except OSError as error:
            raise CannotRun(f"cannot run {command[0]}: {error.strerror}") from None
        # Ctrl-C is the program's to answer. We report what it had done by then.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = process.wait()
        signal.signal(signal.SIGINT, handler)
        return status if status >= 0 else 128 - status, read_ledger(log)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.usage = "syclit trace [options] -- PROGRAM [ARGUMENT...]"
    add = parser.add_argument
    add("--calls", action="store_true", help="also print each driver call")
    add("--max-allocations", type=int, metavar="N", help="fail if the program makes more")
    add("--no-leaks", action="store_true", help="fail if the program leaves memory allocated")
    add("command", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    command = args.command[1:] if args.command[:1] == ["--"] else args.command
    if not command:
        raise CannotRun("name a program, as in `syclit trace -- ./app`")
    limit = args.max_allocations
    if limit is not None and limit < 0:
        raise CannotRun("--max-allocations must be 0 or more")
    settings = Settings.of({})
    prepare(settings)
    status, ledger = trace(command, settings.build_dir / "lib", args.calls)
    if not ledger.saw_driver:
        said = f"syclit: the hooks saw no driver call from {command[0]}"
        print(for_terminal(said), file=sys.stderr)
        return status or (2 if limit is not None or args.no_leaks else 0)

    problems = []
    if limit is not None and ledger.allocations > limit:
        problems.append(f"syclit: {ledger.allocations} allocations; the limit is {limit}")
    if args.no_leaks and ledger.live:
        problems.append("syclit: the program left memory allocated")
    print(for_terminal("\n".join([*describe(ledger), *problems])), file=sys.stderr)
    return status or bool(problems)
