"""The SYCL bridge, and units of kernels or of companions.

Parsing sycl.hpp takes seconds, so many parts share one unit. Each part still has a cache entry of
its own, which holds a hard link to the unit.
"""

import math
import os
import re
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from syclit.build import cache, inputs
from syclit.build.sycl_compiler import SyclCompiler
from syclit.errors import BuildFailed
from syclit.paths import LIB, ROOT, name_of

UNIT = "unit.so"
# In characters of source. Such a unit takes DPC++ about 0.8 GB to compile.
_UNIT_WEIGHT = 48_000


@dataclass(frozen=True)
class Part:
    """A test's kernels, or a companion. Only parts with one prelude share a unit."""

    name: str  # The file that the compiler's errors name.
    identity: str  # What its cache key is made from.
    prelude: str
    alone: str  # Its source in a unit of its own...
    in_batch: str  # ...and beside others, which it must not disturb.
    weight: int
    own_files: frozenset[Path] = frozenset()  # An edit to these rebuilds no other part.


def isolated(namespace: str, source: str, macros_in: str) -> str:
    """The source in a namespace, and with the macros that `macros_in` sets undone after it."""
    macros = dict.fromkeys(re.findall(r"^\s*#\s*(?:define|undef)\s+(\w+)", macros_in, re.M))
    lines = [*(f'#pragma push_macro("{macro}")' for macro in macros), f"namespace {namespace} {{"]
    return "\n".join([*lines, source, "}", *(f'#pragma pop_macro("{m}")' for m in macros), ""])


def include_line(file: Path) -> str:
    """The compiler finds a file of ours by `-iquote lib`, so the line suits every checkout."""
    path = os.path.relpath(file, LIB) if file.is_relative_to(ROOT) else str(file)
    return f'#include "{path}"\n'


def bridge_source() -> str:
    return "".join(map(include_line, sorted((LIB / "sycl").glob("*.cpp"))))


def unit_source(parts: Sequence[Part]) -> str:
    return parts[0].prelude + "".join(part.in_batch for part in parts)


@dataclass(frozen=True)
class Recipe:
    compiler: SyclCompiler
    flags: tuple[str, ...]

    def key(self, source: str) -> str:
        return cache.key_of(self.compiler.fingerprint(self.flags), self.flags, source)

    def _library(self, key: str, source: str) -> Path:
        entry = cache.obtain(key, lambda to: self.compiler.compile(self.flags, source, to / UNIT))
        return entry / UNIT

    def library(self, source: str) -> Path:
        return self._library(self.key(source), source)

    def bridge(self) -> Path:
        return self.library(bridge_source())

    def kernels(self, source: Path, text: str) -> Part:
        """The part for a device text. Its kernels are found under `key(text)`."""
        key = self.key(text)
        code = isolated(f"syclit_{key}", f'constexpr char syclit_module[] = "{key}";\n{text}', text)
        # A reduction costs the compiler about ten times what its text suggests.
        weight = len(text) * (10 if "REDUCTION" in text else 1)
        return Part(name_of(source), text, '#include "sycl/kernel.hpp"\n', code, code, weight)

    def unit(self, part: Part) -> Path:
        """The unit that holds this part. If none does yet, the part is compiled alone."""
        return self._library(self.key(part.identity), part.prelude + part.alone)

    def _build_together(self, parts: Sequence[Part]) -> None:
        """A part that this leaves out is built alone when it is wanted, and keeps its own error."""
        if len(parts) < 2:
            return
        with cache.scratch() as work:
            started = time.time_ns()
            try:
                read = set(self.compiler.compile(self.flags, unit_source(parts), work / UNIT))
            except BuildFailed as error:
                innocent = [part for part in parts if f"{part.name}:" not in str(error)]
                self._build_together(innocent if len(innocent) < len(parts) else [])
                return
            common = read.difference(*(part.own_files for part in parts))
            described = {
                own: inputs.describe(common | own, started) for own in {p.own_files for p in parts}
            }
            for part in parts:
                (folder := work / "entry").mkdir()
                (folder / UNIT).hardlink_to(work / UNIT)
                cache.store(self.key(part.identity), folder, described[part.own_files])

    def build_missing(self, parts: Iterable[Part]) -> None:
        """Builds the parts that are not cached, in as few units as memory allows."""
        missing = [part for part in dict.fromkeys(parts) if not cache.find(self.key(part.identity))]
        units = [
            unit
            for prelude in {part.prelude for part in missing}
            for unit in _share_out([part for part in missing if part.prelude == prelude])
        ]
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(self._build_together, units))


def _share_out(parts: Sequence[Part]) -> list[list[Part]]:
    count = min(len(parts), math.ceil(sum(part.weight for part in parts) / _UNIT_WEIGHT))
    units: list[list[Part]] = [[] for _ in range(count)]
    for part in sorted(parts, key=lambda part: (-part.weight, part.name)):
        min(units, key=lambda unit: sum(each.weight for each in unit)).append(part)
    return units
