"""Slips in a test file that lit would take in silence, and that would skip or excuse the test."""

import re
from collections.abc import Collection, Iterable

from lit.BooleanExpression import BooleanExpression

from syclit.devices import possible_features
from syclit.errors import near_miss
from syclit.settings import Settings

_MISCASED = re.compile(rb"^[ \t]*// ?(run(?=:.*%)|requires|unsupported|xfail):", re.I | re.M)
_NO_COLON = re.compile(rb"^[ \t]*// ?RUN(?:[ \t]*;|[ \t]+:?)[ \t]*%", re.M)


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


def in_features(expressions: Iterable[str], available: Collection[str], settings: Settings) -> str:
    """A name that is like none of ours may be another suite's, and is just false."""
    for expression in expressions:
        for name in BooleanExpression.tokenize(expression) if expression != "*" else ():
            if not isinstance(name, str) or name in available:
                continue
            known = possible_features(settings)
            if name not in known and (hint := near_miss(name, known, likeness=0.8)):
                return f"there is no feature '{name}'{hint}"
    return ""
