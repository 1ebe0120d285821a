"""A process that a case starts is watched like a worker, and its ending costs only its row."""

import pytest
from harness_programs import build, run_cases


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build("processes", tmp_path_factory)


@pytest.fixture(scope="module")
def cases(program):
    return run_cases(program, SET_OUTSIDE="1")[1]


def test_data_environment_and_expected_endings(cases):
    assert (cases["passes"]["status"], cases["passes"]["failure"]) == (["pass"], [])
    assert cases["passes"]["unaudited"]


def test_each_row_has_its_ending(cases):
    case = cases["each_row_has_its_ending"]
    expected = {
        "exits early": ("crash:", "exited with 0", "no stacks"),
        "exits with 3": ("crash:", "exited with 3", "no stacks"),
        "crashes at exit": ("crash:", "Aborted", "process_main"),
        "hangs at exit": ("timeout:", "waiting for another", "wait_forever"),
        "survives": ("crash:", "exited with 0", "no stacks"),
        "asserts": ("value:", "expected !data", ""),
    }
    assert case["failure.row"] == list(expected)
    seen = zip(case["failure"], case["failure.stack"], expected.values(), strict=True)
    for failure, stack, (kind, words, frame) in seen:
        assert failure.startswith(kind)
        assert words in failure
        assert frame in stack
    assert (case["row.skip"], case["row.reason"]) == (["skips"], ["not here"])
    assert case["row.pass"] == ["passes"]


def test_rows_inside_nest_in_the_callers(cases):
    case = cases["rows_nest"]
    assert case["row.pass"] == ["outer / passes", "next"]
    assert (case["row.skip"], case["failure.row"]) == (["outer / is left out"], ["outer / crashes"])


def test_the_worker_is_still_traced(cases):
    assert "case_crashes_afterwards" in cases["crashes_afterwards"]["failure.stack"][0]


@pytest.mark.parametrize(
    ("name", "words"), [("nests", "may not start another"), ("sets_no_name", "names no variable")]
)
def test_mistakes_are_errors(cases, name, words):
    assert cases[name]["status"] == ["error"]
    assert words in cases[name]["failure"][0]


def test_no_supervisor(program):
    case = run_cases(program, "--case", "passes", "--in-process")[1]["passes"]
    assert case["status"] == ["skip"]
