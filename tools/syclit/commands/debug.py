"""`syclit run --gdb`."""

import signal
import subprocess

from lit.LitConfig import LitConfig
from lit.Test import TestSuite
from lit.TestingConfig import TestingConfig

from syclit.build import bundle, tools
from syclit.errors import BuildFailed, CannotRun
from syclit.lit import execution, script
from syclit.lit.session import Session
from syclit.paths import ROOT


def run_under_gdb(session: Session) -> int:
    """Builds the file's first program and starts it, with no supervisor and no deadline."""
    if len(session.files) != 1 or len(session.devices) != 1:
        raise CannotRun("--gdb takes one test file and one device")
    gdb = tools.find("gdb", "--gdb needs it")
    lit_config = LitConfig("lit", [], "note", False, False, [], False, False, False, "lexical", {})
    config = TestingConfig.fromdefaults(lit_config)
    config.session, config.suite_features = session, set()
    suite = TestSuite("syclit", str(ROOT), str(session.folder), config)
    test = script.DeviceTest(suite, config, session.files[0], session.devices[0])
    try:
        request = next((line.build for line in script.parse(test, session) if line.build), None)
        if not request:
            raise CannotRun(f"{test.name} has no RUN line that is just %{{build}}")
        execution.prepare_backend(test, session)
        bundle.build_for_mode(session.builder(test.device), request)
    except (script.Skipped, script.Malformed, BuildFailed) as error:
        raise CannotRun(f"{test.name}: {error}") from None
    start = ["-ex", "set breakpoint pending on", "-ex", "break verdict_vfail", "-ex", "run"]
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
