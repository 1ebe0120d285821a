"""The result file, and its summary."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from syclit.errors import CannotRun
from syclit.verdicts import FAILING, Result, explain

FORMAT = 1


def document(
    devices: list[dict[str, Any]], results: list[Result], complete: bool
) -> dict[str, Any]:
    ordered = sorted(results, key=lambda result: (result["device"], result["test"]))
    return {"format": FORMAT, "complete": complete, "devices": devices, "results": ordered}


def write(path: Path, content: dict[str, Any]) -> None:
    try:
        path.write_text(json.dumps(content, indent=1) + "\n")
    except OSError as error:
        raise CannotRun(f"cannot write {path}: {error.strerror}") from None


def summary(results: Sequence[Result]) -> str:
    """Each failure, then the unexpected passes, then the totals."""
    counts = Counter(result["status"] for result in results)
    lines = [f"{explain(result)}\n" for result in results if result["status"] in FAILING]
    lines += [
        f"XPASS: {r['test']} {r['case']} on {r['device']} passes, though {r['expectation']['origin']}"
        " expects a failure"
        for r in results
        if r["status"] == "xpass"
    ]
    if counts["xfail"]:
        lines.append(
            f"{counts['xfail']} known failures count as skipped; --no-expectations shows them"
        )
    failed = sum(counts[status] for status in FAILING)
    passed, skipped = counts["pass"] + counts["xpass"], counts["skip"] + counts["xfail"]
    return "\n".join([*lines, f"{passed} passed, {failed} failed, {skipped} skipped"])
