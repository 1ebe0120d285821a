"""OpenCL's constants by name, from the headers that a reproducer is built with."""

import re
from functools import cache

from syclit.reproduce import ctext

HEADERS = ("<CL/cl.h>", "<CL/cl_ext.h>")
SETTINGS = """#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS"""

# The flags that a call takes, by a pattern for its name. The first that fits decides.
_FLAGS = (
    ("Map", r"CL_MAP_"),
    ("Migrate", r"CL_MIGRATE_MEM_OBJECT_"),
    ("CommandQueue", r"CL_QUEUE_(OUT_OF|PROFILING_ENABLE|ON_DEVICE)"),
    ("DeviceIDs|FromType", r"CL_DEVICE_TYPE_"),
    ("", r"CL_MEM_(READ|WRITE|USE_HOST_PTR|ALLOC_HOST|COPY|HOST_[RWN]|SVM|KERNEL)"),
)


def needs(code: str) -> tuple[str, tuple[str, ...]]:
    """The settings and the headers for this code."""
    version, from_1_1, from_1_2 = SETTINGS.split("\n")
    old = r"clEnqueue(Marker|Barrier|WaitForEvents)\(|clCreateImage\dD|clUnloadCompiler|Address\("
    settings = [version, *[from_1_1] * bool(re.search(old, code))]
    settings += [from_1_2] * bool(
        re.search(r"cl(CreateCommandQueue|CreateSampler|EnqueueTask)\(", code)
    )
    return "\n".join(settings), HEADERS[: 1 + bool(re.search("KHR|INTEL|EXT|_khr|_intel", code))]


@cache
def constants() -> dict[str, int]:
    source = SETTINGS + "".join(f"\n#include {header}" for header in HEADERS)
    text = ctext.preprocessed(source, "-dM")
    found = re.findall(
        r"^#define (CL_\w+) \(?(-?(?:0x[\da-fA-F]+|\d+))(?: << (\d+))?\)?$", text, re.M
    )
    values = {name: int(number, 0) << int(shift or 0) for name, number, shift in found}
    return dict(sorted(values.items(), key=lambda item: (item[0][-4:] in ("_KHR", "_EXT"), item)))


def _named(value: int, pattern: str) -> str | None:
    fitting = (name for name, each in constants().items() if each == value)
    return next((name for name in fitting if re.match(pattern, name)), None)


def enumerator(value: int) -> str:
    """Each name of a query, a property or a command has a number of its own."""
    return (
        0x900 <= value < 0x5000 and _named(value, r"CL_(?!MEM_(KERNEL|SVM)|\w+_(MAX|EXP)$)")
    ) or str(value)


def error(code: int) -> str:
    return (
        (_named(code, r"CL_(?!\w+_(MIN|EXP)$|BUILD_(NONE|ERROR|IN))") or str(code))
        if code
        else "CL_SUCCESS"
    )


def flags(value: int, function: str) -> str:
    family = next(names for calls, names in _FLAGS if re.search(calls, function))
    bits = [1 << shift for shift in range(64) if value >> shift & 1]
    names = [_named(bit, family) for bit in bits]
    return (
        " | ".join(filter(None, names))
        if bits and all(names)
        else f"{value:#x}".replace("0x0", "0")
    )
