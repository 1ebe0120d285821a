"""What a result file holds. docs/results.schema.json is generated from these types."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field

from syclit import device_ids
from syclit.case_names import is_outside_cases

Status = Literal["pass", "fail", "crash", "timeout", "skip", "xfail", "xpass", "flaky", "error"]
Count = Annotated[int, Meta(ge=0)]
Ordinal = Annotated[int, Meta(ge=1)]


class _Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Device(_Record):
    """A device, as one backend shows it."""

    id: str
    platform: str
    name: str
    versions: dict[str, str]
    libraries: list[str]
    type: str = ""

    @property
    def backend(self) -> str:
        return device_ids.backend_of(self.id)

    @property
    def identity(self) -> tuple[str, str, str]:
        return device_ids.identity(self.id, self.platform, self.name)

    @property
    def title(self) -> str:
        return f"{self.id} {self.name.strip()} ({self.platform.strip()})"


class Failure(_Record):
    """One check that failed, or the crash or hang that ended a case."""

    kind: str
    message: str


class Runs(_Record):
    """How often a flaky case failed."""

    failed: Count
    total: Count


class Blame(_Record):
    """What a failure through SYCL did directly on the same driver."""

    layer: Literal["runtime", "driver", "unknown"]
    reason: str


class Excuse(_Record):
    """The expectation that made a result xfail or xpass."""

    reason: str
    origin: str
    tracker: str = ""
    intermittent: bool = False


class Result(_Record):
    """One case on one device."""

    test: str
    case: str
    device: str
    status: Status
    standing: Literal["required", "extension", "quality"] = field(name="class")
    subject: Literal["runtime", "driver", "reference"]
    sentence: str = ""
    line: Count = 0
    seconds: Annotated[float, Meta(ge=0)] | None = None
    checks: Count = 0
    counts: dict[str, Count] | None = None
    threaded: bool = False
    reason: str = ""
    calls: str = ""
    failures: tuple[Failure, ...] = ()
    rule: str = ""
    clause: str = ""
    rerun: str = ""
    runs: Runs | None = None
    blame: Blame | None = None
    expectation: Excuse | None = None

    @property
    def outside_cases(self) -> bool:
        """True for `(file)` and `(exit)`."""
        return is_outside_cases(self.case)

    @property
    def passed(self) -> bool:
        return self.status in ("pass", "xpass")

    @property
    def failed(self) -> bool:
        """Whether or not an expectation excuses it."""
        return self.status not in ("pass", "xpass", "skip")

    @property
    def title(self) -> str:
        return f"{self.test} {self.case} on {self.device}"

    def brief(self) -> list[str]:
        """Why it did not pass, in a few lines."""
        lines = [
            self.failures[0].message.partition("\n")[0] if self.failures else self.reason,
            self.expectation and f"known: {self.expectation.reason}",
            self.blame and f"blame: {self.blame.reason}",
            self.rerun and f"rerun: {self.rerun}",
        ]
        return [line for line in lines if line]


class Shard(_Record):
    """Which part of a sharded run this is."""

    index: Ordinal
    count: Ordinal


class Run(_Record):
    """A syclit result file, format 1."""

    format: Literal[1]
    complete: bool
    devices: list[Device]
    results: list[Result]
    label: str = ""
    started: str = ""
    suite: str = ""
    shuffle: str = ""
    shard: Shard | None = None

    @property
    def doubt(self) -> str:
        """Why finding no failure in it would prove nothing; empty if there is no such reason."""
        return "is incomplete" if not self.complete else "" if self.results else "has no results"


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Run)}


if __name__ == "__main__":
    print(msgspec.json.format(msgspec.json.encode(schema())).decode())
