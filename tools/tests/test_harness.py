"""The C harness gives each way of ending its own verdict, and goes on with the next case."""

import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness_programs import build, environment, run, run_cases


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build("endings", tmp_path_factory)


@pytest.fixture(scope="module")
def outcome(program):
    program.with_name("broken.cl").write_text("#error\n")
    process, cases = run_cases(program, "--skip", "slow_*", SYCLIT_STOCK=str(program.parent))
    return process, {
        name: {key: values[-1] for key, values in case.items()} | {"failures": case["failure"]}
        for name, case in cases.items()
    }


@pytest.mark.parametrize(
    ("name", "status", "failures"),
    [
        ("passes", "pass", []),
        ("checks_nothing", "error", [("error", "checked nothing")]),
        ("skips", "skip", []),
        ("skips_on_a_thread", "skip", []),
        ("fails_on_a_thread", "fail", [("value", "index != 1")]),
        ("is_refused", "fail", [("refused", "CL_INVALID_BUFFER_SIZE")]),
        ("exits", "crash", [("crash", "exited with 0")]),
        ("hangs", "timeout", [("timeout", "hangs")]),
        ("spins", "timeout", [("timeout", "deadline")]),
        ("fails_then_skips", "fail", [("value", "expected false")]),
        (
            "fails_then_crashes",
            "crash",
            [
                ("value", "expected 18446744073709551614, actual 18446744073709551615"),
                ("crash", "row 7: the process died"),
            ],
        ),
        ("fails_and_leaves_badly", "fail", [("value", "expected false")]),
        ("follows_a_bad_exit", "pass", []),
        ("skips_with_allocations_failing", "skip", []),
        ("allocates_after_that", "pass", []),
        ("stops_unchecked", "error", [("error", "checked nothing")]),
        ("lacks_device_code", "error", [("error", "#ifdef SYCLIT_DEVICE")]),
        ("kernel_does_not_build", "fail", [("refused", "T_ERR_BUILD")]),
        ("assert_stops", "fail", [("value", "1 > 2")]),
        ("touches_a_guard", "fail", [("value", "guard after this memory[0]")]),
        ("is_not_held", "fail", [("value", "still held, actual complete")]),
        ("blocks_on_a_gate", "fail", [("blocked", "watchdog")]),
        ("leaves_gates_closed", "pass", []),
        ("leaks", "fail", [("leak", "1 allocations of 4096 bytes")]),
        ("keeps_memory_once", "pass", []),
        ("uses_what_it_released", "error", [("error", "released queue")]),
        ("crashes_at_exit", "pass", []),
        ("(exit)", "crash", [("crash", "Aborted")]),
    ],
)
def test_verdict(outcome, name, status, failures):
    case = outcome[1][name]
    assert case["status"] == status
    assert len(case["failures"]) == len(failures)
    for failure, (kind, words) in zip(case["failures"], failures, strict=True):
        assert failure.startswith(f"{kind}:")
        assert "endings.c:" in failure
        assert words in failure


def test_each_kind_of_check_can_fail(outcome):
    case = outcome[1]["each_check_fails"]
    assert len(case["failures"]) == int(case["checks"]) == 12
    assert any("memory[1]: expected -2, actual 2" in failure for failure in case["failures"])


def test_a_failure_names_its_own_line_and_not_a_helpers(outcome):
    case = outcome[1]["fails_after_a_helper"]
    assert f"endings.c:{case['line']}: checked_one()" in case["failures"][0]


def test_a_hang_names_the_call_in_flight(outcome):
    last = outcome[1]["hangs"]["calls"].splitlines()[-1]
    assert "clWaitForEvents" in last
    assert "in flight" in last


@pytest.mark.parametrize("name", ["hangs", "blocks_on_a_gate"])
def test_a_stuck_call_has_its_name_and_stack(outcome, name):
    case = outcome[1][name]
    assert case["failure.call"] == "clWaitForEvents"
    assert f"case_{name} (endings) harness/endings.c:" in case["failure.stack"]


def test_a_flood_is_cut(outcome):
    process, cases = outcome
    assert len(process.stdout) < 9 << 20
    assert process.stdout.endswith("output cut after 8 MiB\n")
    assert "further failures were dropped" in cases["floods"]["failures"][-1]


def test_a_sleeping_case_is_no_hang(program):
    assert run(program, "--case", "slow_sleeps").returncode == 0


def test_exit_status(program, outcome):
    assert outcome[0].returncode == 0
    assert run(program, "--case", "passes").returncode == 0
    assert run(program, "--case", "assert_stops").returncode == 1
    assert run(program, "--case", "pases").returncode == 2
    assert run(program, "--case", "passes", SYCLIT_DEVICE="opencl:99").returncode == 2
    assert run(program, "--case", "passes", SYCLIT_TIMEOUT="soon").returncode == 2
    assert run(program, "--case", "passes", SYCLIT_TIMEOUT="inf").returncode == 0
    assert run(program, "--case", "passes", SYCLIT_POOL="of").returncode == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_its_supervisor(program, number):
    command = [program, "--case", "slow_never_ends"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE) as supervisor:
        command_line = Path(f"/proc/{int(supervisor.stdout.readline())}/cmdline")
        supervisor.send_signal(number)
    deadline = time.monotonic() + 10
    while subprocess.run(["grep", "-qs", "endings", command_line], check=False).returncode == 0:
        assert time.monotonic() < deadline
