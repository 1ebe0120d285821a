"""Which files run in a shared worker (docs/internals/shared-workers.md)."""

import shlex
from dataclasses import replace

from syclit.build.request import Request
from syclit.lit.script import DeviceTest, Line
from syclit.lit.session import Session
from syclit.lit.verdicts import load_expectations
from syclit.paths import FOLDERS


def as_library(test: DeviceTest, lines: list[Line]) -> Request | None:
    """The build for a shared worker, if the test is ours and only builds and runs its program."""
    build = lines[0].build if len(lines) == 2 and not lines[1].build else None
    if not build or build.flags or test.source.suffix != ".c":
        return None
    if test.name.split("/")[0] not in FOLDERS:
        return None
    if shlex.split(lines[1].command) != [str(build.output)]:
        return None
    return replace(build, output=build.output.with_suffix(".shared"), is_library=True)


def is_wanted(test: DeviceTest, session: Session) -> bool:
    """A failure ends its worker, whose exit could then not be judged for the files before it."""
    if not session.shares_workers:
        return False
    known = load_expectations(session.settings.expectations)
    return not known.is_likely_in(test.name, test.device.described())
