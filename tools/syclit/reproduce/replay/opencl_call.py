"""One OpenCL call, as the journal has it."""

import struct
from dataclasses import dataclass, field

from syclit.reproduce.journal import Entry, Recording
from syclit.reproduce.replay.steps import Span

KINDS = {
    "cl_context": "context",
    "cl_command_queue": "queue",
    "cl_program": "program",
    "cl_kernel": "kernel",
    "cl_event": "event",
    "cl_mem": "buffer",
    "cl_sampler": "sampler",
    "cl_device_id": "device",
    "cl_platform_id": "platform",
    "cl_command_buffer_khr": "commands",
}
STATUS = 0x11D3  # CL_EVENT_COMMAND_EXECUTION_STATUS


def words_in(data: bytes, count: int) -> list[int]:
    return list(struct.unpack_from(f"{min(count, len(data) // 8)}Q", data))


@dataclass
class Call:
    entry: Entry
    types: dict[str, str] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)
    spans: dict[str, Span] = field(default_factory=dict)  # What its pointers point to.
    locals: list[str] = field(default_factory=list)
    trouble: str = ""

    def __post_init__(self) -> None:
        for name, type_name, value in (p.split(",") for p in self.entry.get("parameter", [])):
            self.types[name], self.values[name] = type_name, int(value)

    def __getitem__(self, name: str) -> int:
        return self.values.get(name, 0)

    @property
    def function(self) -> str:
        return self.entry.one("function")

    @property
    def code(self) -> int:
        return self.entry.outcome.number("code") if self.entry.outcome else 0

    @property
    def made(self) -> int:
        return self.entry.outcome.number("made") if self.entry.outcome else 0

    def words(self, name: str, count: int) -> list[int]:
        return words_in(self.entry.blob(name), count)

    def returned(self, name: str) -> list[int]:
        outcome = self.entry.outcome
        count = 1 if name == "event_out" else self["count"]
        return words_in(outcome.blob(name), count) if outcome and not self.code else []

    def extent(self, side: str) -> int:
        """How many bytes the call touches from a pointer on. An image's pixel may have 16."""
        if "region" not in self.values:
            return self["size"] or ("image" in self.values) << 20
        width, height, depth = [*self.words("region", 3), 1, 1, 1][:3]
        x, y, z = [*self.words(f"{side}_origin", 3), 0, 0, 0][:3]
        row = self[f"{side}_row"] or width * (16 if "Image" in self.function else 1)
        return (z + depth) * (self[f"{side}_slice"] or row * height) + y * row + x


def find_device(recording: Recording) -> str:
    """The device of the first context, by its place in the lists that the loader gave."""
    calls = [Call(entry) for entry in recording.entries if entry.kind == "call"]
    chosen = next((c.words("devices", 1) for c in calls if c.function == "clCreateContext"), [])
    platforms = next((found for c in calls if (found := c.returned("platforms_out"))), [])
    for call in calls:
        devices = call.returned("devices_out") if call.function == "clGetDeviceIDs" else []
        if chosen and chosen[0] in devices and call["platform"] in platforms:
            place = platforms.index(call["platform"]), devices.index(chosen[0])
            if place != (0, 0):
                return (
                    "cl_platform_id platforms[64];\ncl_device_id devices[64];\ncl_uint found;\n"
                    "OK(clGetPlatformIDs(64, platforms, &found));\n"
                    f"platform = platforms[{place[0]} % found];\n"
                    "OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, &found));\n"
                    f"device = devices[{place[1]} % found];"
                )
    return (
        "OK(clGetPlatformIDs(1, &platform, NULL));\n"
        "OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));"
    )
