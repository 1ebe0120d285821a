"""Cuts the code that a run does not reach on its way to the failure.

What is cut gives way to a call that ends the program with success. So a right implementation either
does just what the whole program would, or stops early; it cannot be made to fail.
"""

import re
from collections.abc import Iterator

from syclit.reproduce import ctext
from syclit.reproduce.excerpt.statements import Statement, lambdas, parse

_MARKING = r"""#include <stdio.h>
#ifdef __SYCL_DEVICE_ONLY__
#define REACH(n) (void)0
#else
static char reached[1 << 20];
#define REACH(n) (void)(reached[n]++ ? reached[n] = 1 : dprintf(2, "\nreached %d\n", n))
#endif
"""
CASE_FOLLOWS = "// The case.\n"
STOP = "no_failure();"
_STOPPING = """// Stands for code that is not on the way to the failure.
__attribute__((noreturn)) static void no_failure(void) { puts("PASS"), fflush(stdout), _Exit(0); }
"""
_KERNEL = re.compile(r"\[=[^\]]*\]|operator\(\)|SYCL_EXTERNAL|SYCL_EXT_ONEAPI_FUNCTION_PROPERTY")

Edit = tuple[int, int, str]


def _edited(code: str, edits: list[Edit]) -> str:
    for _, (start, end, text) in sorted(enumerate(edits), key=lambda e: (-e[1][0], -e[0])):
        code = code[:start] + text + code[end:]
    return code


class Pruner:
    """A statement is known by its place in the code."""

    def __init__(self, code: str) -> None:
        self.code, self.reached = code, set[int]()
        found = list(ctext.declarations(code))
        on_device = set(ctext.needed(found, self._names_in_kernels(found)))
        self.functions: list[tuple[ctext.Declaration, int, Statement]] = []
        self.entries: list[tuple[int, int, Statement]] = []  # Those of tables that hold a lambda.
        at = 0
        for each in found:
            is_plain = not re.search(r"\bgoto\b|^\s*(static )?constexpr", each.text)
            if each.is_function and each.defines and is_plain and each not in on_device:
                body = parse(code, ctext.next_outside_brackets(code, at, "{"))
                self.functions.append((each, at, body))
            elif table := re.match(r"[^(={]*\[\] = \{(?=\s*\w*\s*\{)", each.text):
                self.entries += self._entries(at + table.end())
            at += len(each.text)

    def _entries(self, at: int) -> Iterator[tuple[int, int, Statement]]:
        while start := re.compile(r"\s*\w*\s*\{").match(self.code, at):
            end = ctext.closing(self.code, start.end() - 1) + 1
            end = comma.end() if (comma := re.compile(r"\s*,").match(self.code, end)) else end
            yield from ((at, end, body) for body in lambdas(self.code, at, end)[:1])
            at = end

    @staticmethod
    def _names_in_kernels(found: list[ctext.Declaration]) -> Iterator[str]:
        """No mark is left by what runs on the device."""
        for each in found:
            for kernel in _KERNEL.finditer(each.text):
                if kernel[0].startswith("["):
                    start = ctext.next_outside_brackets(each.text, kernel.end(), "{")
                    yield from ctext.names_in(each.text[start : ctext.closing(each.text, start)])
                elif not each.is_function or kernel[0] != "operator()":
                    yield from each.defines

    def _marks(self, statement: Statement) -> Iterator[Edit]:
        for inner in statement.inner:
            wraps = statement.kind in ("if", "constexpr", "for", "while", "IN_ROW")
            if wraps or statement.kind == "{":
                yield inner.first, inner.first, f"{'{' * wraps}REACH({inner.first});"
            yield from self._marks(inner)
            if wraps:
                yield inner.end, inner.end, "}"

    def marked(self) -> str:
        bodies = (body for *_, body in (*self.functions, *self.entries))
        edits = [edit for body in bodies for edit in self._marks(body)]
        return _MARKING + _edited(self.code, edits)

    def _ran(self, statement: Statement) -> bool:
        """For a body, which has no mark of its own."""
        return any(inner.first in self.reached for inner in statement.inner)

    def _cuts_in_list(self, block: Statement, is_switch: bool) -> Iterator[Edit]:
        stopped = False
        for each in block.inner:
            is_labelled = bool(self.code[each.start : each.first].strip().endswith(":"))
            if each.first in self.reached:
                stopped = False
                yield from self._cuts(each)
            elif is_switch and not is_labelled and not stopped:
                continue
            else:
                # Labels that follow each other share one stop.
                later = block.inner[block.inner.index(each) + 1 :]
                stopped, shares = True, bool(later) and later[0].first not in self.reached
                yield each.first, each.end, "" if shares else STOP

    def _cuts(self, statement: Statement, is_switch: bool = False) -> Iterator[Edit]:
        if statement.kind == "{":
            if self._ran(statement):
                yield from self._cuts_in_list(statement, is_switch)
            return
        for inner in statement.inner:
            is_branch = statement.kind == "if" and inner.first not in self.reached
            if is_branch and "(" in self.code[inner.first : inner.end]:
                yield inner.first, inner.end, f" {STOP}"
            else:
                yield from self._cuts(inner, statement.kind == "switch")

    def pruned(self, output: str, drops_overloads: bool) -> str:
        """`output` is that of the marked program. A helper that never ran may still be named."""
        self.reached = set(map(int, re.findall(r"^reached (\d+)$", output, re.MULTILINE)))
        used = {
            name for each, _, body in self.functions if self._ran(body) for name in each.defines
        }
        edits = [(start, end, "") for start, end, body in self.entries if not self._ran(body)]
        for each, at, body in self.functions:
            head = self.code[at : body.first]
            if self._ran(body):
                edits += self._cuts(body)
            elif drops_overloads and each.defines & used and at < self.code.index(CASE_FOLLOWS):
                edits.append((at, at + len(each.text), ""))
            elif len(ctext.tokens(each.text)) > 40 and not re.search(r"\bauto\b|\bcl[A-Z]", head):
                edits.append((body.first, body.end, f"{{ {STOP} }}"))
        return ctext.shaken(_STOPPING + _edited(self.code, edits), ["main"])
