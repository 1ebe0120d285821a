"""Companions: the SYCL C++ files beside a test's headers (docs/guide/companions.md)."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from syclit.build import cache, text
from syclit.build.sycl import Part, include_line, isolated
from syclit.errors import BuildFailed
from syclit.paths import LIB, name_of

SUFFIX = ".sycl.cc"
LISTING = ".companions"
STOCK = LIB / "companions"  # The bodies of...
_STOCK_HEADER = LIB / "include" / "syclit" / "sycl.h"
# A failed call is reported at the test's line, so the companion's own calls note none.
_PRELUDE = """\
#define T_UNLOCATED
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <syclit/companion.h>
"""
_CALL = re.compile(r"^[ \t]*DEFINE_CALL\s*\([^,]+,\s*(\w+)", re.MULTILINE)
# DPC++ lists such a variable in each device image of its unit, so it would be in other tests' too.
_DEVICE_GLOBAL = re.compile(r"\bdevice_global\s*<")
_ASPECT = "aspect-"
_NEED = re.compile(rf"{_ASPECT}\w+|[A-Z_][A-Z_0-9]*(\s*>=\s*\d+)?")


def of_program(read: Iterable[Path]) -> list["Companion"]:
    """The companions of a program that was built from these files."""
    headers = {file.resolve() for file in read if file.suffix == ".h" and file.is_file()}
    beside = sorted(filter(Path.is_file, (header.with_suffix(SUFFIX) for header in headers)))
    stock = sorted(STOCK.glob(f"*{SUFFIX}")) if _STOCK_HEADER in headers else []
    return [Companion.read(source) for source in [*beside, *stock]]


@dataclass(frozen=True)
class Companion:
    source: Path
    own: dict[Path, str]  # The text of the source, and of the files beside it that it includes.
    needs: list[str]
    flags: list[str] | None  # None if it may share a library.

    @staticmethod
    def read(source: Path) -> "Companion":
        own = text.with_local_includes(source)

        def lines(keyword: str) -> list[str]:
            return re.findall(rf"^[ \t]*//[ \t]*{keyword}:(.*)", own[source], re.MULTILINE)

        needs = [need.strip() for line in lines("NEEDS") for need in line.split(",")]
        for need in needs:
            if not _NEED.fullmatch(need):
                raise BuildFailed(
                    f"{name_of(source)}: NEEDS has '{need}', which is not like MACRO, MACRO >= 2 "
                    "or aspect-NAME; put commas between them"
                )
        is_apart = lines("FLAGS") or any(map(_DEVICE_GLOBAL.search, own.values()))
        try:
            flags = shlex.split(" ".join(lines("FLAGS"))) if is_apart else None
        except ValueError as error:
            raise BuildFailed(f"{name_of(source)}: FLAGS: {error}") from None
        return Companion(source, own, needs, flags)

    @property
    def is_stock(self) -> bool:
        return self.source.parent == STOCK

    @property
    def prefix(self) -> str:
        """Of its symbols. A shared unit may still hold an older text, whose names must differ."""
        return f"syclit_{cache.key_of(name_of(self.source), *self.own.values())}_"

    def claim(self) -> str:
        """A function that gives the first need that the implementation does not claim."""
        tests = [
            f'if (!T_DEVICE_HAS({need.removeprefix(_ASPECT)})) return "{need}";'
            if need.startswith(_ASPECT)
            else f'#if !({need})\nreturn "{need}";\n#endif'
            for need in self.needs
        ]
        head = f'extern "C" const char *{self.prefix}() {{'
        return "\n".join([head, *tests, "return nullptr;", "}\n"])

    def claim_alone(self) -> str:
        return _PRELUDE + self.claim()

    def _around(self, body: str) -> str:
        macros = [need for need in self.needs if not need.startswith(_ASPECT)]
        return (
            f"{self.claim()}#if {' && '.join(macros) or 1}\n"
            f"#define T_COMPANION_SYMBOL(name) {self.prefix}##name\n"
            f"{body}#undef T_COMPANION_SYMBOL\n#endif\n"
        )

    def part(self) -> Part:
        include = include_line(self.source)
        everything = "\n".join(self.own.values())
        # Other headers come first, so that their guards keep them out of the namespace.
        others = "".join(f"#include {header}\n" for header in text.other_includes(self.own))
        in_batch = others + isolated(f"{self.prefix}space", include, everything)
        alone, weight, own = self._around(include), len(everything) // 2, frozenset(self.own)
        # Errors name it as its #include does.
        name = include.split('"')[1]
        return Part(name, _PRELUDE + alone, _PRELUDE, alone, self._around(in_batch), weight, own)

    def entry(self, library: str, claim: str, errors: str) -> str:
        """Its fields in the listing beside a program (docs/internals/protocol.md)."""
        calls = _CALL.findall("\n".join(self.own.values()))
        name = self.source.name.removesuffix(SUFFIX)
        fields = [f" {name} ", name_of(self.source), library, claim, self.prefix]
        return "".join(f"{field}\0" for field in [*fields, f" {' '.join(calls)} ", errors])
