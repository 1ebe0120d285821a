"""Device code for the drivers: OpenCL C, PTX and SPIR-V."""

import struct
from pathlib import Path

from syclit.backends import BACKENDS
from syclit.build import cache, text, tools
from syclit.errors import CannotRun

# The PTX version that each architecture, up to the one named, needs. Warp shuffles need 6.3.
_PTX_VERSIONS = (
    *((75, 63), (80, 70), (86, 71), (88, 74), (90, 78)),
    *((101, 86), (103, 88), (110, 90), (120, 87), (121, 88)),
)
_OPENCL_C = (
    *("-x", "cl", "-cl-std=CL3.0", "--target=spir64"),
    *("-DHAS_GROUP_ALGORITHMS=1", "-DHAS_SUB_GROUPS=1", "-DHAS_REQUIRED_SUB_GROUPS=1"),
    "-D__opencl_c_work_group_collective_functions=1",  # Clang defines it for SPIR only from 15 on.
)
_SPIRV_FLAGS = (
    *(*_OPENCL_C, "-O2", "-c", "-emit-llvm"),
    # The driver optimises. Clang's passes make instructions, such as freeze, that SPIR-V lacks.
    *("-Xclang", "-disable-llvm-passes"),
)
# A driver need not have these, so a pointer without GLOBAL or LOCAL points to private memory.
_OPTIONAL = ("generic_address_space", "pipes", "device_enqueue")
_NEEDS_FLOAT64 = struct.pack("=II", 2 << 16 | 17, 10)  # OpCapability Float64
_WITHOUT_FP64 = ("-Xclang", "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64")


def ptx_version(arch: str) -> int:
    number = int("".join(filter(str.isdigit, arch)))
    version = next((ptx for newest, ptx in _PTX_VERSIONS if number <= newest), 90)
    return max(version, 80) if arch.endswith("a") else version


def _ptx(source: str, arch: str) -> Path:
    clang = tools.find("clang", "it compiles kernels to PTX")
    flags = [
        *("-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib", "-O2", "-S"),
        # An installed toolkit would change the PTX version.
        *("--cuda-path=/nonexistent", f"--cuda-gpu-arch={arch}"),
        *("-Xclang", "-target-feature", "-Xclang", f"+ptx{ptx_version(arch)}"),
    ]

    def recipe(folder: Path) -> list[Path]:
        tools.run([clang, *flags, "-", "-o", folder / "code"], source)
        return []

    return cache.obtain(cache.key_of(tools.fingerprint(clang), flags, source), recipe) / "code"


def _spirv_tools() -> tuple[Path, Path]:
    """A clang, and the llvm-spirv that reads its bitcode."""
    for folder in tools.llvm_folders():
        translator = Path("/usr/bin") / folder.parent.name.replace("llvm", "llvm-spirv")
        if (folder / "clang").exists() and translator.exists():
            return folder / "clang", translator
    purpose = "it compiles kernels to SPIR-V"
    return tools.find("clang", purpose), tools.find("llvm-spirv", purpose)


def _spirv(source: str) -> Path:
    clang, translator = _spirv_tools()

    def translate(folder: Path, *flags: str) -> bytes:
        tools.run([clang, *_SPIRV_FLAGS, *flags, "-", "-o", folder / "bitcode"], source)
        tools.run(
            [translator, "--spirv-max-version=1.2", folder / "bitcode", "-o", folder / "code"]
        )
        (folder / "bitcode").unlink()
        return (folder / "code").read_bytes()

    def recipe(folder: Path) -> list[Path]:
        module = translate(folder)
        # The driver chooses between the two: see lib/backends/level_zero/kernel.c.
        if _NEEDS_FLOAT64 in module:
            (folder / "code").write_bytes(module + translate(folder, *_WITHOUT_FP64))
        return []

    key = cache.key_of(tools.fingerprint(clang, translator), _SPIRV_FLAGS, source)
    return cache.obtain(key, recipe) / "code"


def opencl_check() -> list[str]:
    """A command that checks the OpenCL C on its input. OpenCL needs no clang, so it may be none."""
    clang = tools.look_for("clang")
    without = "-cl-ext=" + ",".join(f"-__opencl_c_{feature}" for feature in _OPTIONAL)
    return [str(clang), *_OPENCL_C, "-Xclang", without, "-fsyntax-only", "-"] if clang else []


def code(api: str, device_text: str, cuda_arch: str) -> bytes:
    if api not in BACKENDS:
        raise CannotRun(f"there is no way to build kernels for {api}")
    backend = BACKENDS[api]
    source = text.prelude(backend.device_header) + device_text
    if backend.code == "ptx":
        return _ptx(source, cuda_arch).read_bytes()
    if backend.code == "spv":
        return _spirv(source).read_bytes()
    return source.encode(errors="surrogateescape")
