"""Makes the libraries of --sycl-runtime the ones that run, and checks that they did."""

import re
from collections.abc import Sequence
from pathlib import Path

from syclit.build import cache
from syclit.errors import CannotRun

_RUNTIME = re.compile(r"/(libsycl|libacpp-rt)\.so[.\d]*$")
_UNIFIED_RUNTIME = re.compile(r"/libur_(loader|adapter_\w+?)(_v\d)?\.so[.\d]*$")


def is_whole(folder: Path) -> bool:
    return any(_RUNTIME.search(str(file)) for file in folder.glob("lib*"))


def unified_runtime_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("libur_*") if _UNIFIED_RUNTIME.search(str(file)))


def _has_loader(folder: Path) -> bool:
    return any(folder.glob("libur_loader.so*"))


def advice(chosen: Path) -> str:
    """What to add to the reason why the chosen folder gives no device."""
    if _has_loader(chosen) or not unified_runtime_in(chosen):
        return ""
    return f"; an adapter of another revision needs its own libur_loader.so in {chosen} too"


def ahead_of(chosen: Path, compilers: Path) -> Path:
    """The folder to put before the compiler's own libraries.

    libsycl looks for Unified Runtime beside itself before anywhere else. So with no libsycl of its
    own, the chosen folder is joined with the compiler's in a folder of links.
    """
    if is_whole(chosen):
        return chosen
    parts = ("libur_*", "libumf*")
    own = sorted(file for part in parts for file in chosen.glob(part))
    links = {file.name: file for file in (*sorted(compilers.iterdir()), *own)}

    def recipe(entry: Path) -> list[Path]:
        (entry / "lib").mkdir()
        for name, target in links.items():
            (entry / "lib" / name).symlink_to(target)
        return []

    return cache.obtain(cache.key_of("links", list(map(str, links.values()))), recipe) / "lib"


def check(chosen: Path, device_id: str, api: str, loaded: Sequence[str]) -> None:
    """Refuses the compiler's own library where one of the chosen folder's should have run."""
    whole, has_loader = is_whole(chosen), _has_loader(chosen)
    # DPC++ loads every adapter that it finds, and only the device's own does any work.
    used, ran = ("loader", f"adapter_{api}"), False
    own = {file.resolve() for file in chosen.glob("lib*")}
    for path in loaded:
        library, part = Path(path), _UNIFIED_RUNTIME.search(path)
        is_used = bool(part and part[1] in used)
        if library.resolve() in own:
            ran |= is_used
        elif whole and _RUNTIME.search(path):
            raise CannotRun(
                f"{library} was loaded, as {chosen} has no {library.name}; name the compiler that "
                "goes with that runtime by --sycl-compiler"
            )
        elif is_used and ((whole and has_loader) or _has_one_like(chosen, library)):
            raise CannotRun(
                f"{device_id} runs on {library.resolve()}, and not on a {library.name} of "
                f"{chosen}; build Unified Runtime's loader and that adapter there, or neither"
            )
    if not whole and not ran and any(map(_RUNTIME.search, loaded)):
        raise CannotRun(
            f"{device_id} uses no library of {chosen}, which has no libsycl.so, libur_loader.so or "
            f"libur_adapter_{api}.so; choose a device of the adapter that it has"
        )


def _has_one_like(folder: Path, library: Path) -> bool:
    return any(folder.glob(f"{library.name.partition('.')[0]}.so*"))
