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

_HEADER_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
# These change what a compiler reads or does without showing in its command line.
_VARIABLES = (*_HEADER_PATHS, "ICPXCFG", "CCC_OVERRIDE_OPTIONS")


@cache
def llvm_folders() -> list[Path]:
    """Where Debian keeps each LLVM's tools under their plain names, newest first."""
    return sorted(Path("/usr/lib").glob("llvm-[0-9][0-9]/bin"), reverse=True)


@cache
def look_for(name: str) -> Path | None:
    folders = [os.environ.get("PATH", ""), *map(str, llvm_folders())]
    found = shutil.which(name, path=os.pathsep.join(folders))
    return Path(found) if found else None


def find(name: str, purpose: str) -> Path:
    if found := look_for(name):
        return found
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


def _searched(
    command: Sequence[str | Path], options: Sequence[str], variables: Sequence[str]
) -> list[Path]:
    """The folders that these options and variables name, whether they exist or not."""
    words = [part for word in map(str, command) for part in _passed_on(word)]
    names = [
        word.removeprefix(option) or after
        for word, after in zip(words, [*words[1:], ""], strict=True)
        for option in options
        if word.startswith(option)
    ]
    names += [name for each in variables for name in os.environ.get(each, "").split(os.pathsep)]
    return [ROOT / name for name in names if name]


def _unescaped(name: str) -> str:
    return re.sub(r"\\([ #])|\$(\$)", r"\1\2", name)


def _passed_on(word: str) -> list[str]:
    return word.split(",")[1:] if word.startswith(("-Wl,", "-Wp,")) else [word]


def prerequisites(make_rule: bytes) -> set[str]:
    rule = os.fsdecode(make_rule).replace("\\\n", " ").partition(": ")[2]
    return set(map(_unescaped, re.findall(r"(?:\\ |\S)+", rule)))


def compile_to(output: Path, command: Sequence[str | Path]) -> list[Path]:
    """Runs a compiler. Returns the files that it read, less temporary ones, and where it looked."""
    depfile, headers = output.with_suffix(".d"), output.with_suffix(".headers")
    headers.touch()
    # Each pass of a SYCL compile overwrites the Makefile rule, but adds to clang's list of headers.
    listing = {"CC_PRINT_HEADERS": "1", "CC_PRINT_HEADERS_FILE": str(headers)}
    run([*command, "-o", output, "-MD", "-MF", depfile], **listing)
    names = prerequisites(depfile.read_bytes())
    names.update(re.sub(r"\\(.)", r"\1", os.fsdecode(headers.read_bytes())).splitlines())
    depfile.unlink()
    headers.unlink()
    read = [file for name in names if (file := ROOT / name).is_file()]
    options = ("-I", "-iquote", "-isystem", "-idirafter")
    return [*read, *_searched(command, options, _HEADER_PATHS), Path("/usr/local/include")]


def compile_and_link(output: Path, command: Sequence[str | Path]) -> list[Path]:
    """As `compile_to`, with the libraries too. The key must hold `library_path()`."""
    listed = output.with_suffix(".linked")
    read = compile_to(output, [*command, "-Xlinker", f"--dependency-file={listed}"])
    # The linker ends its list with an empty rule for each file.
    names = re.findall(r"^(.+):$", os.fsdecode(listed.read_bytes()), re.MULTILINE)
    listed.unlink()
    # GNU ld writes a name as it is, and lld with a Makefile's escapes.
    files = (ROOT / spelling for name in names for spelling in (name, _unescaped(name)))
    return [*read, *filter(Path.is_file, files), *_searched(command, ["-L"], ["LIBRARY_PATH"])]


def library_path() -> str:
    return os.environ.get("LIBRARY_PATH", "")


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
    except OSError as error:
        raise CannotRun(
            f"cannot build the library in {build_dir}: {error.strerror}; name a folder that you "
            "may write to with -Dbuild_dir=FOLDER, or use it as it is with -Drebuild=no"
        ) from None
