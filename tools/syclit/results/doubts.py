"""Why finding no failure in a run would prove nothing. A run or comparison then exits with 2."""

from collections import Counter
from collections.abc import Iterator

from syclit.device_ids import Selector
from syclit.errors import CannotRun
from syclit.markup import counted
from syclit.results.model import UNEXPECTED, Run


def is_partial(run: Run) -> bool:
    return not run.complete or len(run.results) < (run.total or 0)


def _doubts(run: Run) -> Iterator[str]:
    if not run.complete:
        yield "is incomplete"
    if is_partial(run):
        yield f"has {len(run.results)} of the {run.total} results that it was written with"
    if errors := sum(result.status == "error" for result in run.results):
        yield f"has {counted(errors, 'error')} of a test, the harness or the machine"
    if run.shard and run.shard.count > 1:  # The other shards may have had all the work.
        return
    if not run.results:
        yield "has no results"
    ids = {result.device for result in run.results if result.judged}
    judged = [device for device in run.devices if device.id in ids]
    if not judged:
        yield "judged no case"
    for selector in map(Selector.parse, run.selection.devices if run.selection else ()):
        if not any(selector.picks(device.id, device.type) for device in judged):
            yield f"judged no case on {selector.text}"


def of(run: Run) -> str:
    """What follows "the run"; empty if there is no doubt."""
    return next(_doubts(run), "")


def unusable_devices(run: Run) -> list[str]:
    """Those on which most cases failed before their first check, as when no context can be made.

    That is a verdict, but two runs that agree on it have compared next to nothing.
    """
    balance = Counter[str]()
    for result in run.results:
        if result.judged:
            stillborn = result.status in UNEXPECTED and not result.checks
            kinds = {failure.kind for failure in result.failures} if stillborn else set()
            early = "refused" in kinds or (bool(kinds & {"crash", "timeout"}) and result.line > 0)
            balance[result.device] += 1 if early else -1
    return [device for device, excess in balance.items() if excess > 0]


def exit_status(run: Run) -> int:
    if doubt := of(run):
        raise CannotRun(f"the run {doubt}")
    return any(result.status in UNEXPECTED for result in run.results)
