"""A test's host code, as one program for every backend."""

import os
from pathlib import Path

from syclit.build import cache, tools
from syclit.build.request import Request
from syclit.paths import ROOT, name_of

# Each of these would make a test check something other than what it says.
STRICT = (
    "-Werror=implicit-function-declaration",
    "-Werror=incompatible-pointer-types",
    "-Werror=int-conversion",
)
FLAGS = ("-std=c11", "-D_GNU_SOURCE", "-Ilib/include", "-O0", "-g", "-pipe", *STRICT)
# The CUDA hooks work only if the program itself lists their library, ahead of libc.
LIBRARIES = ("-Wl,--no-as-needed", "-lsyclit", "-lsyclit-hooks", "-Wl,--as-needed", "-lm")


def compiler() -> Path:
    return tools.find(
        os.environ.get("SYCLIT_CC", "cc"), "it compiles the tests and finds their cases"
    )


def program(request: Request, build_dir: Path) -> Path:
    arguments = [*FLAGS, name_of(request.source), *request.flags, "-pthread", *LIBRARIES]
    ours = build_dir / "lib"

    def recipe(folder: Path) -> list[Path]:
        places = [f"-fdebug-prefix-map={ROOT}=.", f"-L{ours}"]
        read = tools.compile_and_link(folder / "program", [compiler(), *arguments, *places])
        # Our own libraries are shared ones, which any build folder may supply at run time.
        return [path for path in read if ours not in (path, path.parent)]

    key = cache.key_of("host", tools.fingerprint(compiler()), tools.library_path(), arguments)
    return cache.obtain(key, recipe) / "program"
