"""The supervisor takes stacks, and blames the driver only for what the driver did."""

import re

import pytest
from harness_programs import build, run, run_cases

CASE_FRAME = r"case_{} \(surroundings\) harness/surroundings\.c:\d+\n"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build("surroundings", tmp_path_factory)


def outcome(program, name, **more):
    return run_cases(program, "--case", name, **more)[1][name]


@pytest.mark.parametrize(
    "name",
    [
        "waits_for_a_descriptor",
        "waits_for_a_timeout",
        "waits_for_a_child",
        "handles_its_own_signal",
    ],
)
def test_no_false_alarm(program, name):
    case = outcome(program, name)
    assert (case["status"], case["failure"]) == (["pass"], [])


def test_a_crash_has_its_own_stack_and_the_cases(program):
    case = outcome(program, "crashes_in_a_thread")
    crashed, others = case["failure.stack"][0].split("main thread:\n")
    assert crashed.startswith("thread that crashed:\n")
    assert "abort_in_a_thread (surroundings)" in crashed
    assert re.search(CASE_FRAME.format("crashes_in_a_thread"), others)
    assert case["failure.signal"] == ["SIGABRT"]


def test_a_deadlock_is_found_and_like_threads_are_shown_once(program):
    case = outcome(program, "deadlocks")
    assert "waiting for another" in case["failure"][0]
    [stack] = case["failure.stack"]
    assert re.search(CASE_FRAME.format("deadlocks"), stack)
    assert "5 other threads:" in stack
    assert stack.count("wait_forever") == 1


def test_missing_stacks_are_explained(program):
    case = outcome(program, "crashes_in_a_thread", SYCLIT_STACKS="0")
    assert case["failure.stack"] == ["no stacks: SYCLIT_STACKS is 0\n"]
    assert run(program, SYCLIT_STACKS="no").returncode == 2


@pytest.mark.parametrize(
    ("name", "more", "words"),
    [
        ("runs_out_of_memory", {}, "host memory"),
        ("is_killed", {}, "killed from outside"),
        ("crashes_in_a_thread", {"FULL_DISK": "1", "TMPDIR": "/tmp"}, "is full"),
        ("handles_its_own_signal", {"NO_LAYERS": "1"}, "did not load our layer"),
    ],
)
def test_faults_of_the_machine_are_errors(program, name, more, words):
    case = outcome(program, name, **more)
    assert case["status"] == ["error"]
    [failure] = case["failure"]
    assert failure.startswith("error:")
    assert words in failure


def test_records_that_cannot_be_written(program):
    process = run(program, "--case", "handles_its_own_signal", SYCLIT_RESULTS="/dev/full")
    assert process.returncode == 2
    assert "No space left" in process.stderr
    assert "crash" not in process.stderr


def test_the_layer_has_what_new_loaders_ask_for(program):
    case = outcome(program, "new_loaders_find_the_layer")
    assert case["status"] == ["pass"]
    assert case["unaudited"] == ["the case retired its process"]
