"""The SYCL bridge, and units of kernels.

Parsing sycl.hpp takes seconds, so many device texts share one unit. Each text still has a cache
entry of its own, which holds a hard link to the unit.
"""

import math
import os
import re
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from syclit.build import cache, inputs
from syclit.build.sycl_compiler import SyclCompiler
from syclit.errors import BuildFailed
from syclit.paths import LIB, name_of

UNIT = "unit.so"
# In characters of device text. Such a unit takes DPC++ about 0.8 GB to compile.
_UNIT_WEIGHT = 48_000


@dataclass(frozen=True)
class Recipe:
    compiler: SyclCompiler
    flags: tuple[str, ...]

    def key(self, source: str) -> str:
        return cache.key_of(self.compiler.fingerprint(self.flags), self.flags, source)

    def _library(self, key: str, source: str) -> Path:
        return cache.obtain(key, lambda to: self.compiler.compile(self.flags, source, to / UNIT))

    def bridge(self) -> Path:
        files = sorted((LIB / "sycl").glob("*.cpp"))
        source = "".join(f'#include "{name_of(file).removeprefix("lib/")}"\n' for file in files)
        return self._library(self.key(source), source) / UNIT

    def unit(self, text: str) -> Path:
        """The unit that holds this text. If none does yet, the text is compiled alone."""
        return self._library(self.key(text), self._unit_source([text])) / UNIT

    def has(self, text: str) -> bool:
        return cache.find(self.key(text)) is not None

    def _unit_source(self, texts: Iterable[str]) -> str:
        parts = ['#include "sycl/kernel.hpp"']
        for text in texts:
            key = self.key(text)
            macros = dict.fromkeys(re.findall(r"^\s*#\s*(?:define|undef)\s+(\w+)", text, re.M))
            parts += [f'#pragma push_macro("{macro}")' for macro in macros]
            parts += [f"namespace syclit_{key} {{", f'constexpr char syclit_module[] = "{key}";']
            parts += [text, "}", *(f'#pragma pop_macro("{macro}")' for macro in macros)]
        return "\n".join(parts) + "\n"

    def _build_together(self, texts: Sequence[str]) -> None:
        # After a failure each text is built alone when it is wanted, and the error is its test's.
        with cache.scratch() as work, suppress(BuildFailed):
            started = time.time_ns()
            read = self.compiler.compile(self.flags, self._unit_source(texts), work / UNIT)
            described = inputs.describe(read, started)
            for text in texts:
                (folder := work / "entry").mkdir()
                (folder / UNIT).hardlink_to(work / UNIT)
                cache.store(self.key(text), folder, described)

    def build_missing(self, texts: Iterable[str]) -> None:
        """Builds the texts that are not cached, in as few units as memory allows."""
        missing = sorted({text for text in texts if not self.has(text)}, key=_weight, reverse=True)
        count = min(len(missing), math.ceil(sum(map(_weight, missing)) / _UNIT_WEIGHT))
        units: list[list[str]] = [[] for _ in range(count)]
        for text in missing:
            min(units, key=lambda unit: sum(map(_weight, unit))).append(text)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(self._build_together, units))


def _weight(text: str) -> int:
    """A reduction costs the compiler about ten times what its text suggests."""
    return len(text) * (10 if "REDUCTION" in text else 1)
