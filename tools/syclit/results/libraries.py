"""Tells from the libraries that two runs loaded whether they ran different builds."""

import hashlib
import re
from collections.abc import Iterable
from os.path import normpath
from pathlib import Path

from syclit.build import cache
from syclit.paths import cache_dir

# Not our own, and not a compiled kernel.
_LIBRARY = re.compile(r"/lib(?!syclit)([^/]*?)\.so[^/]*$")
_SYSTEM_FOLDER = re.compile(r"(/usr)?/lib(64)?(/[\w-]+-linux-gnu)?/[^/]+")
_RUNTIME_OR_DRIVER = re.compile(
    r"/lib(sycl\.|ur_|pi_|acpp|ze_|cuda|nvidia|pocl|ig[cd]|amd|\w*(opencl|ocl))[^/]*$", re.I
)
_OURS = re.compile(r"/libsyclit[^/]*$")


def moved(own: Iterable[str], other: Iterable[str]) -> str:
    """The top folders of those of `own` that `other` has too, but from somewhere else."""
    owns, others = (
        {path: found[1] for path in map(normpath, each) if (found := _LIBRARY.search(path))}
        for each in (own, other)
    )
    names = set(others.values())
    folders = {Path(path).parent for path in owns.keys() - others.keys() if owns[path] in names}
    return ", ".join(sorted(str(f) for f in folders if folders.isdisjoint(f.parents)))


def build_of(loaded: Iterable[str], own_folder: Path) -> str:
    """A digest of the runtime, the driver, and all else that is not the system's or ours."""
    files = sorted(
        {
            Path(path).resolve()
            for path in loaded
            if (_RUNTIME_OR_DRIVER.search(path) or not _SYSTEM_FOLDER.fullmatch(path))
            and not _OURS.search(path)
            and not any(map(Path(path).is_relative_to, (own_folder, cache_dir())))
        }
    )

    def recipe(folder: Path) -> list[Path]:
        digests = sorted(hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
        (folder / "digest").write_text(cache.key_of(digests)[:16])
        return []

    return (
        cache.obtain(cache.key_of("libraries", cache.identity(files)), recipe) / "digest"
    ).read_text()
