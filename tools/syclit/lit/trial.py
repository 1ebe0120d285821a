"""All that it takes to judge a file: repeats, reruns of what failed, and blame."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from syclit import devices
from syclit.build import text
from syclit.case_names import without_variant
from syclit.devices import Device
from syclit.errors import CannotRun
from syclit.lit import aftermath, blame, evidence, execution
from syclit.lit.execution import Outcome, in_company_of
from syclit.lit.script import DeviceTest
from syclit.lit.session import Session, check_room
from syclit.lit.verdicts import Judge
from syclit.results import counting, repeats
from syclit.results.model import FAILING, UNEXPECTED, WHOLE_FILE, Result

# A case that has used this long to fail is most likely waiting out its deadline.
_SLOW_SECONDS = 20


def _again(test: DeviceTest, device: Device, session: Session, lit_config: Any) -> list[Result]:
    fresh = DeviceTest(test.suite, test.config, test.source, device)
    return execution.execute(fresh, replace(session, shares_workers=False), lit_config).results


def _by_case(runs: Sequence[list[Result]]) -> list[list[Result]]:
    """A result for the whole file or for the exit is there only when it fails."""
    found: dict[str, list[Result]] = defaultdict(list)
    for results in runs:
        for result in results:
            found[result.case].append(result)
    for own in found.values():
        if own[0].outside_cases:
            own += [own[0].as_pass()] * (len(runs) - len(own))
    return list(found.values())


def _is_unsettled(runs: Sequence[Result], reruns: int) -> bool:
    """Whether one more run could tell a race from a steady failure."""
    last = runs[-1]
    if repeats.lasting_races(runs):
        return len(runs) < counting.ALWAYS
    if not all(run.status in UNEXPECTED for run in runs):
        return False
    if last.case == WHOLE_FILE and last.failures[0].kind in ("refused", "timeout"):
        return False  # It did not build, or it took the whole file's deadline.
    return len(runs) <= (1 if _is_slow(last) else reruns)


def _is_slow(result: Result) -> bool:
    return result.status == "timeout" and (result.seconds or 0) > _SLOW_SECONDS


def _find_company(
    test: DeviceTest, session: Session, lit_config: Any, results: list[Result]
) -> None:
    """Marks the failures that may need the cases before them in order to show."""
    steady = []
    for result in results:
        if result.status in UNEXPECTED and not result.outside_cases and len(results) > 1:
            result.company = result.status == "flaky"
            steady += [] if result.company or _is_slow(result) else [result]
    if steady:
        alone = _again(test, test.device, session.with_cases(r.case for r in steady), lit_config)
        passed = {result.case for result in alone if result.passed}
        for result in steady:
            result.company = result.case in passed


def _assign_blame(
    test: DeviceTest, session: Session, lit_config: Any, failed: list[Result]
) -> None:
    # A driver has no modes, so a failure in one is held against the case's plain form.
    session = replace(session, settings=replace(session.settings, modes=""))
    in_company = any(result.company for result in failed)
    names = session.settings.cases if in_company else [result.case for result in failed]
    session = session.with_cases(map(without_variant, names))
    beneath = devices.beneath(session.settings, test.device)
    count = 1 if any(map(_is_slow, failed)) else session.settings.reruns
    runs = [_again(test, beneath, session, lit_config) for _ in range(count)] if beneath else []
    direct = {own[0].case: repeats.combine(own) for own in _by_case(runs)}
    has_own_kernels = text.of_test(test.source, ()) is not None
    for result in failed:
        same = direct.get(result.case) or direct.get(without_variant(result.case))
        result.blame = blame.assign(result, same, has_own_kernels)


def _judge(test: DeviceTest, session: Session, lit_config: Any, first: Outcome) -> list[Result]:
    """Each rerun is of the whole file, so that a case has the company that it failed in."""
    settings, judge = session.settings, Judge(session.settings, test.source, test.device)
    xfail_line = test.isExpectedToFail()

    def fresh() -> list[Result]:
        return judge.excused(_again(test, test.device, session, lit_config), xfail_line)

    runs = [judge.excused(first.results, xfail_line)]
    least = settings.repeat
    if doubted := aftermath.doubted(runs[0], first.after_failure):
        runs = [aftermath.replaced(runs[0], doubted, fresh())]
        if aftermath.unconfirmed(doubted, runs[0]):  # It may have been a race.
            least = max(least, settings.reruns + 1)
    # A case that the later runs never reach would stay unsettled for ever.
    most = max(counting.ALWAYS, settings.reruns + 1) if settings.reruns else 0
    while len(runs) < least or (
        len(runs) < most and any(_is_unsettled(own, settings.reruns) for own in _by_case(runs))
    ):
        runs.append(fresh())
        if any(result.status == "error" and result.outside_cases for result in runs[-1]):
            break
    results = [repeats.combine(own) for own in _by_case(runs)]
    results = aftermath.with_unconfirmed(results, doubted)
    failed = [r for r in results if r.status in UNEXPECTED and not r.outside_cases]
    if settings.reruns and failed:
        _find_company(test, session, lit_config, results)
        if test.device.through_sycl and test.source.suffix == ".c":
            _assign_blame(test, session, lit_config, failed)
    return results


def conduct(test: DeviceTest, session: Session, lit_config: Any) -> Outcome:
    outcome = execution.execute(test, session, lit_config)
    if not outcome.cannot_run and (outcome.after_failure or any(r.judged for r in outcome.results)):
        outcome.results = _judge(test, session, lit_config, outcome)
    failing = [result for result in outcome.results if result.status in FAILING]
    try:
        if failing:
            check_room()
    except CannotRun as error:  # A driver that cannot write its files may fail in any way.
        judge = Judge(session.settings, test.source, test.device)
        kept = [result for result in outcome.results if result.status not in FAILING]
        lost = judge.whole_file("error", "error", str(error))
        return replace(outcome, results=[*kept, lost], cannot_run=True)
    for result in failing:
        once = result.status == "flaky" and result.runs and result.runs.failed == 1
        if once and outcome.earlier and result.case not in outcome.after_failure:
            result.reason = result.reason or in_company_of(outcome.earlier)
        result.rerun = evidence.rerun_command(session, test.source, test.device, result)
    return outcome
