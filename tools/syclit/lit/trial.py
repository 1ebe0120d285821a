"""All that it takes to judge a file: repeats, reruns of what failed, and blame."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from syclit import devices
from syclit.case_names import is_outside_cases, without_variant
from syclit.devices import Device
from syclit.lit import execution
from syclit.lit.execution import Outcome
from syclit.lit.script import DeviceTest
from syclit.lit.session import Session
from syclit.lit.verdicts import FAILING, Judge, Result


def _again(test: DeviceTest, device: Device, session: Session, lit_config: Any) -> Outcome:
    fresh = DeviceTest(test.suite, test.config, test.source, device)
    return execution.execute(fresh, session, lit_config)


def _only(session: Session, results: Iterable[Result]) -> Session:
    return session.with_cases(r["case"] for r in results if not is_outside_cases(r["case"]))


def _combine(runs: Sequence[Result], total: int) -> Result:
    """One case's results from several runs. One that failed in only some is flaky, never a pass."""
    failed = [run for run in runs if run["status"] in FAILING]
    result = dict((failed or runs)[0])
    # A result for the whole file or for the exit is there only when it fails.
    total = total if is_outside_cases(result["case"]) else len(runs)
    if failed and len(failed) < total:
        result |= {"status": "flaky", "runs": {"failed": len(failed), "total": total}}
    if "counts" in result and not failed:
        counts = result["counts"].items()
        same = {k: n for k, n in counts if all(run.get("counts", {}).get(k) == n for run in runs)}
        result["counts"] = same
    return result


def _merge(outcomes: Sequence[list[Result]]) -> list[Result]:
    by_case: dict[str, list[Result]] = defaultdict(list)
    for results in outcomes:
        for result in results:
            by_case[result["case"]].append(result)
    return [_combine(runs, len(outcomes)) for runs in by_case.values()]


def _can_rerun(result: Result) -> bool:
    """A .cpp file is one case. If it did not build, or took its long deadline, once is enough."""
    if result["test"].endswith(".cpp"):
        return result["failures"][0]["kind"] not in ("refused", "timeout")
    return not is_outside_cases(result["case"])


def _suspects(judge: Judge, results: Sequence[Result], xfail_line: bool) -> list[Result]:
    """The cases that fail with no expectation to excuse them."""
    judged = [dict(result) for result in results]
    judge.apply_expectations(judged, xfail_line)
    return [
        result
        for result, verdict in zip(results, judged, strict=True)
        if verdict["status"] in ("fail", "crash", "timeout") and _can_rerun(result)
    ]


def _rerun(test: DeviceTest, session: Session, lit_config: Any, suspects: list[Result]) -> None:
    for attempt in range(1, session.settings.reruns + 1):
        if not suspects:
            return
        outcome = _again(test, test.device, _only(session, suspects), lit_config)
        passed = {result["case"] for result in outcome.results if result["status"] == "pass"}
        for result in suspects:
            if result["case"] in passed:
                result |= {"status": "flaky", "runs": {"failed": attempt, "total": attempt + 1}}
        # A hang may cost its whole deadline each time, so it gets one rerun.
        suspects = [result for result in suspects if result["status"] in ("fail", "crash")]


def _blame(direct: Result | None) -> dict[str, str]:
    if direct and direct["status"] == "pass":
        return {"layer": "runtime", "reason": "it fails only through SYCL"}
    if direct and direct["status"] in ("fail", "crash", "timeout"):
        through = " under our reference layer" if direct["subject"] == "reference" else ""
        return {"layer": "driver", "reason": f"it fails on the driver too{through}"}
    why = direct.get("reason", direct["status"]) if direct else "no such device or case"
    return {"layer": "unknown", "reason": f"it cannot be run directly on the driver: {why}"}


def _assign_blame(
    test: DeviceTest, session: Session, lit_config: Any, failed: list[Result]
) -> None:
    twin = devices.beneath(session.settings, test.device)
    direct = _again(test, twin, _only(session, failed), lit_config).results if twin else []
    by_case = {result["case"]: result for result in direct}
    for result in failed:
        name = result["case"]
        result["blame"] = _blame(by_case.get(name) or by_case.get(without_variant(name)))


def conduct(test: DeviceTest, session: Session, lit_config: Any) -> Outcome:
    judge = Judge(session.settings, test.source, test.device)
    outcome = execution.execute(test, session, lit_config)
    statuses = {result["status"] for result in outcome.results}
    if statuses <= {"skip"} or outcome.cannot_run:
        return outcome
    repeats = range(1, session.settings.repeat)
    others = [_again(test, test.device, session, lit_config).results for _ in repeats]
    outcome.results = _merge([outcome.results, *others])

    xfail_line = statuses != {"error"} and test.isExpectedToFail()
    if session.settings.reruns and (suspects := _suspects(judge, outcome.results, xfail_line)):
        _rerun(test, session, lit_config, suspects)
        if test.device.through_sycl and test.source.suffix == ".c":
            _assign_blame(test, session, lit_config, suspects)
    judge.apply_expectations(outcome.results, xfail_line)
    return outcome
