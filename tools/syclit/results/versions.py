"""Orders the versions of runtimes and drivers, such as 3.1+debian, 3.2-pre and 580.178.04."""

import re

_NUMBERS = re.compile(r"(\d+(?:\.\d+)*)([-~. ]?(?:pre|rc|dev|git|alpha|beta))?", re.IGNORECASE)


def numbers(version: str) -> tuple[int, ...]:
    """Its first dotted number; nothing if it has none."""
    found = _NUMBERS.search(version)
    return tuple(map(int, found[1].split("."))) if found else ()


def _padded(version: str, length: int) -> tuple[int, ...]:
    return (*numbers(version), *[0] * length)[:length]


def is_from(version: str, first: str) -> bool:
    """Whether it is `first`, a development build of it, or later."""
    return bool(numbers(version)) and _padded(version, len(numbers(first))) >= numbers(first)


def has_fix(version: str, fixed: str) -> bool:
    """A development build of the version that has a fix may be from before the fix."""
    found = _NUMBERS.search(version)
    length = max(len(numbers(version)), len(numbers(fixed)))
    leads_up_to_it = found and found[2] and _padded(version, length) == _padded(fixed, length)
    return is_from(version, fixed) and not leads_up_to_it
