"""TOML files that people edit, with errors that name the file, the line and the cause."""

import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from syclit.errors import CannotRun, near_miss

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


class FileError(CannotRun):
    """A file cannot be used. The message says where and why."""


def suggestion(word: str, choices: Collection[str]) -> str:
    """Names the choice that `word` is a slip for, or else all of them."""
    return near_miss(word, choices).removeprefix("; ") or f"use one of: {', '.join(choices)}"


@dataclass(frozen=True)
class Table:
    """A table and its place in a file. tomllib keeps no lines, so we find them in the text."""

    path: Path
    lines: list[str]
    values: dict[str, Any]
    start: int = 0

    def line_of(self, key: str | None = None) -> int:
        """The line on which `key` is set, or else the table's first line."""
        if key is not None:
            setting = re.compile(rf"""\s*(\[+\s*(\w+\.)?)?["']?{re.escape(key)}["']?\s*[=.\]]""")
            for index in range(self.start, len(self.lines)):
                if setting.match(self.lines[index]):
                    return index + 1
        return self.start + 1

    def fail(self, key: str | None, cause: str) -> NoReturn:
        raise FileError(f"{self.path}:{self.line_of(key)}: {cause}")

    def check_keys(self, required: Collection[str], optional: Collection[str] = ()) -> None:
        known = [*required, *optional]
        for key in self.values:
            if key not in known:
                self.fail(key, f"unknown key '{key}'; {suggestion(key, known)}")
        for key in required:
            if key not in self.values:
                self.fail(None, f"the key '{key}' is missing")

    def text(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is not None and not (isinstance(value, str) and value.strip()):
            self.fail(key, f"'{key}' must be text in quotes, and not empty")
        return value

    def texts(self, key: str) -> tuple[str, ...]:
        """A string or a list of them; nothing if the key is absent."""
        if key not in self.values:
            return ()
        value = self.values[key]
        items = value if isinstance(value, list) else [value]
        if not items or not all(isinstance(item, str) and item.strip() for item in items):
            self.fail(key, f"'{key}' must be text in quotes or a list of such, and not empty")
        return tuple(item.strip() for item in items)

    def choices(self, key: str, allowed: Collection[str]) -> frozenset[str]:
        for item in self.texts(key):
            if item not in allowed:
                self.fail(key, f"'{key}' cannot be '{item}'; {suggestion(item, allowed)}")
        return frozenset(self.texts(key))

    def table(self, key: str) -> "Table":
        """The table under `key`; an empty one if the key is absent."""
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            self.fail(key, f"'{key}' must be a table")
        return Table(self.path, self.lines, values, self.line_of(key) - 1)

    def tables(self) -> dict[str, "Table"]:
        """Each [name] of a file that holds nothing else."""
        starts = {name: index for index, name in self._headers(r"\[\s*(\w+)\s*\]")}
        return {
            name: Table(self.path, self.lines, values, starts[name])
            if name in starts
            else self.table(name)
            for name, values in self.values.items()
        }

    def array(self, key: str, within: str = "") -> list["Table"]:
        """Each [[key]] of the file, or each [[within.key]] of this table."""
        header = f"{within}.{key}" if within else key
        items = self.values.get(key, [])
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            self.fail(key, f"start each entry with [[{header}]], in double brackets")
        found = self._headers(rf"\[\[\s*({header})\s*\]\]")
        starts = list(islice((index for index, _ in found), len(items)))
        if len(starts) != len(items):  # Inline tables have no headers.
            starts = [self.line_of(key) - 1] * len(items)
        return [Table(self.path, self.lines, *entry) for entry in zip(items, starts, strict=True)]

    def _headers(self, pattern: str) -> Iterator[tuple[int, str]]:
        header = re.compile(rf"\s*{pattern}\s*(#|$)")
        for index in range(self.start, len(self.lines)):
            if found := header.match(self.lines[index]):
                yield index, found[1]


def read(path: Path) -> Table:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise FileError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from error
    lines = text.split("\n")
    try:
        return Table(path, lines, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = int(place[1]) if place else len(lines)
        raise FileError(f"{path}:{line}: not valid TOML: {error}") from error
    except RecursionError:
        raise FileError(f"{path}: its arrays or tables are nested too deeply") from None
    except ValueError as error:  # Such as a number with thousands of digits.
        raise FileError(f"{path}: not valid TOML: {error}") from error
