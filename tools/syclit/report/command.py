"""`syclit report`: result files in forms that people and CI servers read."""

import argparse
from dataclasses import replace
from pathlib import Path

from syclit.commands import outputs
from syclit.errors import CannotRun
from syclit.report import junit, page, summary
from syclit.results import reader

# The option, what writes it from the runs, and what it is.
FORMS = {
    "html": (page.render, "one self-contained page; expectations hide nothing in it"),
    "junit": (junit.render, "JUnit XML, with a test for each case and device"),
    "markdown": (summary.render, "a summary for a pull request"),
}


EPILOG = """examples:
  syclit report gpu.json cpu.json --html report.html
  syclit report pr.json --junit junit.xml --markdown summary.md
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EPILOG
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="result files")
    for name, (_, purpose) in FORMS.items():
        parser.add_argument(f"--{name}", type=Path, metavar="OUT", help=purpose)


def run(args: argparse.Namespace) -> int:
    wanted = {name: path for name in FORMS if (path := getattr(args, name))}
    if not wanted:
        raise CannotRun(f"say what to write: {', '.join(f'--{name} OUT' for name in FORMS)}")
    if len({path.resolve() for path in wanted.values()}) < len(wanted):
        raise CannotRun("each form of the report needs a file of its own")
    runs = []
    for path in dict.fromkeys(args.files):
        loaded = reader.load(path)
        runs.append(replace(loaded, label=loaded.label or path.stem))
    for name, path in wanted.items():
        outputs.save(path, FORMS[name][0](runs), args.files)
    return 0
