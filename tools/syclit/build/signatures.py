"""What compilers that are not under test say of a device text.

The host's compiler gives each kernel's signature, against which the harness checks launches. What
it or clang finds wrong matters only once the subject has refused the text too: a test for one
backend may use that backend's own language.
"""

import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from syclit.backends import BACKENDS
from syclit.build import cache, device, host, text, tools
from syclit.device_ids import is_sycl
from syclit.errors import BuildFailed

SUFFIX = ".kernels"

# The kernel language's macros, and the feature that each stands for.
_FEATURES = {
    "HAS_FP64": "aspect-fp64",
    "HAS_ATOMIC64": "aspect-atomic64",
    "HAS_GROUP_ALGORITHMS": "group-algorithms",
    "HAS_SUB_GROUPS": "sub-groups",
    "HAS_REQUIRED_SUB_GROUPS": "required-sub-group-sizes",
}
_FLAGS = ("-x", "c", "-std=gnu11", "-Ulinux", "-Uunix", "-O0", "-pipe")
_STRICT = (*host.STRICT, "-Werror=implicit-int")
_LENIENT = ("-w", *(flag.replace("-Werror=", "-Wno-") for flag in _STRICT))
_COMPLAINT_LINES = 20


@dataclass(frozen=True)
class Reading:
    """As docs/internals/protocol.md describes PROGRAM.kernels."""

    content: bytes

    @property
    def complaint(self) -> str:
        return self.content.partition(b"\0")[2].decode(errors="replace")


def _print(source: str, folder: Path, flags: tuple[str, ...], without: str = "") -> list[str]:
    """One entry for each kernel: its line, and a line for each parameter."""
    macros = [f"-D{macro}={int(macro != without)}" for macro in _FEATURES]
    program = folder / "print"
    tools.run([host.compiler(), *_FLAGS, *flags, *macros, "-", "-o", program], source)
    printed = subprocess.run([program], capture_output=True, text=True, errors="replace").stdout
    program.unlink()
    return f"\n{printed}".replace("__attribute__(()) ", "LOCAL ").rstrip().split("\nkernel ")[1:]


def _table(source: str, folder: Path, flags: tuple[str, ...]) -> str:
    needs: dict[str, list[str]] = {entry: [] for entry in _print(source, folder, flags)}
    for macro, feature in _FEATURES.items():
        if macro in source:
            with suppress(BuildFailed):  # Every case of the file may require the feature.
                for entry in needs.keys() - _print(source, folder, _LENIENT, without=macro):
                    needs[entry].append(f"\nneeds {feature}")
    return "".join(f"kernel {entry}{''.join(lines)}\n" for entry, lines in needs.items())


def _errors(failure: BuildFailed) -> str:
    """The compiler's errors, less its notes on our macros."""
    lines = [line for line in str(failure).splitlines() if "error:" in line]
    return "\n".join(lines[:_COMPLAINT_LINES]) or str(failure)


def read(backend: str, device_text: str) -> Reading:
    language = "#define SYCL_LANGUAGE_VERSION 202012\n" if is_sycl(backend) else ""
    source = language + text.prelude("device/host.h") + device_text
    # Only an OpenCL driver gets text that no compiler for devices has seen.
    check = device.opencl_check() if backend == "opencl" else []
    opencl_source = text.prelude(BACKENDS[backend].device_header) + device_text if check else ""

    def recipe(folder: Path) -> list[Path]:
        table = complaint = ""
        try:
            table = _table(source, folder, _STRICT)
        except BuildFailed as failure:
            complaint = _errors(failure)
            with suppress(BuildFailed):
                table = _table(source, folder, _LENIENT)
        if check:  # It knows address spaces and the built-in functions, so its word counts.
            try:
                tools.run(check, opencl_source)
                complaint = ""
            except BuildFailed as failure:
                complaint = _errors(failure)
        (folder / "reading").write_bytes(f"{table}\0{complaint}".encode())
        return []

    compilers = tools.fingerprint(host.compiler(), *map(Path, check[:1]))
    key = cache.key_of("signatures", compilers, _FLAGS, _STRICT, check, source, opencl_source)
    return Reading((cache.obtain(key, recipe) / "reading").read_bytes())
