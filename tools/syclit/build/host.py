"""A test's host code, as one program for every backend."""

import os
from collections.abc import Callable
from pathlib import Path

from syclit.build import cache, tools
from syclit.build.request import Request
from syclit.build.sycl import Recipe
from syclit.build.sycl_compiler import for_program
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
# What changes or ends the whole process. Each name is made one that nothing defines, so a shared
# worker cannot load a test that uses it.
_OF_THE_PROCESS = """
    setenv putenv unsetenv clearenv setlocale chdir setrlimit sched_setaffinity signal sigaction
    __sysv_signal fork exit atexit dlopen t_process_run t_retire_process t_companion_library
    hooks_present_item_sizes hooks_visit_calls hooks_add_opencl_platforms
""".split()  # noqa: SIM905
_AS_LIBRARY = ("-shared", "-fPIC", *(f"-Wl,--wrap={name}" for name in _OF_THE_PROCESS))


def compiler() -> Path:
    return tools.find(
        os.environ.get("SYCLIT_CC", "cc"), "it compiles the tests and finds their cases"
    )


def _linked(key: str, build_dir: Path, link: Callable[[Path, list[str]], list[Path]]) -> Path:
    ours = build_dir / "lib"

    def recipe(folder: Path) -> list[Path]:
        read = link(folder / "program", [f"-fdebug-prefix-map={ROOT}=.", f"-L{ours}"])
        # Our own libraries are shared ones, which any build folder may supply at run time.
        return [path for path in read if ours not in (path, path.parent)]

    return cache.obtain(key, recipe) / "program"


def _arguments(request: Request) -> list[str]:
    return [name_of(request.source), *request.flags, "-pthread", *LIBRARIES]


def program(request: Request, build_dir: Path) -> Path:
    words = [*FLAGS, *(_AS_LIBRARY if request.is_library else ()), *_arguments(request)]
    key = cache.key_of("host", tools.fingerprint(compiler()), tools.library_path(), words)
    return _linked(
        key, build_dir, lambda to, more: tools.compile_and_link(to, [compiler(), *words, *more])
    )


def sycl_program(request: Request, build_dir: Path, recipe: Recipe) -> Path:
    """A test that is C++ throughout."""
    words = [*for_program(recipe.flags), *_arguments(request)]
    key = cache.key_of(recipe.key("program"), tools.library_path(), words)
    return _linked(key, build_dir, lambda to, more: recipe.compiler.build([*words, *more], to))
