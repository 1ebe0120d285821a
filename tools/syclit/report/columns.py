"""The page's columns: one for each device of each run, those on the same driver side by side."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from syclit import device_ids
from syclit.results.model import Device, Result, Run


@dataclass(frozen=True)
class Column:
    run: Run
    device: Device
    results: list[Result]

    @property
    def spec(self) -> str:
        return self.device.id.partition(":")[0]

    @property
    def driver(self) -> str:
        """The same text for a SYCL device and for the driver's own device beneath it."""
        backend, platform, name = self.device.identity
        api, version = device_ids.api_of(backend), self.device.versions.get("driver", "")
        if api != "opencl":
            # Such an API has no platforms and one driver in a run, whose version each side words
            # in its own way.
            direct = [d for d in self.run.devices if d.identity[::2] == (api, name)]
            platform, version = api, direct[0].versions.get("driver", "") if direct else version
        return ", ".join(filter(None, (name, platform, version.strip())))


def arrange(runs: Sequence[Run]) -> list[Column]:
    """Drivers come in the order given, and on each the runtimes before the direct runs."""
    by_driver: dict[str, list[Column]] = defaultdict(list)
    for run in runs:
        by_device: dict[str, list[Result]] = defaultdict(list)
        for result in run.results:
            if result.status != "inapplicable":
                by_device[result.device].append(result)
        for device in run.devices:
            column = Column(run, device, by_device[device.id])
            by_driver[column.driver].append(column)
    return [
        column
        for columns in by_driver.values()
        for column in sorted(columns, key=lambda each: not device_ids.is_sycl(each.device.id))
    ]
