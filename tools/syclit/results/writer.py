"""The result file, and its summary."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from syclit.errors import CannotRun
from syclit.lit.verdicts import BUILT, FAILING, Result, explain
from syclit.paths import FOLDERS, ROOT, name_of

FORMAT = 1

Encoder = Callable[[Any], bytes]
_TAIL = b"\n]}\n"


def suite_version() -> str:
    """A digest of the tests, the library and the rules."""
    digest = hashlib.sha256()
    for file in sorted(
        f for folder in (*FOLDERS, "lib", "rules") for f in (ROOT / folder).rglob("*.*")
    ):
        if file.suffix in (".c", ".h", ".cpp", ".hpp", ".toml"):
            digest.update(name_of(file).encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:16]


def _encode(result: Result) -> bytes:
    return json.dumps(result).encode()


def _lines(results: Sequence[Result], encode: Encoder = _encode) -> bytes:
    return b",".join(b"\n" + encode(result) for result in results)


def write(path: Path, content: dict[str, Any], encode: Encoder = _encode) -> None:
    """Writes one result a line, and replaces an existing file in one step."""
    head = json.dumps({key: value for key, value in content.items() if key != "results"}, indent=1)
    opening = head.removesuffix("\n}").encode() + b',\n "results": ['
    data = b"".join([opening, _lines(content["results"], encode), _TAIL])
    try:
        if path.exists() and not path.is_file():  # Such as /dev/stdout.
            path.write_bytes(data)
            return
        target = path.resolve()
        (new := target.with_name(f".{target.name}.{os.getpid()}")).write_bytes(data)
        new.replace(target)
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None


def append(path: Path, results: Sequence[Result]) -> None:
    """Adds to a file that `write` made, in one write that leaves it valid. The caller locks it."""
    if results:
        with path.open("r+b", buffering=0) as file:
            file.seek(-len(_TAIL) - 1, os.SEEK_END)
            file.write((b"" if file.read(1) == b"[" else b",") + _lines(results) + _TAIL)


def totals(counts: Counter[str]) -> str:
    """Of a count for each status."""
    failed = sum(counts[status] for status in FAILING)
    passed, skipped = counts["pass"] + counts["xpass"], counts["skip"] + counts["xfail"]
    return f"{passed} passed, {failed} failed, {skipped} skipped"


def summary(results: Sequence[Result], with_skips: bool = False) -> str:
    """Each failure, then the unexpected passes, then the totals. If all were skips, says why."""
    counts = Counter(result["status"] for result in results)
    lines = [
        f"SKIP: {r['test']} {r['case']} on {r['device']}: {r.get('reason', '')}"
        for r in results
        if r["status"] == "skip" and (with_skips or len(counts) == 1) and r.get("reason") != BUILT
    ]
    lines += [f"{explain(result)}\n" for result in results if result["status"] in FAILING]
    lines += [
        f"XPASS: {r['test']} {r['case']} on {r['device']} passes, though "
        f"{r['expectation']['origin']} expects a failure"
        for r in results
        if r["status"] == "xpass"
    ]
    if counts["xfail"]:
        lines.append(
            f"{counts['xfail']} known failures count as skipped; --no-expectations shows them"
        )
    return "\n".join([*lines, totals(counts)])
