"""Cuts out the rows, and the entries of long tables, whose names are not the failing row's."""

import ast
import re

from syclit.reproduce import ctext
from syclit.reproduce.excerpt.statements import parse

_LITERAL = re.compile(r'("(?:\\.|[^"\\])*"\s*)+')
_LONG_TABLE = 20


def _constants(arguments: list[str]) -> list[str]:
    return [ast.literal_eval(f"({each})") for each in arguments if _LITERAL.fullmatch(each)]


def _may_name(arguments: list[str], row: str) -> bool:
    """Whether a row with this format and these values can be a part of that one's name."""
    if not _LITERAL.fullmatch(arguments[0]):
        return True
    form, *values = _constants(arguments)
    return all(part in row for part in (*re.split(r"%[-+#\d.*hlzL]*.", form), *values))


def _without_rows(code: str, row: str) -> str:
    at = 0
    while found := re.compile(r"\bIN_ROW\s*\(").search(code, at):
        at = ctext.closing(code, found.end() - 1) + 1
        if not _may_name(ctext.split_arguments(code[found.end() : at - 1]), row):
            before = code[: found.start()].rstrip()
            rest = code[parse(code, at).end :]
            code, at = before + ";" * (before[-1] not in ";{}") + rest, len(before)
    return code


def _without_entries(code: str, row: str) -> str:
    if not (table := re.match(r"([^(={]*\[\] = \{)(\s*\{.*)\};$", code, re.DOTALL)):
        return code
    entries = list(filter(None, ctext.split_arguments(table[2])))
    names = [_constants(ctext.split_arguments(each[1:-1])[:1]) for each in entries]
    kept = [each for each, name in zip(entries, names, strict=True) if name and name[0] in row]
    is_by_name = len(entries) >= _LONG_TABLE and all(names) and kept
    return f"{table[1]}{', '.join(kept)}}};" if is_by_name else code


def only(code: str, row: str) -> str:
    return _without_entries(_without_rows(code, row), row)
