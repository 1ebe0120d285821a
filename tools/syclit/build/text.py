"""A test's device text: the part of its source that device compilers read. And what it includes."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from syclit.errors import BuildFailed
from syclit.paths import LIB, name_of

_DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*)")
_OPENS_DEVICE = re.compile(r"\s*#\s*if(def\s+|\s+defined[\s(]*)SYCLIT_DEVICE\b")
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(<[^>\n]+>|"[^"\n]+")', re.MULTILINE)
_MAX_INCLUDE_DEPTH = 32


def _lines(file: Path) -> list[str]:
    try:
        return file.read_text(encoding="utf-8-sig", errors="surrogateescape").split("\n")
    except OSError as error:
        raise BuildFailed(f"cannot read {name_of(file)}: {error.strerror}") from None


def _directive(line: str) -> tuple[str, str]:
    found = _DIRECTIVE.match(line)
    return (found[1], found[2]) if found else ("", "")


def _inline(file: Path, lines: list[str], depth: int = 0) -> str:
    if depth > _MAX_INCLUDE_DEPTH:
        raise BuildFailed(f"{name_of(file)}: device code includes itself")
    name = json.dumps(name_of(file), ensure_ascii=False)
    parts = [f"#line 1 {name}"]
    for number, line in enumerate(lines, 1):
        word, rest = _directive(line)
        if word == "include" and rest.startswith('"'):
            header = (file.parent / rest.split('"')[1]).resolve()
            parts += [_inline(header, _lines(header), depth + 1), f"#line {number + 1} {name}"]
        else:
            # Comment lines go, so that an edit to a RUN line rebuilds no kernel.
            comment = line.lstrip().startswith("//") and "*/" not in line
            parts.append("" if word == "include" or comment else line)
    return "\n".join(parts) + "\n"


def _local(file: Path, header: str) -> Path | None:
    beside = file.parent / header[1:-1]
    return beside.resolve() if header.startswith('"') and beside.is_file() else None


def with_local_includes(source: Path) -> dict[Path, str]:
    """The text of a file, and of each that it may include by a path from its own folder."""
    texts: dict[Path, str] = {}
    waiting = [source]
    while waiting:
        if (file := waiting.pop()) not in texts:
            texts[file] = "\n".join(_lines(file))
            waiting += filter(None, (_local(file, each) for each in _INCLUDE.findall(texts[file])))
    return texts


def other_includes(texts: dict[Path, str]) -> list[str]:
    """The rest of what these files include, each with its brackets or quotes."""
    named = ((file, header) for file, text in texts.items() for header in _INCLUDE.findall(text))
    return list(dict.fromkeys(header for file, header in named if not _local(file, header)))


def uses_harness(source: Path) -> bool:
    """False for a .cpp test that is written for DPC++'s suite."""
    if source.suffix == ".c":
        return True
    headers = other_includes(with_local_includes(source))
    return any(re.match(r".syclit(\.h|/)", header) for header in headers)


def of_test(source: Path, flags: Iterable[str] = ()) -> str | None:
    """None if the file has no device block."""
    lines = _lines(source)
    start = next((i for i, line in enumerate(lines) if _OPENS_DEVICE.match(line)), None)
    if start is None:
        return None
    depth = 0
    for end in range(start + 1, len(lines)):
        word, _ = _directive(lines[end])
        if depth == 0 and word in ("else", "endif"):
            macros = [flag[2:].partition("=") for flag in flags if flag.startswith("-D")]
            head = "".join(f"#define {name} {value if has else 1}\n" for name, has, value in macros)
            return f"#define SYCLIT_DEVICE 1\n{head}{_inline(source, [*lines[:end], '#endif'])}"
        depth += word.startswith("if") - (word == "endif")
    raise BuildFailed(f"{name_of(source)}:{start + 1}: #ifdef SYCLIT_DEVICE has no #endif")


@cache
def prelude(name: str) -> str:
    """A backend's header for the kernel language."""
    file = LIB / name
    return _inline(file, _lines(file))


def stock_sources() -> list[Path]:
    return sorted((LIB / "kernels").glob("*.c"))
