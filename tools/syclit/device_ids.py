"""What a device's id says. It is its backend and an index, as in `cuda:0` or `sycl:opencl:1`."""

import re
from dataclasses import dataclass

from syclit.backends import BACKENDS
from syclit.errors import CannotRun

DRIVERS = tuple(BACKENDS)
_SELECTOR = re.compile(
    r"(sycl:[a-z_][a-z_\d]*|sycl:\*|[a-z_]+|\*)(?::(cpu|gpu|accelerator|\d+|\*))?"
)


def backend_of(device_id: str) -> str:
    return device_id.rpartition(":")[0]


def index_of(device_id: str) -> str:
    return device_id.rpartition(":")[2]


def api_of(backend: str) -> str:
    """The driver's API, whether or not a SYCL runtime is on top of it."""
    return backend.removeprefix("sycl:")


def is_sycl(backend_or_id: str) -> bool:
    return backend_or_id.startswith("sycl:")


def identity(device_id: str, platform: str, name: str) -> tuple[str, str, str]:
    """What stays the same across driver versions and indexes."""
    return backend_of(device_id), " ".join(platform.split()), " ".join(name.split())


@dataclass(frozen=True)
class Selector:
    text: str
    backend: str
    which: str

    @staticmethod
    def parse(text: str) -> "Selector":
        whole = re.sub(r"^sycl(:(cpu|gpu|accelerator))?$", r"sycl:*\1", text)
        found = _SELECTOR.fullmatch("*" if whole == "all" else whole)
        if not found or not (found[1] in (*DRIVERS, "*") or is_sycl(found[1])):
            raise CannotRun(
                f"'{text}' is not a selector. It is [sycl:]BACKEND:DEVICE, with a backend of "
                f"{', '.join(DRIVERS)} and a device of cpu, gpu, accelerator, a number or *, "
                "as in opencl:cpu. `syclit devices` lists the devices"
            )
        return Selector(text, found[1], found[2] or "*")

    @property
    def probes(self) -> tuple[str, ...]:
        return (*DRIVERS, "sycl") if self.backend == "*" else (self.backend.partition(":")[0],)

    def picks(self, device_id: str, device_type: str) -> bool:
        backends = ("*", backend_of(device_id), "sycl:*" if is_sycl(device_id) else "")
        return self.backend in backends and self.which in ("*", device_type, index_of(device_id))
