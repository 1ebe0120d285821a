"""Writes the project's SYCL code into a folder, as translation units for clang-tidy.

Parsing sycl.hpp is most of that tool's time, so all that can share one unit does.
"""

import sys
from pathlib import Path

from syclit.build import companions, probes, sycl, text
from syclit.paths import FOLDERS, ROOT


def units() -> list[str]:
    tops = [companions.STOCK, *(ROOT / folder for folder in (*FOLDERS, "examples"))]
    files = sorted(file for top in tops for file in top.rglob("*"))
    sources = [file for file in files if file.name.endswith(companions.SUFFIX)]
    sources += [file for file in files if file.suffix == ".cpp" and text.uses_harness(file)]
    # A C++ test is wrapped as a companion is.
    found = [companions.Companion.read(source) for source in sources]
    parts = {each.part(): each.flags is None for each in found}
    together = sycl.unit_source([part for part, shares in parts.items() if shares])
    alone = [part.prelude + part.alone for part, shares in parts.items() if not shares]
    probing = probes.namespaces_of(sorted(probes.FOLDER.glob("*.cpp")))
    return [sycl.bridge_source() + probing + together, *alone]


if __name__ == "__main__":
    for number, unit in enumerate(units()):
        (Path(sys.argv[1]) / f"unit{number}.cpp").write_text(unit)
