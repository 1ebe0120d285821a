"""Has PoCL build a run's programs in one process.

Two thirds of a process's first build on PoCL is the loading of its built-in functions. A test that
finds its program in PoCL's disk cache is spared that. No verdict depends on this step.
"""

import subprocess
from contextlib import suppress
from pathlib import Path

from syclit.backends import BACKENDS
from syclit.build import cache, text
from syclit.build import device as device_code
from syclit.devices import Device
from syclit.errors import BuildFailed
from syclit.lit.session import Session

_LEAST_FILES = 4  # Fewer do not pay for the stock kernels that they leave unused.
_SECONDS = 60


def _programs(sources: list[Path], marks: Path) -> dict[Path, bytes]:
    """The OpenCL C that has not been offered to this driver, by the file that will say it has."""
    programs, prelude = {}, text.prelude(BACKENDS["opencl"].device_header)
    for source in sources:
        with suppress(BuildFailed):
            if found := text.of_test(source):
                programs[marks / cache.key_of(prelude, found)] = found
    return {
        mark: device_code.code("opencl", found, "")
        for mark, found in programs.items()
        if not mark.exists()
    }


def for_run(session: Session, device: Device) -> None:
    if not {"pocl", "direct"} <= device.features:
        return
    environment, folder = session.environment(device), session.driver_cache(device)
    if environment["POCL_CACHE_DIR"] != str(folder) or "POCL_KERNEL_CACHE" in environment:
        return  # The user manages PoCL's cache.
    marks = folder / "precompiled"
    own = _programs(session.selected(), marks)
    if len(own) < _LEAST_FILES:
        return
    marks.mkdir(exist_ok=True)
    with cache.scratch() as work, suppress(subprocess.TimeoutExpired):
        command = [str(session.settings.build_dir / "bin" / "syclit-precompile"), device.id]
        for mark, code in (_programs(text.stock_sources(), marks) | own).items():
            (work / f"{mark.name}.cl").write_bytes(code)
            command.append(str(work / mark.name))
            mark.touch()
        subprocess.run(command, env=environment, capture_output=True, timeout=_SECONDS)
