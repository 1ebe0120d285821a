"""Slips in a test file that lit would take in silence, and that would skip or excuse the test."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from lit.BooleanExpression import BooleanExpression

from syclit.devices import NAMED_FEATURES
from syclit.errors import near_miss
from syclit.paths import LIB

_MISCASED = re.compile(rb"^[ \t]*// ?(run(?=:.*%)|requires|unsupported|xfail):", re.I | re.M)
_NO_COLON = re.compile(rb"^[ \t]*// ?RUN(?:[ \t]*;|[ \t]+:?)[ \t]*%", re.M)


@cache
def _features() -> frozenset[str]:
    """All that some device may have."""
    table = (LIB / "include/syclit/types.h").read_text().partition("#define T_FEATURES")[2]
    return frozenset((*NAMED_FEATURES, *re.findall(r'"(\S+)"', table.partition("\n\n")[0])))


def in_encoding(text: bytes) -> str:
    if b"\0" in text[:64]:
        return "it is not UTF-8 text, but perhaps UTF-16; save it as UTF-8"
    if b"\r" in text and b"\n" not in text.rstrip():
        return "its lines end with a bare CR; save it with LF or CRLF"
    return ""


def in_keywords(text: bytes) -> str:
    if found := _NO_COLON.search(text):
        line = text.count(b"\n", 0, found.start()) + 1
        return f"line {line}: lit ignores this line; write 'RUN:', with the colon right after it"
    for found in _MISCASED.finditer(text):
        if not (word := found[1].decode()).isupper():
            line = text.count(b"\n", 0, found.start()) + 1
            return f"line {line}: lit ignores '{word}:'; write '{word.upper()}:', or reword it"
    return ""


def in_features(expressions: Iterable[str], available: Collection[str]) -> str:
    """A name that is like none of ours may be another suite's, and is just false."""
    for expression in expressions:
        for name in BooleanExpression.tokenize(expression) if expression != "*" else ():
            if not isinstance(name, str) or name in available or name in _features():
                continue
            if hint := near_miss(name, _features(), likeness=0.8):
                return f"there is no feature '{name}'{hint}"
    return ""
