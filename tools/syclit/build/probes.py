"""Which parts of core SYCL an implementation has yet to provide.

Each file of lib/sycl/probes uses one part. It is missing if that file does not compile, or if the
file's `ask()` ends with the implementation saying so. Any other failure is left for the tests.
"""

import os
import re
import subprocess
from collections.abc import Sequence
from functools import cache as once
from pathlib import Path

from syclit.build import cache
from syclit.build.sycl import include_line, isolated
from syclit.build.sycl_compiler import SyclCompiler, for_program
from syclit.errors import BuildFailed
from syclit.paths import LIB

FOLDER = LIB / "sycl" / "probes"
_ADMISSION = re.compile(rb"unimplemented|not (yet )?(implemented|supported)", re.IGNORECASE)
# The answer is cached for the compiler, so no driver may take part in it.
_NO_DRIVERS = {"ONEAPI_DEVICE_SELECTOR": "!*:*", "ACPP_VISIBILITY_MASK": "omp"}
_HEAD = "#include <csignal>\n#include <string_view>\n#include <sycl/sycl.hpp>"
_MAIN = """
int main(int, char **arguments) {
  std::signal(SIGABRT, [](int) { std::_Exit(1); });
  const std::string_view wanted = arguments[1];
"""


def _asks(probe: Path) -> bool:
    return "void ask()" in probe.read_text()


def namespaces_of(probes: Sequence[Path]) -> str:
    return "".join(isolated(f"probe_{probe.stem}", include_line(probe), "") for probe in probes)


def _source_of(probes: Sequence[Path]) -> str:
    asks = [f'if (wanted == "{p.stem}") probe_{p.stem}::ask();' for p in probes if _asks(p)]
    return "\n".join([_HEAD, namespaces_of(probes), _MAIN, *asks, "}\n"])


def _admits(program: Path, probe: Path) -> bool:
    environment = os.environ | _NO_DRIVERS
    done = subprocess.run([program, probe.stem], env=environment, capture_output=True)
    return done.returncode != 0 and bool(_ADMISSION.search(done.stderr))


@once
def flags(compiler: SyclCompiler, folder: Path = FOLDER) -> tuple[str, ...]:
    """A -D for each part that is missing. Where none is, this takes one compile."""
    probes = sorted(folder.glob("*.cpp"))
    options = (*for_program(compiler.flags("", "off", "")), "-w")

    def recipe(entry: Path) -> list[Path]:
        program, left = entry / "probe", probes
        while True:
            try:
                read = compiler.compile(options, _source_of(left), program)
                break
            except BuildFailed as error:
                blamed = set(re.findall(r"(\w+)\.cpp:\d|probe_(\w+)::", str(error)))
                rest = [p for p in left if not blamed & {(p.stem, ""), ("", p.stem)}]
                if rest == left:  # Then it is the compiler that is broken.
                    raise
                left = rest
        missing = [p for p in probes if p not in left or (_asks(p) and _admits(program, p))]
        (entry / "missing").write_text(" ".join(probe.stem.upper() for probe in missing))
        program.unlink()
        return [*read, *probes]

    key = cache.key_of("probes", compiler.fingerprint(options), options, _source_of(probes))
    missing = (cache.obtain(key, recipe) / "missing").read_text().split()
    return tuple(f"-DSYCLIT_HAS_{name}=0" for name in missing)
