"""Patterns in which `*` and `?` are wild and all else is literal: names have brackets in them."""

import fnmatch
from collections.abc import Iterable


def matches(patterns: Iterable[str], text: str) -> bool:
    # Most patterns are plain names, and compiling one takes a thousand times a comparison.
    return any(
        fnmatch.fnmatchcase(text, pattern.replace("[", "[[]"))
        if "*" in pattern or "?" in pattern
        else text == pattern
        for pattern in patterns
    )
