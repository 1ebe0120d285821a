"""The statements of a C or C++ function, as a tree over its text."""

import re
from dataclasses import dataclass, field

from syclit.reproduce import ctext

_LEAD = re.compile(r"(?:\s+|//.*|#.*)*")
_LABELS = re.compile(r"(?:\s*(?:case\b(?:[^:]|::)*|default\s*):(?!:))*\s*")
_HEAD = re.compile(r"(if|for|while|switch|IN_ROW)\b(\s*constexpr)?\s*\(|(\{|do\b|try\b)")
_LAMBDA = re.compile(r"(?:[(,=]|\breturn)\s*\[[^\[\]]*\]\s*(?=[({])")


@dataclass(eq=False)
class Statement:
    """`inner` has a block's statements, a loop's body, an if's branches, or the lambdas in it."""

    kind: str
    start: int  # Its case labels lie between this and `first`.
    first: int
    end: int = 0
    inner: "list[Statement]" = field(default_factory=list)


def lambdas(code: str, start: int, end: int) -> list[Statement]:
    found = []
    strings = [token.span() for token in ctext.tokens(code[start:end]) if '"' in token[0]]
    at = start
    while head := _LAMBDA.search(code, at, end):
        at = head.end()
        if not any(low <= head.start() - start < high for low, high in strings):
            found.append(parse(code, ctext.next_outside_brackets(code, at, "{")))
            at = found[-1].end
    return found


def parse(code: str, at: int) -> Statement:
    lead = _LEAD.match(code, at)
    assert lead
    labels = _LABELS.match(code, lead.end())
    assert labels
    head = _HEAD.match(code, labels.end())
    kind = ("constexpr" if head[2] else head[1] or head[3]) if head else "simple"
    # A pragma stays with the statement that it is about.
    made = Statement(kind, at, at if "#" in lead[0] else labels.end())
    if not head or kind == "do":
        made.end = ctext.next_outside_brackets(code, labels.end(), ";") + 1
        made.inner = [] if head else lambdas(code, labels.end(), made.end)
    elif kind == "{":
        close, at = ctext.closing(code, head.start()), head.end()
        while ctext.tokens(code[at : min(at + 400, close)]):
            made.inner.append(parse(code, at))
            at = made.inner[-1].end
        made.end = close + 1
    elif kind == "try":
        made.inner = [parse(code, head.end())]
        made.end = made.inner[0].end
        while re.compile(r"\s*catch\b").match(code, made.end):
            made.end = ctext.closing(code, ctext.next_outside_brackets(code, made.end, "{")) + 1
    else:
        made.inner = [parse(code, ctext.closing(code, head.end() - 1) + 1)]
        other = re.compile(r"\s*else\b").match(code, made.inner[0].end)
        made.inner += [parse(code, other.end())] if other and head[1] == "if" else []
        made.end = made.inner[-1].end
    return made
