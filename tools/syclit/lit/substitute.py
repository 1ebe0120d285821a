"""lit's substitutions, made strict: one that nothing defines is an error."""

import re
import shlex
import sys
from collections.abc import Sequence
from typing import Any

from lit import TestRunner

from syclit.errors import near_miss

Substitution = tuple[str, str]  # A regular expression, and its replacement.

_UNKNOWN = "\0"  # Stands for the % of a name that nothing defines.
_RECURSION_LIMIT = 10


def literal(text: object) -> str:
    """One shell word, in which nothing is substituted."""
    return shlex.quote(str(text)).replace("%", "%%")


def _lits_own(test: Any) -> list[Substitution]:
    folder, base = TestRunner.getTempPaths(test)
    # lit would break a path with a space, and would read %sycl_typo as %s and "ycl_typo".
    paths = {
        r"%s\b": literal(test.source),
        r"%[Sp]\b": literal(test.source.parent),
        "%t": literal(f"{base}.tmp"),
        r"%T\b": literal(folder),
    }
    replaced = {"%s", "%S", "%p", "%t", *(pattern for pattern, _ in test.config.substitutions)}
    defaults = TestRunner.getDefaultSubstitutions(test, folder, base)
    return [*paths.items(), *(each for each in defaults if each[0] not in replaced)]


def expand(test: Any, directives: list[Any], named: Sequence[Substitution]) -> dict[str, str]:
    """Each line that has a command left, as lit's shell takes it, with the command alone.

    Raises ValueError.
    """
    # A name may turn up late, from another substitution. It must survive until the next round.
    bare = [pattern for pattern, _ in named if not pattern.startswith("%{")]
    not_named = f"(?!{'|'.join(['%if ', '%else', '%dbg', *bare])})"
    syclit = ("%{syclit}", f"{literal(sys.executable)} -m syclit")
    last = [*_lits_own(test), ("%(?=[A-Za-z_])", _UNKNOWN)]
    substitutions = [*named, syclit, *((not_named + pattern, value) for pattern, value in last)]
    conditions = dict.fromkeys(test.config.available_features, True)
    lines = {}
    for text in TestRunner.applySubstitutions(
        directives, substitutions, conditions, _RECURSION_LIMIT
    ):
        found = re.fullmatch(TestRunner.kPdbgRegex, text)
        where, command = found[1] if found else "", (found[2] if found else text).strip()
        if unknown := re.search(rf"%\{{(?!readfile:)[^}}]*\}}|{_UNKNOWN}\w+", command):
            name = unknown[0].replace(_UNKNOWN, "%")
            hint = near_miss(name, [pattern for pattern, _ in named], likeness=0.8)
            hint = hint or "; a plain % is written %%"
            raise ValueError(f"{where}: there is no substitution {name}{hint}")
        if command:
            lines[text] = command
    return lines
