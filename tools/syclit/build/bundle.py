"""What build-only leaves for run-only: the library, the programs and their device code."""

import hashlib
import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

from syclit.build import cache, companions
from syclit.build.builder import Builder
from syclit.build.request import Request
from syclit.build.tools import copy_program
from syclit.errors import CannotRun
from syclit.paths import name_of
from syclit.settings import Settings

_MARK = "syclit-bundle"


def _carry_libdw(lib: Path) -> None:
    """Copies what takes stacks, less the C and C++ libraries, for a host that lacks it."""
    needed = subprocess.run(
        ["ldd", lib / "libsyclit-stacks.so"], capture_output=True, text=True, check=False
    ).stdout
    (lib / "stacks").mkdir()
    for name, path in re.findall(r"(\S+) => (/.*) \(0x", needed):
        if not re.match(r"lib(c|m|dl|pthread|gcc_s|stdc\+\+|\w+san)\.so", name):
            shutil.copy(path, lib / "stacks" / name)


def start(settings: Settings) -> None:
    """Replaces the bundle with one that holds only the library."""
    bundle = settings.bundle
    if (bundle / _MARK).exists():
        shutil.rmtree(bundle)
    elif any(bundle.glob("*")):
        raise CannotRun(f"{bundle} is not empty and is no bundle; choose another folder")
    for part, pattern in (("lib", "libsyclit*.so"), ("bin", "syclit-*")):
        (bundle / part).mkdir(parents=True)
        for file in (settings.build_dir / part).glob(pattern):
            shutil.copy(file, bundle / part)
    _carry_libdw(bundle / "lib")
    (bundle / _MARK).touch()


def check(settings: Settings) -> None:
    if not (settings.bundle / _MARK).exists():
        raise CannotRun(
            f"there is no bundle at {settings.bundle}; make one in test-mode build-only"
        )


def folder_for(settings: Settings, backend: str) -> Path:
    return settings.bundle / backend.replace(":", "-")


def _stem(builder: Builder, request: Request) -> Path:
    source = hashlib.sha256(request.source.read_bytes()).hexdigest()
    flags = [flag for flag in request.flags if not flag.startswith("-I")]
    how = flags, request.split, request.dpcpp_flags, request.is_library
    key = cache.key_of(name_of(request.source), source, *how)
    return folder_for(builder.settings, builder.backend) / key / "program"


def _unpack(stem: Path, request: Request) -> None:
    if not stem.exists():
        raise CannotRun(f"the bundle lacks this build of {name_of(request.source)}; make it again")
    request.output.parent.mkdir(parents=True, exist_ok=True)
    for file in stem.parent.iterdir():
        to = request.output.with_name(request.output.name + file.suffix)
        if file.suffix in (".sycl", companions.LISTING):  # The first line is a relative path.
            to.write_bytes(bytes(stem.parent) + b"/" + file.read_bytes())
        else:
            copy_program(file, to)


def build_for_mode(builder: Builder, request: Request) -> None:
    """Does what `%{build}` means in the run's test-mode."""
    if builder.settings.mode == "full":
        builder.build(request)
    elif builder.settings.mode == "build-only":
        builder.build(replace(request, output=_stem(builder, request)))
    else:
        _unpack(_stem(builder, request), request)
