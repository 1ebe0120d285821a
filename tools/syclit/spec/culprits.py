"""Tells a failure of the driver from one of our own code above it."""

import re

from syclit.results.model import Failure

# As each backend words an error code from its driver.
_DRIVER_REFUSAL = re.compile(r"\b(?:cl|cu|ze)[A-Z]\w+ gave ")
_HEADING = re.compile(r"^.*:$", re.MULTILINE)


def is_the_drivers(failure: Failure) -> bool:
    """Whether the driver refused a call, or crashed in one or on a thread of its own."""
    if failure.kind == "refused":
        return bool(_DRIVER_REFUSAL.search(failure.message))
    if failure.kind != "crash":
        return False
    heading, _, rest = failure.stack.partition("\n")
    frames = _HEADING.split(rest)[0]
    return bool(failure.call) or (heading == "thread that crashed:" and "(libsyclit" not in frames)
