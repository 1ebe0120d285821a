"""The driver backends, as their descriptors give them (docs/backends/adding.md)."""

import json
from dataclasses import dataclass
from typing import Literal

from syclit.paths import LIB


@dataclass(frozen=True)
class Backend:
    title: str
    order: int  # Among the backends, wherever they are listed.
    api: str  # Its t_api.
    device_header: str  # Relative to lib/.
    code: Literal["cl", "ptx", "spv"]  # What it loads, which is also that file's suffix.
    needs_header: str = ""


def _read() -> dict[str, Backend]:
    found = {
        file.parent.name: Backend(**json.loads(file.read_bytes()))
        for file in LIB.glob("backends/*/backend.json")
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


BACKENDS = _read()
