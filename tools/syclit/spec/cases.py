"""The cases in the suite's sources, found with no build and no device."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from syclit.case_names import globs_in
from syclit.errors import CannotRun
from syclit.globs import matches
from syclit.paths import FOLDERS, ROOT, test_name

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_LITERAL_OR_COMMENT = re.compile(rf"({_STRING}|'(?:[^'\\\n]|\\.)*')|//[^\n]*|/\*.*?\*/", re.DOTALL)
_CASE = re.compile(
    rf"^[ \t]*CASE\s*\(\s*(\w+)\s*,\s*RULE\s*\(\s*(\w+)\s*\)\s*,\s*((?:{_STRING}\s*)+)\)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Case:
    test: str  # The file, as results name it.
    name: str
    rule: str
    sentence: str
    line: int


def scan_text(test: str, source: str) -> list[Case]:
    # Comments go, but their line ends stay.
    code = _LITERAL_OR_COMMENT.sub(lambda part: part[1] or "\n" * part[0].count("\n"), source)
    cases = []
    for found in _CASE.finditer(code):
        name, rule, literals = found.groups()
        escaped = "".join(literal[1:-1] for literal in re.findall(_STRING, literals))
        sentence = re.sub(r"""\\(["'\\])""", r"\1", escaped)
        cases.append(Case(test, name, rule, sentence, code.count("\n", 0, found.start()) + 1))
    return cases


def scan(paths: Iterable[Path] = ()) -> list[Case]:
    """The cases in these files and folders; by default, in the whole suite."""
    roots = [path.resolve() for path in paths] or [ROOT / folder for folder in FOLDERS]
    files = {file for root in roots for file in ([root] if root.is_file() else root.rglob("*.c"))}
    return [
        case
        for file in sorted(files)
        for case in scan_text(
            test_name(file),
            file.read_text(encoding="utf-8-sig", errors="replace"),
        )
    ]


def matching(files: Sequence[Path], options: Sequence[str]) -> list[Case]:
    """The cases that these values of --case pick. Each glob must pick one."""
    declared = scan(files)
    globs = globs_in(",".join(options))
    for glob in globs:
        if not any(matches([glob], case.name) for case in declared):
            raise CannotRun(f"no case matches '{glob}'; `syclit list` shows them")
    return [case for case in declared if matches(globs, case.name)]
