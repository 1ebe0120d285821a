"""The driver backends, as their descriptors give them (docs/backends.md)."""

from typing import Literal

import msgspec

from syclit.paths import LIB


class Backend(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    order: int  # Among the backends, wherever they are listed.
    api: str  # Its t_api.
    device_header: str  # Relative to lib/.
    code: Literal["cl", "ptx", "spv"]  # What it loads, which is also that file's suffix.
    needs_header: str = ""


def _read() -> dict[str, Backend]:
    found = {
        file.parent.name: msgspec.json.decode(file.read_bytes(), type=Backend)
        for file in LIB.glob("backends/*/backend.json")
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


BACKENDS = _read()
