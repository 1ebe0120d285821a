"""The `syclit` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import importlib
import io
import signal
import sys
import time
from contextlib import suppress

from syclit import __version__
from syclit.errors import explained

# The module, and what it does.
COMMANDS = {
    "run": ("commands.run", "run the suite, or part of it"),
    "devices": (
        "commands.list_devices",
        "list the devices, their features, and why a backend is absent",
    ),
    "list": ("commands.list_cases", "list cases and what each checks, with no device"),
    "new": ("commands.new", "write a new test that passes, to start from"),
    "compare": (
        "commands.compare",
        "list what changed between two result files; exit 1 on a regression",
    ),
    "merge": ("commands.merge", "join the shards of a run"),
    "expect": ("commands.expect", "print expectations that excuse a run's failures"),
    "report": ("report.command", "write result files as an HTML page, JUnit XML or Markdown"),
    "coverage": ("commands.coverage", "list the cases for each clause, and the clauses with none"),
    "trace": ("commands.trace", "count any program's driver allocations, and show its calls"),
    "faults": ("commands.faults", "inject each known fault, and show which the suite catches"),
    "reproduce": ("commands.reproduce", "write a stand-alone program for a failing case"),
    "explore": ("commands.explore", "run random command graphs or kernels against a model"),
}


def _about(parser: argparse.ArgumentParser, version: bool) -> int:
    if not version:
        parser.print_help(sys.stderr)
        return 2
    from syclit.results.writer import suite_version  # Only here, or every command would pay for it.

    print(f"syclit {__version__}, suite {suite_version()}")
    return 0


def _parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "syclit", description="Tests SYCL runtimes and the drivers under them."
    )
    parser.add_argument("--version", action="store_true", help="print it, and the suite's digest")
    parser.set_defaults(main=lambda args: _about(parser, args.version))
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (module_name, purpose) in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            allow_abbrev=False,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if words[:1] == [name]:  # Only what is needed is imported.
            module = importlib.import_module(f"syclit.{module_name}")
            module.add_arguments(command)
            command.set_defaults(main=module.run)
    args, rest = parser.parse_known_args(words)
    if rest and "rest" not in args:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    args.rest = rest
    return args


def _merge_interrupts() -> None:
    """`timeout` sends two at once. The second would cut short the first's cleanup, and lit would
    then go on with its tests."""
    heeded_from = 0.0

    def interrupt(*_: object) -> None:
        nonlocal heeded_from
        if time.monotonic() >= heeded_from:
            heeded_from = time.monotonic() + 1
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


def main(words: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A device's name may not fit the locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    _merge_interrupts()
    try:
        args = _parse(sys.argv[1:] if words is None else words)
        status = int(args.main(args))
        sys.stdout.flush()
    except (KeyboardInterrupt, BrokenPipeError):
        return 2
    except Exception as error:  # Python would exit with 1, which means that a case failed.
        with suppress(OSError):
            sys.stdout.flush()
        print(f"syclit: {explained(error)}", file=sys.stderr)
        return 2
    return status
