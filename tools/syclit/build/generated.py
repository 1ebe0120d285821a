"""Kernels that the generator in lib/generator writes (docs/guide/generated-kernels.md)."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

from syclit.build import cache
from syclit.build.request import Request
from syclit.errors import CannotRun
from syclit.paths import cache_dir, name_of
from syclit.settings import Settings


def _generator(settings: Settings) -> Path:
    return settings.build_dir / "bin" / "syclit-kernels"


def ask(settings: Settings, *words: object, text: str = "") -> str:
    """The generator's output. lib/programs/kernels.c lists its commands."""
    command = [str(_generator(settings)), *map(str, words)]
    done = subprocess.run(command, input=text, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        raise CannotRun(done.stderr.strip() or f"{command[0]} ended with {done.returncode}")
    return done.stdout


def with_kernels(request: Request, settings: Settings) -> Request:
    """The build of a file that holds the suite's generated kernels, and then includes the test."""
    if not request.generates:
        return request
    shapes = "all-shapes" if settings.thorough else "shapes"
    name = name_of(request.source)

    def recipe(folder: Path) -> list[Path]:
        kernels = ask(settings, "source", text=ask(settings, shapes))
        (folder / "kernels.c").write_text(f'{kernels}#include "{name}"\n')
        return [_generator(settings)]

    made = cache.obtain(cache.key_of("generated", shapes, name), recipe) / "kernels.c"
    # Device text holds its file's name, so the same kernels must have the same one.
    source = cache_dir() / "generated" / f"{cache.key_of(made.read_text())}.c"
    with cache.locked(source.with_name("lock")):
        if not source.exists():
            shutil.copy(made, source.with_name("new"))
            source.with_name("new").rename(source)
    return replace(request, source=source, flags=(*request.flags, "-iquote."), generates=False)
