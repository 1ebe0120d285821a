"""The extensions that a SYCL compiler defines, and what in the suite uses each."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from syclit.build import cache, companions, text, tools
from syclit.build.sycl_compiler import SyclCompiler, for_program
from syclit.paths import LIB, ROOT, name_of
from syclit.spec.cases import Case
from syclit.spec.rules import EXTENSION, Rule

BRIDGE = LIB / "sycl"
_MACRO = r"SYCL_(?:EXT|KHR)_\w+"


@dataclass(frozen=True)
class Extension:
    name: str  # Its macro, in lower case, as rules cite it.
    cases: int  # Those whose rule cites it.
    users: tuple[str, ...]  # The companions that need it, and the bridge's files that ask for it.

    @property
    def is_covered(self) -> bool:
        return bool(self.cases or self.users)


def defined_by(compiler: SyclCompiler) -> list[str]:
    """The macros that a companion sees with a value other than 0. Raises `BuildFailed`."""
    flags = [flag for flag in for_program(compiler.flags("", "off", "")) if "-Wl," not in flag]
    with cache.scratch() as work:
        (source := work / "macros.cpp").write_text('#include "sycl/support.hpp"\n')
        only_host = ["-fsycl-host-only"] if not compiler.is_acpp else []
        tools.run([compiler.path, *flags, *only_host, "-E", "-dM", source, "-o", work / "macros"])
        macros = (work / "macros").read_text(errors="replace")
    return sorted(set(re.findall(rf"^#define ({_MACRO})\b(?! 0$)", macros, re.MULTILINE)))


def _users(tests: Iterable[Path]) -> dict[str, set[str]]:
    users: defaultdict[str, set[str]] = defaultdict(set)
    read = {file for test in tests for file in text.with_local_includes(test)}
    for companion in companions.of_program(read):
        for macro in re.findall(_MACRO, " ".join(companion.needs)):
            users[macro].add(name_of(companion.source))
    for file in [*BRIDGE.glob("*.?pp"), *companions.STOCK.glob(f"*{companions.SUFFIX}")]:
        conditions = re.findall(r"^#\s*(?:el)?if.*", file.read_text(), re.MULTILINE)
        for macro in re.findall(_MACRO, " ".join(conditions)):
            users[macro].add(name_of(file))
    return users


def survey(macros: Iterable[str], cases: list[Case], rules: Mapping[str, Rule]) -> list[Extension]:
    cited = Counter(
        clause.removeprefix(EXTENSION)
        for case in cases
        if case.rule in rules
        for clause in set(rules[case.rule].clauses["sycl"])
    )
    users = _users(filter(Path.is_file, {ROOT / case.test for case in cases}))
    return [
        Extension(macro.lower(), cited[macro.lower()], tuple(sorted(users.get(macro, ()))))
        for macro in macros
    ]
