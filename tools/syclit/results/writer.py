"""Writes result files."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from syclit.errors import CannotRun
from syclit.paths import FOLDERS, ROOT, name_of
from syclit.results.model import Result, Run, as_json

Encoder = Callable[[Result], bytes]
_TAIL = b"\n]}\n"


def suite_version() -> str:
    """A digest of the tests, the library and the rules."""
    digest = hashlib.sha256()
    for file in sorted(
        f for folder in (*FOLDERS, "lib", "rules") for f in (ROOT / folder).rglob("*.*")
    ):
        if file.suffix in (".c", ".h", ".cc", ".cpp", ".hpp", ".toml"):
            digest.update(name_of(file).encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:16]


def _encode(result: Result) -> bytes:
    return json.dumps(result, default=as_json).encode()


def _lines(results: Sequence[Result], encode: Encoder = _encode) -> bytes:
    return b",".join(b"\n" + encode(result) for result in results)


def write(path: Path, run: Run, encode: Encoder = _encode) -> None:
    """Writes one result a line, and replaces an existing file in one step."""
    keys = as_json(replace(run, total=len(run.results) if run.complete else None))
    del keys["results"]
    head = json.dumps(keys, indent=1, default=as_json).removesuffix("\n}").encode()
    data = b"".join([head, b',\n "results": [', _lines(run.results, encode), _TAIL])
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_bytes(data)
            return
        target = path.resolve()
        new = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            new.write_bytes(data)
            new.replace(target)
        finally:
            new.unlink(missing_ok=True)
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None


def append(path: Path, results: Sequence[Result]) -> None:
    """Adds to a file that `write` made, and leaves it valid. The caller locks it.

    What a full disk has no room for is left out; `write` reports that at the run's end.
    """
    if not results:
        return
    with path.open("r+b", buffering=0) as file:
        end = file.seek(-len(_TAIL) - 1, os.SEEK_END) + 1
        data = (b"" if file.read(1) == b"[" else b",") + _lines(results) + _TAIL
        try:
            written = file.write(data)
        except OSError:
            written = 0
        if written < len(data):
            file.truncate(end + len(_TAIL))
            os.pwrite(file.fileno(), _TAIL, end)
