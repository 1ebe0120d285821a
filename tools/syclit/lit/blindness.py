"""Once an OpenCL loader has left the hooks out, the device's other files are not started.

Each of their cases would open the device only to give the same error.
"""

from pathlib import Path

from syclit.build import cache
from syclit.errors import CannotRun
from syclit.lit.script import DeviceTest
from syclit.lit.session import Session
from syclit.paths import FOLDERS
from syclit.results.model import Result

_NO_LAYER = "the OpenCL ICD loader did not load our layer"  # From lib/harness/check/counts.c.


def _mark(test: DeviceTest, session: Session) -> Path:
    return session.folder / f"blind-{cache.key_of(test.device.id)}"


def note(test: DeviceTest, session: Session, results: list[Result]) -> None:
    if test.name.split("/")[0] not in FOLDERS:  # A user's test may have chosen its own loader.
        return
    said = (failure.message for r in results if r.status == "error" for failure in r.failures)
    if message := next((each for each in said if _NO_LAYER in each), None):
        with cache.locked(session.journal):
            _mark(test, session).write_text(message[message.index(_NO_LAYER) :])


def check(test: DeviceTest, session: Session) -> None:
    if (mark := _mark(test, session)).exists():
        with cache.locked(session.journal):
            raise CannotRun(f"not started: {mark.read_text()}")
