"""What a device's id says. It is its backend and an index, as in `cuda:0` or `sycl:opencl:1`."""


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
