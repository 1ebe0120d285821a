"""`syclit list`: cases, with their sentences, rules and needs, with no build and no device."""

import argparse

from syclit.commands import options
from syclit.markup import for_terminal
from syclit.paths import test_name
from syclit.spec import cases

EPILOG = """examples:
  syclit list
  syclit list Reduction my_tests --case 'repeats_*'
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files and folders; by default the whole suite")
    add("--case", action="append", default=[], metavar="GLOB", help="only these cases; repeatable")


def run(args: argparse.Namespace) -> int:
    files = options.test_files(args.paths)
    by_test: dict[str, list[cases.Case]] = {} if args.case else {test_name(f): [] for f in files}
    for case in cases.matching(files, args.case) if args.case else cases.scan(files):
        by_test.setdefault(case.test, []).append(case)
    for test, found in by_test.items():
        print(for_terminal(test))
        for case in found:
            needs = f" (needs {case.needs})" if case.needs else ""
            print(for_terminal(f"  {case.name}: {case.sentence} [{case.rule}]{needs}"))
    return 0
