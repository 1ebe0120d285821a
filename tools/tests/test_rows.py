"""Each row of a sweep has its own outcome, and one that is cut short costs no other."""

import pytest
from harness_programs import build, run_cases

UNCHECKED, GIVEN_UP = "it made no check", "too many earlier rows were cut short"


def numbered(name, *numbers):
    return [f"{name} {number}" for number in numbers]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return run_cases(build("rows", tmp_path_factory))[1]


@pytest.mark.parametrize(
    ("name", "status", "passed", "failed", "not_run"),
    [
        (
            "each_ending",
            "crash",
            numbered("row", 0, 8),
            ["", *numbered("row", 1, 2, 5, 6, 7)],
            {"row 3": "no way", "row 4": UNCHECKED, "row 9": UNCHECKED},
        ),
        ("crashes_after_the_rows", "crash", numbered("row", 0, 1), [""], {}),
        ("one_name_twice", "fail", [], ["same", "same"], {}),
        (
            "nested",
            "fail",
            numbered("outer 1 / inner", *range(4)),
            numbered("outer 0 / inner", *range(3)),
            {"outer 0 / inner 3": GIVEN_UP},
        ),
        (
            "every_row_fails",
            "fail",
            [],
            numbered("row", *range(16)),
            dict.fromkeys(numbered("row", *range(16, 100)), GIVEN_UP),
        ),
        ("every_row_skips", "skip", [], [], dict.fromkeys(numbered("row", 0, 1, 2), "no way")),
        ("skips_and_leaks", "fail", numbered("row", 0, 2), [""], {"row 1": "no way"}),
        ("threads", "fail", ["row 1"], ["row 0"], {}),
        ("kinds", "fail", ["buffer"], ["plain"], {}),
    ],
)
def test_outcomes(cases, name, status, passed, failed, not_run):
    case = cases[name]
    assert case["status"] == [status]
    assert case["row.pass"] == passed
    assert case["failure.row"] == failed
    assert dict(zip(case["row.skip"], case["row.reason"], strict=True)) == not_run


def test_each_failure_has_its_own_kind_and_evidence(cases):
    case = cases["each_ending"]
    kinds = [failure.split(":")[0] for failure in case["failure"]]
    assert kinds == ["value", "crash", "refused", "value", "value", "timeout"]
    assert case["failure.signal"] == ["", "SIGABRT", "", "", "", ""]
    assert [bool(stack) for stack in case["failure.stack"]] == [0, 1, 0, 0, 0, 1]


def test_labels_are_recorded_but_end_with_their_case(cases):
    case = cases["labels"]
    assert (case["row.pass"], case["row.skip"]) == (["label 0"], ["label 1"])
    assert case["row.reason"] != [UNCHECKED]
    assert case["failure.row"] == ["label 2"]


def test_no_row_is_judged_twice(cases):
    assert cases["thousands"]["checks"] == ["20000"]
    assert len(cases["thousands"]["row.pass"]) == 19999


def test_notes_stay_with_their_case(cases):
    assert cases["makes_notes"]["emulated"] == ["a copy", "a wait"]
    assert cases["makes_notes"]["subject"] == ["reference"]
    assert not cases["makes_none"]["emulated"] + cases["makes_none"]["subject"]
