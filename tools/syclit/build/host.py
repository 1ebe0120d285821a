"""A test's host code, as one program for every backend."""

import os
from pathlib import Path

from syclit.build import cache, tools
from syclit.build.request import Request
from syclit.paths import ROOT, name_of

FLAGS = (
    *("-std=c11", "-D_GNU_SOURCE", "-Ilib/include", "-O0", "-g", "-pipe"),
    # Each of these would make a test check something other than what it says.
    "-Werror=implicit-function-declaration",
    "-Werror=incompatible-pointer-types",
    "-Werror=int-conversion",
)
# The CUDA hooks work only if the program itself lists their library, ahead of libc.
LIBRARIES = ("-Wl,--no-as-needed", "-lsyclit", "-lsyclit-hooks", "-Wl,--as-needed", "-lm")


def program(request: Request, build_dir: Path) -> Path:
    compiler = tools.find(os.environ.get("SYCLIT_CC", "cc"), "it compiles the tests")
    arguments = [*FLAGS, name_of(request.source), *request.flags, "-pthread", *LIBRARIES]

    def recipe(folder: Path) -> list[Path]:
        places = [f"-fdebug-prefix-map={ROOT}=.", f"-L{build_dir / 'lib'}"]
        return tools.compile_to(folder / "program", [compiler, *arguments, *places])

    key = cache.key_of("host", tools.fingerprint(compiler), arguments)
    return cache.obtain(key, recipe) / "program"
