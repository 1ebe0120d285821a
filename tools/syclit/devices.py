"""Finds devices, and picks them by selector."""

import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from syclit import records, runtime_folder
from syclit.build import sycl_compiler
from syclit.build.builder import Builder
from syclit.build.bundle import folder_for
from syclit.build.cache import scratch
from syclit.device_ids import DRIVERS, Selector, api_of, backend_of, is_sycl
from syclit.errors import BuildFailed, CannotRun
from syclit.results import model
from syclit.settings import Settings

# The features that are no capability of a device.
NAMED_FEATURES = (*DRIVERS, "sycl", "direct", "cpu", "gpu", "accelerator", "dpcpp", "pocl", "linux")
_PROBE_SECONDS = 120
# These are meant for the tests, and the probe loads the hooks too.
_FOR_THE_HOOKS = ("SYCLIT_FAULT", "SYCLIT_FAULT_LOG", "SYCLIT_JOURNAL", "SYCLIT_LEDGER")


@dataclass(frozen=True)
class Device:
    id: str
    type: str = ""
    platform: str = ""
    name: str = ""
    versions: dict[str, str] = field(default_factory=dict)
    capabilities: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    library_folder: str = ""  # What must lead LD_LIBRARY_PATH for the id to name this device.
    unseen: str = ""  # Why the hooks cannot see its driver.

    @property
    def backend(self) -> str:
        return backend_of(self.id)

    @property
    def api(self) -> str:
        return api_of(self.backend)

    @property
    def through_sycl(self) -> bool:
        return is_sycl(self.id)

    @property
    def features(self) -> set[str]:
        """As lit knows them."""
        path = "sycl" if self.through_sycl else "direct"
        runtimes = self.versions.keys() - {"platform", "driver"}
        pocl = "pocl" if self.platform == "Portable Computing Language" else ""
        return {"linux", self.api, path, pocl, self.type, *runtimes, *self.capabilities} - {""}

    def described(self) -> model.Device:
        libraries = list(self.libraries)
        return model.Device(self.id, self.platform, self.name, self.versions, libraries, self.type)

    def is_picked_by(self, selector: Selector) -> bool:
        return selector.picks(self.id, self.type)


class Broken(CannotRun):
    """A backend is there, and crashed or hung while it listed its devices."""


@dataclass
class Survey:
    devices: list[Device] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)  # Why, by backend.
    broken: list[str] = field(default_factory=list)  # Those of them that are there all the same.

    def describe(self) -> str:
        found = [f"\n  {device.id} ({device.type}): {device.name}" for device in self.devices]
        return "".join(
            [*found, *(f"\n  {name} is absent: {why}" for name, why in self.absent.items())]
        )


def bridge_for(settings: Settings, backend: str) -> Path:
    if settings.mode != "run-only":
        return Builder(settings, backend).bridge()
    # Any bridge can list the devices of every backend.
    own = folder_for(settings, backend) / "bridge.so"
    for bridge in [own, *sorted(settings.bundle.glob("sycl-*/bridge.so"))]:
        if bridge.exists():
            return bridge
    raise CannotRun("the bundle was built for no SYCL backend")


def library_path(*folders: object) -> str:
    """LD_LIBRARY_PATH, with these ahead of the caller's own."""
    return os.pathsep.join(filter(None, [*map(str, folders), os.environ.get("LD_LIBRARY_PATH")]))


def _run_probe(settings: Settings, backend: str, hint: str, folder: str) -> bytes:
    environment = {
        **os.environ,
        "LD_LIBRARY_PATH": library_path(settings.build_dir / "lib", folder),
    }
    for name in _FOR_THE_HOOKS:
        environment.pop(name, None)
    if backend == "sycl":
        environment["SYCLIT_SYCL_BRIDGE"] = str(bridge_for(settings, hint))
    command = [str(settings.build_dir / "bin" / "syclit-probe"), backend]
    try:
        # PoCL lists no device if it cannot make its cache, which by default is in the home folder.
        with scratch() as work:
            environment.setdefault("POCL_CACHE_DIR", str(work))
            done = subprocess.run(
                command, env=environment, capture_output=True, timeout=_PROBE_SECONDS
            )
    except subprocess.TimeoutExpired:
        raise Broken(f"listing its devices took over {_PROBE_SECONDS} s") from None
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace").strip()
        raise Broken(f"listing its devices ended with status {done.returncode}: {said}")
    return done.stdout


@cache
def possible_features(settings: Settings) -> frozenset[str]:
    """All that some device may have."""
    (listed,) = records.parse(_run_probe(settings, "--features", "", ""), "features")
    return frozenset((*NAMED_FEATURES, *listed.get("feature", ())))


def _runtime_path(settings: Settings) -> str:
    """The user's runtime may be libsycl alone, so the compiler's libraries come after it."""
    chosen = Path(settings.sycl_runtime)
    if settings.mode == "run-only":
        if not runtime_folder.is_whole(chosen):
            raise CannotRun(f"{chosen} has no libsycl.so, and run-only has no compiler to lend one")
        return settings.sycl_runtime
    own = sycl_compiler.choose(settings.sycl_compiler).prefix / "lib"
    return f"{runtime_folder.ahead_of(chosen, own)}{os.pathsep}{own}"


def check_runtime(settings: Settings, device_id: str, loaded: Sequence[str]) -> None:
    if settings.sycl_runtime and is_sycl(device_id):
        api = api_of(backend_of(device_id))
        runtime_folder.check(Path(settings.sycl_runtime), device_id, api, loaded)


def _probe(settings: Settings, backend: str, hint: str = "", folder: str = "") -> Survey:
    chosen = settings.sycl_runtime if backend == "sycl" else ""
    try:
        folder = _runtime_path(settings) if chosen else folder
        output = _run_probe(settings, backend, hint, folder)
    except BuildFailed as error:
        # SYCL's headers may be what a pull request broke, so this must not pass for an absence.
        raise CannotRun(f"the SYCL bridge does not build:\n{error}") from None
    except CannotRun as error:
        return Survey([], {backend: str(error)}, [backend] if isinstance(error, Broken) else [])
    loaded = tuple(records.libraries(output))
    devices = [
        Device(
            **{key: record.one(key).strip() for key in ("id", "type", "platform", "name")},
            versions=record.group("version"),
            capabilities=tuple(record.get("feature", ())),
            libraries=loaded,
            library_folder=folder,
            unseen=record.one("unseen"),
        )
        for record in records.parse(output, "device")
    ]
    absences = records.parse(output, "absent")
    return Survey(devices, {record.one("backend"): record.one("reason") for record in absences})


def beneath(settings: Settings, device: Device) -> Device | None:
    """A SYCL device as its driver lists it, through the very loader that the runtime uses."""
    loaders = [path for path in device.libraries if re.search(r"/lib(OpenCL|ze_loader)\.so", path)]
    wanted = "/libOpenCL" if device.api == "opencl" else "/libze_loader"
    folder = next((str(Path(path).parent) for path in loaders if wanted in path), "")
    listed = _probe(settings, device.api, folder=folder).devices if device.api in DRIVERS else []
    same_name = [each for each in listed if each.name == device.name]
    # Among identical devices, the two lists have the same order.
    same_place = [each for each in same_name if f"sycl:{each.id}" == device.id]
    return next(iter(same_place or same_name), None)


def _selectors(settings: Settings) -> list[Selector]:
    return [Selector.parse(text) for text in settings.selectors or ("*",)]


def survey(settings: Settings) -> Survey:
    """Probes the backends that the selectors name."""
    selectors = _selectors(settings)
    backends = dict.fromkeys(probe for selector in selectors for probe in selector.probes)
    # List with the bridge that the run needs anyway.
    hint = next((s.backend for s in selectors if is_sycl(s.backend)), "sycl:*")
    with ThreadPoolExecutor() as pool:
        parts = list(pool.map(lambda backend: _probe(settings, backend, hint), backends))
    absent = {name: why for part in parts for name, why in part.absent.items()}
    if "sycl" in absent and settings.sycl_runtime:
        absent["sycl"] += runtime_folder.advice(Path(settings.sycl_runtime))
    broken = [name for part in parts for name in part.broken]
    return Survey([device for part in parts for device in part.devices], absent, broken)


def select(settings: Settings) -> Survey:
    selectors = _selectors(settings)
    if settings.mode == "build-only":
        if any("*" in selector.backend for selector in selectors):
            raise CannotRun("build-only needs to be told the backends, as in --device cuda:gpu")
        return Survey([Device(f"{name}:*") for name in dict.fromkeys(s.backend for s in selectors)])
    found = survey(settings)
    for selector in selectors:
        if not any(device.is_picked_by(selector) for device in found.devices):
            raise CannotRun(f"no device matches '{selector.text}'. Found:{found.describe()}")
    for backend in found.broken:
        raise CannotRun(
            f"{backend} is broken: {found.absent[backend]}. To test the other backends, name them "
            "with --device"
        )
    picked = [d for d in found.devices if any(map(d.is_picked_by, selectors))]
    named = settings.sycl_runtime or settings.sycl_compiler
    if named and not settings.selectors and not any(device.through_sycl for device in picked):
        raise CannotRun(f"{named} gives no SYCL device. Found:{found.describe()}")
    for device in picked:
        if device.unseen:
            raise CannotRun(f"no leak can be seen on {device.id}: {device.unseen}")
        check_runtime(settings, device.id, device.libraries)
        if (has := device.versions.get("driver", "").strip()) != (settings.driver_version or has):
            raise CannotRun(
                f"{device.id} has the driver {has} ({device.platform}), and not "
                f"{settings.driver_version}; choose the driver as the first run did, or leave out "
                "--driver-version"
            )
    return Survey(picked, found.absent)
