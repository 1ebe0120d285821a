"""Where the suite, the library and the cache are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("Basic", "Reduction", "Interop", "SYCL")
LIB = ROOT / "lib"
DEFAULT_BUILD = ROOT / "build"


def cache_dir() -> Path:
    chosen = os.environ.get("SYCLIT_CACHE_DIR")
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(chosen).absolute() if chosen else home / "syclit"


def name_of(file: Path) -> str:
    """A file as results and cache keys name it: the same in every checkout."""
    return str(file).removeprefix(f"{ROOT}/")
