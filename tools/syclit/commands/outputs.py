"""Writes a command's output files, and never over what a slip on its command line would lose."""

from collections.abc import Sequence
from pathlib import Path

from syclit.errors import CannotRun

_KINDS = {".c": "source", ".cpp": "source", ".h": "source", ".toml": "TOML", ".json": "JSON"}


def check(output: Path, inputs: Sequence[Path] = (), own_suffix: str = "") -> None:
    if output.resolve() in [each.resolve() for each in inputs]:
        raise CannotRun(f"{output} is an input too; choose another name for the output")
    kind = output.suffix != own_suffix and _KINDS.get(output.suffix)
    if kind and output.is_file() and output.stat().st_size:
        raise CannotRun(f"{output} is a {kind} file, which would be lost; name another output")
    if not output.absolute().parent.is_dir():
        raise CannotRun(f"cannot write {output}: there is no such folder")


def save(path: Path, text: str, inputs: Sequence[Path]) -> None:
    check(path, inputs)
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
