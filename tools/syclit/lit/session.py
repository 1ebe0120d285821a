"""One run of lit: its settings, its devices and the folder that its workers share."""

import atexit
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from syclit import devices
from syclit.build import bundle, cache, tools
from syclit.build.builder import Builder
from syclit.case_names import without_variant
from syclit.devices import Device
from syclit.errors import CannotRun
from syclit.lit.verdicts import load_expectations
from syclit.paths import cache_dir
from syclit.settings import Settings
from syclit.spec import cases, rules

# Each driver's own disk cache, which would otherwise hide a rebuilt driver.
_DRIVER_CACHES = (
    *("POCL_CACHE_DIR", "CUDA_CACHE_PATH", "MESA_SHADER_CACHE_DIR"),
    *("NEO_CACHE_DIR", "SYCL_CACHE_DIR"),
)

# Lists of paths by which users choose what is under test.
_SEARCH_PATHS = (
    *("LD_LIBRARY_PATH", "LD_PRELOAD", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES"),
    *("OPENCL_LAYERS", "ZE_ENABLE_ALT_DRIVERS"),
)

# Processes take turns on a GPU, and with more than these a run only gets longer.
_GPU_JOBS = 6

# With less than this free, compilers and drivers fail to write, and seldom say so.
_ROOM_MIB = 16

# The only tests to run, by name and device, each with the globs of its cases.
Plan = dict[tuple[str, str], tuple[str, ...]]


def _anchored(entry: str) -> str:
    """Tests run in other folders, where a relative path would quietly find another library."""
    path = Path(entry)
    is_place = entry and (path.is_dir() or ("/" in entry and path.exists()))
    return str(path.absolute()) if is_place and not path.is_absolute() else entry


def check_room() -> None:
    """Raises CannotRun if a disk that a run writes to is full."""
    for folder, variable in ((cache_dir(), "SYCLIT_CACHE_DIR"), (tempfile.gettempdir(), "TMPDIR")):
        if (free := shutil.disk_usage(folder).free) < _ROOM_MIB << 20:
            raise CannotRun(
                f"the disk of {folder} is full: it has {free >> 10} KiB free, and a run needs "
                f"{_ROOM_MIB} MiB; make room, or set {variable}"
            )


def prepare(settings: Settings) -> None:
    """Makes the library ready to use."""
    os.environ.update(settings.extra_environment)  # It may decide which devices there are.
    for name in os.environ.keys() & _SEARCH_PATHS:
        os.environ[name] = ":".join(map(_anchored, os.environ[name].split(":")))
    try:
        (cache_dir() / "runs").mkdir(parents=True, exist_ok=True)
        cache.trim_if_due()
        check_room()
    except OSError as error:
        raise CannotRun(f"cannot use the cache: {error}; set SYCLIT_CACHE_DIR") from None
    if settings.mode == "run-only":
        bundle.check(settings)
    elif settings.rebuild:
        tools.update_library(settings.build_dir)


@dataclass(frozen=True)
class Session:
    params: dict[str, str]
    settings: Settings
    devices: list[Device]
    folder: Path
    files: tuple[Path, ...] = ()  # What `syclit run` was given; stock lit finds its own.
    plan: Plan | None = None  # For those files.
    results_file: Path | None = None  # Where workers add results as they come.
    shares_workers: bool = False

    @staticmethod
    def open(params: Mapping[str, str], files: tuple[Path, ...] = ()) -> "Session":
        settings = Settings.of(params)
        with ThreadPoolExecutor() as pool:
            # Parsed while CMake and the probe run, and so before lit's workers are forked.
            loads = (
                pool.submit(rules.load_rules),
                pool.submit(load_expectations, settings.expectations),
            )
            prepare(settings)
            found = devices.select(settings)
        for load in loads:
            load.result()
        for backend, why in found.absent.items():
            print(f"syclit: {backend} is absent: {why}", file=sys.stderr)
        if settings.mode == "build-only":
            bundle.start(settings)
            cases.keep((), settings.bundle)  # --case looks through the whole suite.
        folder = Path(tempfile.mkdtemp(dir=cache_dir() / "runs"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return Session(dict(params), settings, found.devices, folder, files)

    @property
    def journal(self) -> Path:
        """A pickle for each test that has finished on a device."""
        return self.folder / "journal"

    def with_cases(self, names: Iterable[str]) -> "Session":
        globs = tuple(names)
        cases = tuple(map(without_variant, globs))
        settings = replace(self.settings, cases=cases, cases_with_variants=globs)
        return replace(self, settings=settings, shares_workers=self.shares_workers and not globs)

    def jobs_for(self, device: Device) -> int | None:
        """How many tests may use it at once, if there is a limit."""
        return self.settings.jobs_per_device or (_GPU_JOBS if device.type == "gpu" else None)

    def builder(self, device: Device) -> Builder:
        return Builder(self.settings, device.backend)

    def build_command(self, device: Device) -> list[str]:
        """`%{build}`, less its source. It runs in another folder, so each path is absolute."""
        places = {"bundle": str(self.settings.bundle), "build_dir": str(self.settings.build_dir)}
        params = {**self.params, **places, "sycl_runtime": self.settings.sycl_runtime}
        if "/" in self.settings.sycl_compiler:
            params["sycl_compiler"] = str(Path(self.settings.sycl_compiler).absolute())
        return [
            sys.executable,
            str(Path(tools.__file__).parent),
            json.dumps(params),
            device.backend,
        ]

    def backend_folder(self, device: Device) -> Path:
        """Where the device's stock kernels and bridge are."""
        if self.settings.mode == "full":
            return self.folder / device.backend.replace(":", "-")
        return bundle.folder_for(self.settings, device.backend)

    def selected(self) -> list[Path]:
        """The files that lit has found and that its filters let through."""
        listed = self.folder / "selected"
        names = listed.read_bytes().split(b"\0")[:-1] if listed.exists() else []
        return [Path(os.fsdecode(name)) for name in names]

    def select(self, file: Path) -> None:
        with (self.folder / "selected").open("ab") as listed:
            listed.write(os.fsencode(file) + b"\0")

    def driver_cache(self, device: Device) -> Path:
        ours = f"{cache_dir() / 'built'}/"
        theirs = [p for p in device.libraries if "libsyclit" not in p and not p.startswith(ours)]
        folder = cache_dir() / "drivers" / cache.key_of(cache.identity(map(Path, theirs)))
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        return folder

    def environment(self, device: Device) -> dict[str, str]:
        """The caller's whole environment, and what a test program needs on top."""
        path = [os.environ.get("PATH", os.defpath), *map(str, tools.llvm_folders())]
        return {
            **dict.fromkeys(_DRIVER_CACHES, str(self.driver_cache(device))),
            **os.environ,
            "PATH": os.pathsep.join(path),
            "LD_LIBRARY_PATH": devices.library_path(
                self.settings.build_dir / "lib", device.library_folder
            ),
            "SYCLIT_DEVICE": device.id,
            "SYCLIT_STOCK": str(self.backend_folder(device) / "stock"),
            "SYCLIT_SYCL_BRIDGE": str(self.backend_folder(device) / "bridge.so"),
            "SYCLIT_CASES": ",".join(self.settings.cases_with_variants),
            "SYCLIT_MODES": self.settings.modes,
            "SYCLIT_THOROUGH": "1" if self.settings.thorough else "",
        }
