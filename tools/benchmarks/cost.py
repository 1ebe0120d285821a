"""What a command costs, with every process that it starts."""

import ctypes
import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from syclit.errors import CannotRun

_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    cpu: float  # Seconds, user and system.
    wall: float
    peak_bytes: int  # Of the largest single process.


def measure(
    command: Sequence[object],
    environment: Mapping[str, str],
    folder: Path,
    statuses: Collection[int] = (0,),
) -> Cost:
    """Raises CannotRun if the command ends with any other status."""
    # A process's usage reaches us only if someone waits for it, so we adopt those left behind.
    ctypes.CDLL(None).prctl(_SET_CHILD_SUBREAPER, 1)
    words = list(map(str, command))
    with tempfile.TemporaryFile() as log:
        started = time.monotonic()
        child = subprocess.Popen(words, env=environment, cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode, wall = os.waitstatus_to_exitcode(status), time.monotonic() - started
        usages = [usage]
        with suppress(ChildProcessError):
            while True:
                usages.append(os.wait3(0)[2])
        if child.returncode not in statuses:
            log.seek(0)
            said = log.read()[-2000:].decode(errors="replace")
            raise CannotRun(f"{shlex.join(words)} ended with status {child.returncode}:\n{said}")
    cpu = sum(each.ru_utime + each.ru_stime for each in usages)
    return Cost(cpu, wall, max(each.ru_maxrss for each in usages) * 1024)
