"""A plain compile of one source to one program, through the build cache.

As a command, it takes the compiler's command line.
"""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from syclit.build import cache, tools
from syclit.build.sycl_compiler import SyclCompiler
from syclit.errors import BuildFailed, explained

# Arguments that make no other output, depend on no working folder, and call no driver's compiler.
_PLAIN = re.compile(
    r"-fsycl|-fsycl-targets=(spir64|nvptx64-nvidia-cuda)|-fsycl-device-code-split(=\w+)?"
    r"|-Xsycl-target-backend=nvptx64-nvidia-cuda|--cuda-gpu-arch=\w+"
    r"|-f(no-)?(sycl-(unnamed-lambda|dead-args-optimization|id-queries-fit-in-int|rdc))"
    r"|-f(no-)?(builtin|fast-math|PIC|preview-breaking-changes)|-ffp-\S+"
    r"|-[DU].+|-O\w?|-g|-std=\S+|-W[\w=+-]+|-pthread|-l\w+|-isystem|-[IL](/.*)?"
)


def _without_output(arguments: Sequence[str]) -> tuple[list[str], str]:
    at = arguments.index("-o")
    return [*arguments[:at], *arguments[at + 2 :]], arguments[at + 1]


def is_plain(arguments: Sequence[str], source: Path) -> bool:
    if arguments[:-1].count("-o") != 1 or str(source) not in arguments:
        return False
    rest, output = _without_output(arguments)
    return not output.startswith(("-", "/dev/")) and all(
        word[:1] == "/"
        if before in ("-isystem", "-I", "-L")
        else word == str(source) or _PLAIN.fullmatch(word)
        for before, word in zip(["", *rest], rest, strict=False)
    )


def prefix() -> str:
    """What goes before such a compile in a RUN line."""
    package = f"PYTHONPATH={Path(__file__).parents[2]}"
    return shlex.join(["env", package, sys.executable, "-P", "-m", "syclit.e2e.cached_compile"])


def _program(compiler: SyclCompiler, arguments: list[str]) -> Path:
    def recipe(folder: Path) -> list[Path]:
        return tools.compile_and_link(folder / "program", [compiler.path, *arguments])

    tool = compiler.fingerprint(tuple(arguments)), tools.library_path()
    return cache.obtain(cache.key_of("cpp", tool, arguments), recipe) / "program"


def main(compiler: str, *arguments: str) -> int:
    rest, output = _without_output(arguments)
    try:
        tools.copy_program(_program(SyclCompiler(Path(compiler)), rest), Path(output))
    except Exception as error:
        print(explained(error), file=sys.stderr)
        return 1 if isinstance(error, BuildFailed) else 127
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
