"""A Markdown summary, for a pull request."""

from collections import Counter
from collections.abc import Sequence

from syclit.markup import bullets, code, counted
from syclit.results import doubts, triage
from syclit.results.model import FAILING, Result, Run
from syclit.results.summary import totals

_LISTS = {"Failures": FAILING, "Unexpected passes": ("xpass",)}


def _item(result: Result, label: str) -> str:
    head = f"{label}{code(result.title)}: {result.status} ({result.standing})"
    return "\n  - ".join([head, *map(code, result.brief())])


def _known(runs: Sequence[Run]) -> list[str]:
    known = triage.findings(r for run in runs for r in run.results if r.status == "xfail")
    items = [
        f"{code(each.name)} ({each.severity or 'unrated'}, "
        f"{counted(len(each.results), 'result')}): {code(each.cause.reason)}"
        for each in known
        if each.cause
    ]
    return [f"### Known failures: {triage.in_words(known)}", bullets(items)] if items else []


def render(runs: Sequence[Run]) -> str:
    everything = Counter[str](result.status for run in runs for result in run.results)
    unsure = sorted({f", but a run {doubts.of(run)}" for run in runs if doubts.of(run)})
    devices = []
    for run in runs:
        statuses = {device.id: Counter[str]() for device in run.devices}
        for result in run.results:
            statuses[result.device][result.status] += 1
        part = f", shard {run.shard.index} of {run.shard.count}" if run.shard else ""
        devices += [
            f"{code(run.label)}{part}, {code(device.title)}: {totals(statuses[device.id])}"
            + "".join(f"\n  - {code(f'{key} {value}')}" for key, value in device.versions.items())
            for device in run.devices
        ]
    blocks = [f"## syclit: {totals(everything)}{''.join(unsure)}", bullets(devices)]
    for heading, wanted in _LISTS.items():
        items = [
            _item(result, f"{code(run.label)}, " if len(runs) > 1 else "")
            for run in runs
            for result in run.results
            if result.status in wanted
        ]
        blocks += [f"### {heading} ({len(items)})", bullets(items)] if items else []
    return "\n\n".join([*blocks, *_known(runs)]) + "\n"
