"""`compare` over generated pairs of runs, and the error rates of its counting."""

import copy
from collections import Counter
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from result_samples import QUICK, content, failure, main, result, saved

from syclit.results import counting
from syclit.results.model import Runs

MANY = settings(QUICK, max_examples=200)
ROWS = ("a", "b", "c")
KINDS = ("blocked", "leak", "value", "refused", "crash", "timeout")
EXCUSES = {"none": {}, "steady": {"cause": "steady"}, "race": {"cause": "racy", "race": "rare"}}


def failed(row, kind, excuse="none", check="x"):
    return failure(kind, f"a.c:3: {row}: {check}: expected 1, actual 2", row=row, **EXCUSES[excuse])


def of_rows(case, outcomes):
    """The result that a run gives for these outcomes of the rows."""
    failures = [each for row in outcomes.values() if isinstance(row, list) for each in row]
    rows = {"passed": [row for row, outcome in outcomes.items() if outcome == "pass"]}
    rows["not_run"] = {row: "why" for row, outcome in outcomes.items() if outcome == "skip"}
    more = {"rows": rows, "failures": failures, "checks": 1}
    kinds = {each["kind"] for each in failures}
    if not failures:
        return result(case, "pass" if rows["passed"] else "skip", **more)
    if all("cause" in each for each in failures):
        known = {"reason": "r", "origin": "o", "intermittent": all("race" in f for f in failures)}
        return result(case, "xfail", expectation=known, **more)
    return result(case, next((k for k in ("crash", "timeout") if k in kinds), "fail"), **more)


def outcome_of(row):
    one = st.builds(failed, st.just(row), st.sampled_from(KINDS), st.sampled_from(list(EXCUSES)))
    return st.sampled_from(["pass", "pass", "skip"]) | st.lists(one, min_size=1, max_size=2)


CASES = st.fixed_dictionaries({row: outcome_of(row) for row in ROWS})


@st.composite
def pairs(draw):
    """Each side gives each case's outcomes. Most cases are the same on both."""
    old = {name: draw(CASES) for name in ("one", "two")}
    new = copy.deepcopy(old)
    for name, row in draw(
        st.lists(st.tuples(st.sampled_from(list(old)), st.sampled_from(ROWS)), max_size=2)
    ):
        new[name][row] = draw(outcome_of(row))
    return old, new


def as_run(cases):
    results = [result("steady"), *(of_rows(*each) for each in cases.items())]
    return content(*results, total=len(results))


@pytest.fixture(scope="module")
def exit_status(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exit_status")
    return lambda old, new: main("compare", saved(folder / "o", old), saved(folder / "n", new))


@MANY
@given(pair=pairs(), row=st.sampled_from(ROWS), kind=st.sampled_from(KINDS))
def test_one_more_failure_never_turns_red_to_green(exit_status, pair, row, kind):
    old, new = pair
    before = exit_status(as_run(old), as_run(new))
    had = new["one"][row]
    new["one"][row] = [*(had if isinstance(had, list) else []), failed(row, kind, check="y")]
    after = exit_status(as_run(old), as_run(new))
    assert after or not before
    assert after or old["one"][row] != "pass"


@MANY
@given(pair=pairs(), row=st.sampled_from(ROWS), worse=st.sampled_from(["skip", "error", "unknown"]))
def test_nor_does_a_lost_row_an_error_or_a_lost_excuse(exit_status, pair, row, worse):
    old, new = pair
    before = exit_status(as_run(old), as_run(new))
    if worse == "skip" and new["one"][row] == "pass":
        new["one"][row] = "skip"
    elif worse == "unknown" and isinstance(new["one"][row], list):
        new["one"][row] = [failed(row, each["kind"]) for each in new["one"][row]]
    run = as_run(new)
    if worse == "error":
        run["results"][1] = result("one", "error", failures=[failure("error")])
    after = exit_status(as_run(old), run)
    assert after or not (before or worse == "error")


@MANY
@given(pair=pairs(), side=st.integers(0, 1), index=st.integers(0, 2))
def test_dropping_a_result_never_gives_0(exit_status, pair, side, index):
    runs = list(map(as_run, pair))
    del runs[side]["results"][index]
    assert exit_status(*runs) != 0


@MANY
@given(pair=pairs())
def test_a_run_is_no_worse_than_itself(exit_status, pair):
    assert exit_status(as_run(pair[1]), as_run(pair[1])) == 0


@pytest.mark.parametrize(
    ("before", "excuse", "status"),
    [("skip", "steady", 0), ("pass", "steady", 1), ("skip", "none", 1)],
)
@pytest.mark.parametrize("first", ["pass", [failed("a", "value", "steady")]])
def test_a_known_failure_in_a_row_that_was_left_out(exit_status, first, before, excuse, status):
    old = {"one": {"a": first, "b": before}}
    new = {"one": {"a": first, "b": [failed("b", "value", excuse)]}}
    assert exit_status(as_run(old), as_run(new)) == status


@pytest.mark.parametrize(("later", "status"), [({}, 0), ({"b": "skip"}, 1)])
def test_a_known_race_may_end_a_sweep(exit_status, later, status):
    old = {"one": {"a": "pass", "b": "pass"}}
    new = {"one": {"a": [failed("a", "value", "race")], **later}}
    assert exit_status(as_run(old), as_run(new)) == status


def chance_of_a_regression(old_rate, new_rate):
    """Exactly, over all that the rounds can give."""
    going, worse, done = {(0, 0): 1.0}, 0.0, 0
    for look in counting.LOOKS:
        n, reached = look - done, Counter()
        olds, news = (
            [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)]
            for p in (old_rate, new_rate)
        )
        for (old, new), chance in going.items():
            for i, p in enumerate(olds):
                for j, q in enumerate(news):
                    reached[old + i, new + j] += chance * p * q
        verdicts = {key: counting.decide(Runs(key[0], look), Runs(key[1], look)) for key in reached}
        worse += sum(reached[key] for key in reached if verdicts[key] == "worse")
        going, done = {key: reached[key] for key in reached if verdicts[key] == "go on"}, look
    assert not going
    return worse


def test_the_error_rates_that_the_manual_states():
    assert max(chance_of_a_regression(p / 10, p / 10) for p in range(11)) < 0.006
    rates = [(0, 1), (0, 0.5), (0, 0.3), (0, 0.2), (0, 0.1), (0.1, 0.5), (0.5, 1)]
    assert [round(100 * chance_of_a_regression(*each)) for each in rates] == [
        100,
        100,
        92,
        54,
        4,
        82,
        97,
    ]
