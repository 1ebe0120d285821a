"""Writes a command's output files, and never over what a slip on its command line would lose."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from syclit.errors import CannotRun

_KINDS = dict.fromkeys((".c", ".cc", ".cpp", ".h"), "source") | {".toml": "TOML", ".json": "JSON"}


def check(output: Path, inputs: Sequence[Path] = (), own_suffix: str = "") -> None:
    if output.resolve() in [each.resolve() for each in inputs]:
        raise CannotRun(f"{output} is an input too; choose another name for the output")
    kind = output.suffix != own_suffix and _KINDS.get(output.suffix)
    if kind and output.is_file() and output.stat().st_size:
        raise CannotRun(f"{output} is a {kind} file, which would be lost; name another output")
    if not output.absolute().parent.is_dir():
        raise CannotRun(f"cannot write {output}: there is no such folder")


@contextmanager
def replacing(output: Path) -> Iterator[None]:
    """Renames an earlier run's file until there is a new one, so that none stale is trusted."""
    if not output.is_file():
        yield
        return
    target = output.resolve()
    names = (target.with_name(f"{target.name}.stale{n or ''}") for n in itertools.count())
    try:
        stale = target.replace(next(name for name in names if not name.exists()))
    except OSError as error:
        raise CannotRun(f"cannot write {output}: {error.strerror}") from None
    try:
        yield
    finally:
        if target.exists():
            stale.unlink()
        else:
            print(f"syclit: the earlier {output} is now {stale.name}", file=sys.stderr)


def save(path: Path, text: str, inputs: Sequence[Path]) -> None:
    check(path, inputs)
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None
