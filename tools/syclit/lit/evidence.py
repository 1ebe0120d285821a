"""What a run really tested, as its result file and its rerun commands record it."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from syclit.build import sycl_compiler
from syclit.case_names import is_outside_cases
from syclit.devices import Device
from syclit.lit.session import Session
from syclit.paths import name_of
from syclit.results.model import Result, Setup

# The variables that choose or configure a runtime, a driver or the harness.
_CHOOSES = re.compile(
    r"LD_LIBRARY_PATH|LD_PRELOAD|SYCLIT_(?!CACHE_|TRACE)\w+|CUDA_(?!HOME|PATH|ROOT|VERSION)\w+"
    r"|(OCL|OPENCL|CL_CONFIG|POCL|RUSTICL|LP|OCLGRIND|SYCL|ONEAPI_DEVICE|UR|ZES?|ACPP|IGC)_\w+|NEO\w+"
)
_SECRET = re.compile("TOKEN|SECRET|PASSW|CREDENTIAL|_KEY$")
# These say what to run and how often, or where the suite's own build is.
_NOT_SETUP = (
    *("devices", "sycl_devices", "cases", "repeat", "reruns", "jobs_per_device", "shared_workers"),
    *("dpcpp_compiler", "sycl_compiler", "sycl_runtime", "bundle", "rebuild", "driver_version"),
)


def chooses(variable: str) -> bool:
    return bool(_CHOOSES.fullmatch(variable)) and not _SECRET.search(variable)


def setup_of(session: Session, devices: Iterable[Device]) -> Setup:
    """With absolute paths, so that it means the same in any folder."""
    settings = session.settings
    parameters = {k: v for k, v in session.params.items() if k not in _NOT_SETUP}
    if "build_dir" in parameters:
        parameters["build_dir"] = str(settings.build_dir)
    if settings.expectations:
        parameters["expectations"] = ";".join(str(Path(f).resolve()) for f in settings.expectations)
    if settings.mode != "full":
        parameters["bundle"] = str(settings.bundle)
    if any(device.through_sycl for device in devices):
        if settings.mode == "full":
            parameters["sycl_compiler"] = str(sycl_compiler.choose(settings.sycl_compiler).path)
        if settings.sycl_runtime:
            parameters["sycl_runtime"] = settings.sycl_runtime
    return Setup(parameters, {k: v for k, v in sorted(os.environ.items()) if chooses(k) and v})


def options_for(parameters: dict[str, str]) -> list[str]:
    """The parameters as the words of `syclit run`."""
    words = []
    for name, value in parameters.items():
        is_option = name in ("sycl_compiler", "sycl_runtime")
        words += [f"--{name.replace('_', '-')}", value] if is_option else [f"-D{name}={value}"]
    return words


def rerun_command(session: Session, source: Path, device: Device, result: Result) -> str:
    """In any shell, it runs on the same driver or refuses to run."""
    here, program = Path.cwd(), Path(sys.executable).with_name("syclit")

    def shown(path: Path) -> str:
        return str(path.relative_to(here) if path.is_relative_to(here) else path)

    setup = setup_of(session, [device])
    setup.parameters.pop("expectations", None)
    words = [shown(program)] if program.exists() else [sys.executable, "-m", "syclit"]
    words = ["syclit"] if shutil.which("syclit") == str(program) else words
    if setup.environment:
        words = ["env", *(f"{name}={value}" for name, value in setup.environment.items()), *words]
    # A test of the suite goes by its name anywhere, unless that also names a file here.
    test = shown(source) if Path(name_of(source)).exists() else name_of(source)
    words += ["run", test, "--device", device.id, "--no-expectations"]
    if version := device.versions.get("driver", "").strip():
        words.append(f"--driver-version={version}")
    if result.company or is_outside_cases(result.case):
        globs = ",".join(session.settings.cases_with_variants)
        words += [f"--case={globs}"] if globs else []
    else:
        words += ["--case", result.case]
    return shlex.join([*words, *options_for(setup.parameters)])
