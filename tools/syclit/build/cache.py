"""The build cache (docs/reference/cache.md).

An entry is `built/KEY/VARIANT/`. The key covers what is known before a build. The files that the
compiler turned out to read are listed in the variant, which is used only while they are unchanged.
"""

import fcntl
import hashlib
import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from syclit.build import inputs
from syclit.errors import CannotRun
from syclit.paths import cache_dir

INPUTS = "inputs.json"
DEFAULT_LIMIT_MIB = 4096
IN_USE_SECONDS = 3600

# Fills a folder, and returns the files that it read and the folders in which it looked for them.
Recipe = Callable[[Path], Iterable[Path]]


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:24]


def identity(files: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Tells one build of a tool or driver from another, without reading it."""
    found = [(file, file.stat()) for file in files if file.exists()]
    return [(str(file), status.st_size, status.st_mtime_ns) for file, status in found]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _is_current(variant: Path) -> bool:
    try:
        return inputs.are_current((variant / INPUTS).read_bytes())
    except (OSError, ValueError):
        return False


def find(key: str) -> Path | None:
    for variant in (cache_dir() / "built" / key).glob("*"):
        if _is_current(variant):
            os.utime(variant)
            return variant
    return None


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder from which files can be moved into the cache."""
    parent = cache_dir() / "scratch"
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        yield Path(folder)


def store(key: str, folder: Path, described: str) -> Path:
    """Moves a finished folder into the cache, in one step."""
    (folder / INPUTS).write_text(described)
    variant = cache_dir() / "built" / key / os.urandom(8).hex()
    variant.parent.mkdir(parents=True, exist_ok=True)
    return folder.rename(variant)


def obtain(key: str, recipe: Recipe) -> Path:
    """The entry's folder. Of several processes that want it at once, one builds it."""
    if found := find(key):
        return found
    with locked(cache_dir() / "locks" / key[:3]), scratch() as work:
        if found := find(key):
            return found
        (folder := work / "entry").mkdir()
        started = time.time_ns()
        return store(key, folder, inputs.describe(recipe(folder), started))


def _limit_bytes() -> int:
    text = os.environ.get("SYCLIT_CACHE_MIB") or str(DEFAULT_LIMIT_MIB)
    if not text.isdecimal():
        raise CannotRun(f"SYCLIT_CACHE_MIB is '{text}', not a whole number of MiB")
    return int(text) << 20


def _bytes_in(folder: Path) -> float:
    files = [file.lstat() for file in folder.rglob("*")]
    return sum(status.st_size / status.st_nlink for status in files)


def trim(now: float) -> None:
    """Removes what killed runs left, then the least recently used entries past the size limit."""
    root = cache_dir()
    for folder in [*root.glob("scratch/*"), *root.glob("runs/*")]:
        if now - folder.stat().st_mtime > 24 * IN_USE_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)
    entries = [*root.glob("built/*/*"), *root.glob("drivers/*")]
    room = float(_limit_bytes())
    for used, entry in sorted(((entry.stat().st_mtime, entry) for entry in entries), reverse=True):
        room -= _bytes_in(entry)
        if room < 0 and now - used > IN_USE_SECONDS:
            with scratch() as bin_:  # Gone at once, so that no one finds half of it.
                entry.rename(bin_ / "entry")


def trim_if_due() -> None:
    mark = cache_dir() / "trimmed"
    _limit_bytes()
    if not mark.exists() or time.time() - mark.stat().st_mtime > IN_USE_SECONDS:
        mark.touch()
        try:
            trim(time.time())
        except FileNotFoundError:  # Another run is changing the cache, so try again next time.
            mark.unlink(missing_ok=True)
