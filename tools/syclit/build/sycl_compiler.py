"""The SYCL compiler: which it is, and how it is called."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from syclit.build import tools
from syclit.build.cache import identity
from syclit.build.request import CODE_SPLIT, CUDA_ARCH
from syclit.errors import BuildFailed, CannotRun, SubjectBuildFailed
from syclit.paths import ROOT

_INSTALLED = ROOT / ".venv" / "dpcpp" / "bin" / "icpx"
# With -Ilib, our sycl/kernel.hpp would hide the runtime's header of that name.
_COMMON = ("-std=c++17", "-fPIC", "-shared", "-Ilib/include", "-iquote", "lib", "-O2")
# The host half of a unit is glue, and optimising it would triple the time. At -O0 DPC++ would also
# stop rounding ranges, which it does for its users' programs and so must do for ours.
_QUICK_HOST = ("-Xarch_host", "-O0", "-U__SYCL_DISABLE_PARALLEL_FOR_RANGE_ROUNDING__")
# The parts of a compiler beside its driver, below its prefix. The runtime's libraries are not among
# them: a change there needs no compile.
_PARTS = ("bin/*.cfg", "bin/clang*", "bin/llvm-*", "bin/sycl-post-link", "bin/compiler/*")
_DEVICE_LIBRARIES = ("lib/libsycl-*.bc", "lib/libsycl-*.o", "lib/libacpp-clang.so")
_CUDA_PARTS = ("bin/ptxas", "bin/fatbinary", "nvvm/libdevice/libdevice.10.bc")
# DPC++'s target for each backend that does not take SPIR-V.
TRIPLES = {"cuda": "nvptx64-nvidia-cuda", "hip": "amdgcn-amd-amdhsa", "native_cpu": "native_cpu"}


@dataclass(frozen=True)
class SyclCompiler:
    path: Path
    own_flags: tuple[str, ...] = ()  # The user's, for every compile.
    targets: str = ""  # The user's, in place of the backend's usual one.

    @property
    def prefix(self) -> Path:
        folder = self.path.parent
        return folder.parent.parent if folder.name == "compiler" else folder.parent

    @property
    def is_acpp(self) -> bool:
        return self.path.name.startswith("acpp")

    def flags(self, api: str, split: str, cuda_arch: str, *dpcpp_flags: str) -> tuple[str, ...]:
        # As RUNPATH, so that LD_LIBRARY_PATH can put another build of the runtime in front.
        common = (*_COMMON, "-Wl,--enable-new-dtags", f"-Wl,-rpath,{self.prefix / 'lib'}")
        if self.is_acpp:
            targets = [f"--acpp-targets={self.targets}"] if self.targets else []
            return (*common, *targets, *self.own_flags)
        dpcpp: tuple[str, ...] = (*common, "-fsycl", *_QUICK_HOST, CODE_SPLIT + split)
        if dpcpp_flags:
            # They can change SYCL's inline functions, which the bridge's copies must not replace.
            dpcpp += (*dpcpp_flags, "-Wl,-Bsymbolic-functions")
        return (*dpcpp, *self._target_flags(api, cuda_arch), *self.own_flags)

    def _target_flags(self, api: str, cuda_arch: str) -> list[str]:
        if api in ("", "*"):  # Such a compile launches no kernel.
            return []
        target = self.targets or TRIPLES.get(api)
        if target == TRIPLES["hip"] and not any("--offload-arch" in f for f in self.own_flags):
            raise CannotRun(
                "kernels for sycl:hip are built for one kind of GPU; name it, as in "
                "--sycl-targets amd_gpu_gfx90a"
            )
        flags = [f"-fsycl-targets={target}"] if target else []
        if target == TRIPLES["cuda"]:
            flags += [f"-Xsycl-target-backend={target}", CUDA_ARCH + cuda_arch]
        return flags

    def fingerprint(self, flags: tuple[str, ...]) -> object:
        if any(flag.startswith((CUDA_ARCH, "-fsycl-targets=nvidia")) for flag in flags):
            return _fingerprint(self), _cuda_toolkits(flags)
        return _fingerprint(self)

    def build(self, arguments: Sequence[str | Path], output: Path) -> list[Path]:
        """Compiles and links, and returns the files that it read."""
        named = any(str(word).startswith(("-l", "-L")) for word in arguments)
        run = tools.compile_and_link if named else tools.compile_to
        try:
            return run(output, [self.path, *arguments])
        except BuildFailed as error:
            raise SubjectBuildFailed(str(error)) from None

    def compile(self, flags: tuple[str, ...], source: str, output: Path) -> list[Path]:
        """The same for the text of one translation unit."""
        unit = output.with_suffix(".cpp")
        unit.write_text(source, errors="surrogateescape")
        read = self.build([unit, *flags], output)
        unit.unlink()
        return [file for file in read if file not in (unit, unit.parent)]


def for_program(flags: tuple[str, ...]) -> tuple[str, ...]:
    """The flags for a library, changed to give a program."""
    return tuple(flag for flag in flags if flag != "-shared")


@cache
def _fingerprint(compiler: SyclCompiler) -> object:
    patterns = (*_PARTS, *_DEVICE_LIBRARIES, "etc/AdaptiveCpp/*.json")
    parts = sorted(file for pattern in patterns for file in compiler.prefix.glob(pattern))
    files = tools.fingerprint(compiler.path, *parts)
    # acpp is a script, which takes its host compiler and its targets from these.
    variables = [os.environ.get(f"ACPP_{name}") for name in ("TARGETS", "CPU_CXX", "CLANG")]
    return (files, variables) if compiler.is_acpp else files


def _cuda_toolkits(flags: tuple[str, ...]) -> object:
    """Each toolkit that clang may take its assembler and device library from."""
    on_path = shutil.which("ptxas")
    roots = [*sorted(Path("/usr/local").glob("cuda*")), Path("/usr/lib/cuda")]
    roots += [Path(on_path).resolve().parents[1]] if on_path else []
    roots += [Path(named)] if (named := os.environ.get("CUDA_PATH")) else []
    roots += [Path(flag.partition("=")[2]) for flag in flags if flag.startswith("--cuda-path=")]
    return identity(root / part for root in roots for part in _CUDA_PARTS)


@cache
def choose(named: str) -> SyclCompiler:
    if named and not shutil.which(named):
        raise CannotRun(f"the SYCL compiler '{named}' is not a program; check the path")
    for candidate in [named] if named else ["icpx", "acpp", str(_INSTALLED)]:
        if found := shutil.which(candidate):
            # Follow links to find the prefix, but not one such as clang++ to clang beside it.
            given, real = Path(found), Path(found).resolve()
            beside = real.with_name(given.name)
            return SyclCompiler(beside if beside.exists() else real)
    raise CannotRun(
        "there is no SYCL compiler; put icpx or acpp on PATH, give --sycl-compiler, or let "
        "tools/quickstart install DPC++"
    )
