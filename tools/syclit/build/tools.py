"""Finds compilers and runs them."""

import os
import re
import shlex
import shutil
import signal
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from syclit.build.cache import identity, locked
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


def run(command: Sequence[str | Path], text: str = "", **variables: str) -> None:
    """Runs a compiler in the project's root, so that it names files alike in every checkout."""
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | variables,
        input=text.encode(errors="surrogateescape"),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    output = done.stdout.decode(errors="replace")
    if "No space left on device" in output:
        raise CannotRun(f"the disk is full: {output}")
    if -done.returncode in (signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM):
        raise CannotRun(f"{command[0]} was ended by {signal.Signals(-done.returncode).name}")
    if done.returncode != 0:
        raise BuildFailed(f"{output[:100_000]}while running: {shlex.join(map(str, command))}")


def compile_to(output: Path, command: Sequence[str | Path]) -> list[Path]:
    """Runs a compiler, and returns the files that it read, less its own temporary ones."""
    depfile, headers = output.with_suffix(".d"), output.with_suffix(".headers")
    headers.touch()
    # Each pass of a SYCL compile overwrites the Makefile rule, but adds to clang's list of headers.
    listing = {"CC_PRINT_HEADERS": "1", "CC_PRINT_HEADERS_FILE": str(headers)}
    run([*command, "-o", output, "-MD", "-MF", depfile], **listing)
    rule = os.fsdecode(depfile.read_bytes()).replace("\\\n", " ").partition(": ")[2]
    names = {re.sub(r"\\([ #])|\$(\$)", r"\1\2", n) for n in re.findall(r"(?:\\ |\S)+", rule)}
    names.update(re.sub(r"\\(.)", r"\1", os.fsdecode(headers.read_bytes())).splitlines())
    depfile.unlink()
    headers.unlink()
    return [file for name in names if (file := ROOT / name).is_file()]


def copy_program(source: Path, to: Path) -> None:
    to.unlink(missing_ok=True)
    shutil.copy(source, to)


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
