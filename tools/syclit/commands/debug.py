"""`syclit run --gdb`."""

import signal
import subprocess

from lit.LitConfig import LitConfig
from lit.Test import TestSuite
from lit.TestingConfig import TestingConfig

from syclit.build import bundle, tools
from syclit.build.request import Request
from syclit.errors import BuildFailed, CannotRun
from syclit.lit import execution, script
from syclit.lit.session import Session
from syclit.paths import ROOT

# For gdb's own Python. It picks the innermost frame of the program, which holds only the test.
_TO_OWN_FRAME = """\
frame = gdb.newest_frame() if gdb.selected_thread() else None
while frame and (gdb.solib_name(frame.pc()) or not frame.find_sal().symtab):
    frame = frame.older()
if frame:
    frame.select()
    gdb.execute("frame")
"""


def lone_test(session: Session) -> script.DeviceTest:
    """The session's first file on its first device, outside any run of lit."""
    lit_config = LitConfig("lit", [], "note", False, False, [], False, False, False, "lexical", {})
    config = TestingConfig.fromdefaults(lit_config)
    config.session, config.suite_features = session, set()
    suite = TestSuite("syclit", str(ROOT), str(session.folder), config)
    return script.DeviceTest(suite, config, session.files[0], session.devices[0])


def build_of(test: script.DeviceTest, session: Session) -> Request:
    """The file's first program."""
    try:
        request = next((line.build for line in script.parse(test, session) if line.build), None)
    except (script.Skipped, script.Malformed) as error:
        raise CannotRun(f"{test.name}: {error}") from None
    if not request:
        raise CannotRun(f"{test.name} has no RUN line that is just %{{build}}")
    return request


def run_under_gdb(session: Session) -> int:
    """Builds the file's first program and starts it, with no supervisor and no deadline."""
    if len(session.files) != 1 or len(session.devices) != 1:
        raise CannotRun("--gdb takes one test file and one device")
    gdb = tools.find("gdb", "--gdb needs it")
    test = lone_test(session)
    request = build_of(test, session)
    try:
        execution.prepare_backend(test, session)
        bundle.build_for_mode(session.builder(test.device), request)
    except BuildFailed as error:
        raise CannotRun(f"{test.name}: {error}") from None
    orders = ["set breakpoint pending on", "break verdict_vfail", "run"]
    orders.append(f"python exec({_TO_OWN_FRAME!r})")
    start = [word for order in orders for word in ("-ex", order)]
    command = [
        str(gdb),
        "-q",
        "-d",
        str(ROOT),
        *start,
        "--args",
        str(request.output),
        "--in-process",
    ]
    # Ctrl-C is gdb's to handle.
    with subprocess.Popen(command, env=session.environment(test.device)) as debugger:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return debugger.wait()
