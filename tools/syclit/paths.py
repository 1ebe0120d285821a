"""Where the suite, the library and the cache are."""

import os
import stat
from pathlib import Path

from syclit.errors import CannotRun

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the suite and its built library inside the package (cmake/wheel.cmake).
INSTALLED = (_PACKAGE / "suite").is_dir()
ROOT = _PACKAGE / "suite" if INSTALLED else _PACKAGE.parents[1]
FOLDERS = ("Basic", "Reduction", "Interop", "SYCL")
SUFFIXES = (".c", ".cpp")
LIB = ROOT / "lib"
DEFAULT_BUILD = ROOT / "build"
DEFAULT_BUNDLE = Path("syclit-bundle") if INSTALLED else DEFAULT_BUILD / "bundle"


def cache_dir() -> Path:
    if chosen := os.environ.get("SYCLIT_CACHE_DIR"):
        return Path(chosen).absolute()
    try:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "syclit"
    except RuntimeError:
        raise CannotRun("there is no home folder for the cache; set SYCLIT_CACHE_DIR") from None


def name_of(file: Path) -> str:
    """A file as compilers and cache keys name it: the same in every checkout."""
    return str(file).removeprefix(f"{ROOT}/")


def test_name(file: Path) -> str:
    """A test as results name it. One outside the suite starts at the current folder if it can."""
    if file.is_relative_to(ROOT) or not file.is_relative_to(Path.cwd()):
        return name_of(file)
    return f"./{file.relative_to(Path.cwd())}"


def test_path(name: str) -> Path:
    return (Path.cwd() if name.startswith("./") else ROOT) / name


def files_above(test: Path, name: str) -> list[Path]:
    """The files of this name beside a test and above it, outermost first.

    The search ends at a suite's root, and stays out of a shared folder such as /tmp, in which
    anyone may have left one.
    """
    found = []
    for folder in test.parents:
        if folder != test.parent and folder.stat().st_mode & stat.S_ISVTX:
            break
        if (folder / name).is_file():
            found.append(folder / name)
        if (folder / "lit.cfg.py").exists():
            break
    return found[::-1]
