"""Finds compilers and runs them."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from syclit.cache import identity, locked
from syclit.errors import BuildFailed, CannotRun
from syclit.paths import ROOT

# These change what a compiler reads or does without showing in its command line.
_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "ICPXCFG", "CCC_OVERRIDE_OPTIONS")


@cache
def llvm_folders() -> list[Path]:
    """Where Debian keeps each LLVM's tools under their plain names, newest first."""
    return sorted(Path("/usr/lib").glob("llvm-[0-9][0-9]/bin"), reverse=True)


@cache
def find(name: str, purpose: str) -> Path:
    folders = [os.environ.get("PATH", ""), *map(str, llvm_folders())]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return Path(found)
    raise CannotRun(f"{name} is not on PATH, and {purpose}; install it, or run tools/quickstart")


@cache
def fingerprint(*files: Path) -> object:
    return identity(file.resolve() for file in files), [os.environ.get(v) for v in _VARIABLES]


def run(command: Sequence[str | Path], text: str | None = None) -> None:
    """Runs a compiler in the project's root, so that it names files alike in every checkout."""
    source = text.encode(errors="surrogateescape") if text is not None else b""
    done = subprocess.run(
        command, cwd=ROOT, input=source, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    output = done.stdout.decode(errors="replace")
    if "No space left on device" in output:
        raise CannotRun(f"the disk is full: {output}")
    if done.returncode != 0:
        raise BuildFailed(f"{output[:100_000]}while running: {shlex.join(map(str, command))}")


def read_dependencies(depfile: Path) -> list[Path]:
    """The files in a Makefile rule, less the compiler's own temporary ones."""
    rule = depfile.read_text(errors="surrogateescape").replace("\\\n", " ").partition(": ")[2]
    depfile.unlink()
    names = re.findall(r"(?:\\ |\S)+", rule)
    files = [ROOT / re.sub(r"\\([ #])|\$(\$)", r"\1\2", name) for name in names]
    return [file for file in files if file.is_file()]


def update_library(build_dir: Path) -> None:
    """Builds libsyclit, unless it is up to date."""
    cmake = find("cmake", "it builds the library")
    try:
        with locked(build_dir / "syclit.lock"):
            if not (build_dir / "cmake_install.cmake").exists():
                run([cmake, "-S", ROOT, "-B", build_dir])
            run([cmake, "--build", build_dir, "--parallel", str(os.cpu_count())])
    except BuildFailed as error:
        raise CannotRun(f"the library does not build:\n{error}") from None
