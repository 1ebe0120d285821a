"""A SYCL device as DPC++'s suite knows it: by a selector, and by features that sycl-ls gives."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from syclit.build.sycl_compiler import TRIPLES, SyclCompiler
from syclit.device_ids import index_of
from syclit.devices import Device
from syclit.errors import CannotRun

SELECTOR = "ONEAPI_DEVICE_SELECTOR"
_LISTING_SECONDS = 120
_TARGET_NAMES = {"cuda": "nvidia", "hip": "amd", "native_cpu": "native_cpu"}  # In features.
_FAMILIES = {"icl": "gen11", "tgl": "gen12", "acm": "dg2", "dg2": "dg2"}
_TOOLS = ("sycl-ls", "llvm-spirv", "llvm-link", "opencl-aot", "ocloc")
_LIBRARIES = {
    "libOpenCL.so": "opencl_icd",
    "libsycl-preview.so": "preview-breaking-changes-supported",
}


@dataclass(frozen=True)
class Target:
    device: Device
    compiler: SyclCompiler
    environment: dict[str, str]  # With no selector in it.
    selector: str
    facts: dict[str, str]  # The device's lines of `sycl-ls --verbose`.

    @staticmethod
    def of(device: Device, compiler: SyclCompiler, environment: Mapping[str, str]) -> "Target":
        tools = [compiler.prefix / "bin", compiler.prefix / "bin" / "compiler"]
        ours = {
            **environment,
            "PATH": os.pathsep.join([*map(str, tools), environment["PATH"]]),
            "LD_LIBRARY_PATH": f"{environment['LD_LIBRARY_PATH']}:{compiler.prefix / 'lib'}",
        }
        index = int(index_of(device.id))
        listed = _listing(device.api, tuple(ours.items()))
        if index >= len(listed) or listed[index].get("Name") != device.name:
            raise CannotRun(f"sycl-ls does not list {device.id} ({device.name})")
        facts = listed[index]
        # Our ids count within the caller's selector, which each run line is about to replace.
        if ours.pop(SELECTOR, None):
            index = _listing(device.api, tuple(ours.items())).index(facts)
        return Target(device, compiler, ours, f"{device.api}:{index}", facts)

    @property
    def triple(self) -> str:
        return TRIPLES.get(self.device.api, "spir64")

    @property
    def architecture(self) -> str:
        return self.facts.get("Architecture", "unknown")

    @property
    def intel_driver(self) -> int | None:
        """The build number that REQUIRES-INTEL-DRIVER is about."""
        found = re.match(r"\d\d?\.\d\d?\.(\d{5})", self.facts.get("Driver", ""))
        return int(found[1]) if found and "Intel" in self.facts.get("Vendor", "") else None

    def features(self) -> set[str]:
        device, libraries = self.device, self.compiler.prefix / "lib"
        target = _TARGET_NAMES.get(device.api, "spir")
        family = _FAMILIES.get(self.architecture.removeprefix("intel_gpu_")[:3])
        return {
            *device.features,
            *("build-mode", "run-mode", "build-and-run-mode"),
            *(f"target-{target}", f"any-target-is-{target}"),
            *(f"any-device-is-{device.type}", f"any-device-is-{device.api}"),
            f"arch-{self.architecture}",
            *([f"gpu-intel-{family}"] if family else []),
            *(["opencl-cpu-rt"] if (device.api, device.type) == ("opencl", "cpu") else []),
            *(f"aspect-{aspect}" for aspect in self.facts.get("Aspects", "").split()),
            *(f"sg-{size}" for size in self.facts.get("info::device::sub_group_sizes", "").split()),
            *(tool for tool in _TOOLS if shutil.which(tool, path=self.environment["PATH"])),
            *(feature for name, feature in _LIBRARIES.items() if (libraries / name).exists()),
        }


@cache
def _listing(api: str, environment: tuple[tuple[str, str], ...]) -> list[dict[str, str]]:
    """The facts of each device of one backend."""
    try:
        text = subprocess.run(
            ["sycl-ls", "--verbose"],
            env=dict(environment),
            capture_output=True,
            check=True,
            errors="replace",
            timeout=_LISTING_SECONDS,
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise CannotRun(f"a .cpp test needs sycl-ls, beside the compiler: {error}") from None
    # A line for each device comes first, and then, in the same order, a block for each.
    backends = re.findall(r"^\[(?:ext_oneapi_)?(\w+):", text, re.MULTILINE)
    blocks = re.split(r"^ +Type +:", text, flags=re.MULTILINE)[1:]
    return [
        dict(re.findall(r"^ {8}(\S+) *: +(.*?) *$", block, re.MULTILINE))
        for backend, block in zip(backends, blocks, strict=False)
        if backend == api
    ]
