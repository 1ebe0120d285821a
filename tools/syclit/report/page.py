"""The self-contained HTML page. Its script builds it from JSON, and sets text only as text."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from string import Template

import msgspec

from syclit.report import page_data
from syclit.results.model import Run


def _asset(name: str) -> str:
    return files("syclit.report").joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def render(runs: Sequence[Run]) -> str:
    style, script = _asset("page.css"), _asset("page.js")
    return Template(_asset("page.html")).substitute(
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        # With no `<`, nothing in the data can end its element.
        data=msgspec.json.encode(page_data.build(runs)).decode().replace("<", "\\u003c"),
    )
