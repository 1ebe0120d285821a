"""Patterns in which `*` and `?` are wild and all else is literal: names have brackets in them."""

import fnmatch
from collections.abc import Iterable


def matches(patterns: Iterable[str], text: str) -> bool:
    return any(fnmatch.fnmatchcase(text, pattern.replace("[", "[[]")) for pattern in patterns)
