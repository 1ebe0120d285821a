"""Keeps text from tests and drivers as text, in a terminal, XML, HTML or Markdown."""

import re
from collections.abc import Sequence

# Control characters, those that reorder or break a line, and those that XML forbids.
_UNPRINTABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# What a CI server reads in a log as a command: GitHub's `::name::` at the start of a line, and its
# `##[name]`, Azure's `##vso[name]` or TeamCity's `##teamcity[name]` anywhere in one.
_COMMAND_AT_START = re.compile(r"^([^\S\n]*):(?=:)", re.MULTILINE)
_COMMAND_INSIDE = re.compile(r"(?<=#)#(?=\w*\[)")
# With these, a summary of several lists stays under GitHub's 65,536 characters for a comment.
_SPAN_CHARACTERS = 240
_LIST_CHARACTERS = 8000


def visible(text: str) -> str:
    """Unprintable characters become escapes such as `\\x1b`. Tabs and line ends stay."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def for_terminal(text: str) -> str:
    """As `visible`, and no line is left that a CI server would obey. Apply it to whole lines."""
    return _COMMAND_INSIDE.sub(r"\\x23", _COMMAND_AT_START.sub(r"\1\\x3a", visible(text)))


def one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n")


def code(text: str) -> str:
    """A Markdown code span: the one place where GitHub links no @name, #number or address."""
    text = one_line(text).strip() or "(empty)"
    if len(text) > _SPAN_CHARACTERS:
        text = f"{text[:_SPAN_CHARACTERS]}…"
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if "`" in text else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def bullets(items: Sequence[str]) -> str:
    """A Markdown list, cut short if it is long."""
    lines, room = [], _LIST_CHARACTERS
    for index, item in enumerate(items):
        room -= len(item) + 3
        lines.append(f"- {item}" if room >= 0 else f"- and {len(items) - index} more")
        if room < 0:
            break
    return "\n".join(lines)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"
