"""Flaky cases, `--repeat`, `--failed`, and `--resume` after a kill."""

import json
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import RUN_LINES, command, environment, source, syclit

HEAD = f"{RUN_LINES}#include <stdlib.h>\n#include <sys/stat.h>\n#include <unistd.h>\n"
FIRST_TIME = 'mkdir(getenv("MARK"), 0700) == 0'


def test_a_case_that_passes_on_a_rerun_is_flaky(suite, tmp_path):
    files = {"a.c": source(f"EXPECT(!({FIRST_TIME}));", HEAD), "b.c": source("EXPECT(0);")}
    done = suite(files, MARK=str(tmp_path / "mark"))
    assert done.statuses == {("a.c", "one"): "flaky", ("b.c", "one"): "fail"}
    assert done.returncode == 1


def test_repeat_finds_a_failure_that_one_run_misses(suite, tmp_path):
    done = suite(
        {"a.c": source(f"EXPECT({FIRST_TIME});", HEAD)}, "--repeat", 3, MARK=str(tmp_path / "m")
    )
    assert done.statuses == {("a.c", "one"): "flaky"}
    assert done.results["a.c", "one"]["runs"] == {"failed": 2, "total": 3}


def test_failed_runs_only_what_failed(suite, tmp_path):
    two = source("EXPECT(0);") + source(head="", name="two")
    (earlier := tmp_path / "earlier.json").write_text(
        json.dumps(suite({"a.c": two, "b.c": source()}).content)
    )
    assert suite({}, "--failed", earlier).statuses == {("a.c", "one"): "fail"}


def test_neither_replay_goes_on_with_another_build_of_the_driver(suite, tmp_path):
    content = suite({"a.c": source("EXPECT(0);")}).content
    (device,) = content["devices"]
    device["libraries"] = [f"/pr/{Path(path).name}" for path in device["libraries"]]
    (earlier := tmp_path / "earlier.json").write_text(json.dumps(content))
    (part := tmp_path / "part.json").write_text(json.dumps(content | {"complete": False}))
    again = ("run", suite.folder, "--device", "opencl:0")
    for words in (("run", "--failed", earlier), (*again, "--resume", "--json", part)):
        done = syclit(*words)
        assert done.returncode == 2
        assert "is from libraries in /pr, but" in done.stderr
    assert syclit(*again, "--failed", earlier).returncode == 1


def test_resume_runs_again_what_the_end_of_a_run_killed(suite, tmp_path):
    def dies_once(call):
        return source(f'if (getenv("ENDING")) {call}; EXPECT(1);', head)

    head = f"{HEAD}#include <signal.h>\n"
    line = "// RUN: sh -c 'test -z \"$ENDING\" || kill -TERM $$'\n"
    files = {"a.c": dies_once("raise(SIGKILL)"), "b.c": source(head=RUN_LINES + line)}
    suite(files | {"c.c": dies_once("abort()")}, ENDING="1")
    written = tmp_path / "results.json"
    assert written.read_text().count('"status": "crash"') == 2  # SIGKILL gives an error.
    syclit("run", suite.folder, "--device", "opencl:0", "--resume", "--json", written)
    statuses = [result["status"] for result in json.loads(written.read_text())["results"]]
    assert statuses == ["pass", "pass", "crash"]


@pytest.mark.parametrize("numbers", [[signal.SIGINT], [signal.SIGINT] * 100, [signal.SIGKILL]])
def test_a_killed_run_keeps_what_finished_and_resumes(suite, tmp_path, numbers):
    mark, written = tmp_path / "mark", tmp_path / "killed.json"
    (suite.folder / "a.c").write_text(source())
    (suite.folder / "b.c").write_text(source(f"if ({FIRST_TIME}) sleep(50); EXPECT(1);", HEAD))
    words = command("run", suite.folder, "--device", "opencl:0", "-j1", "--json", written)
    env = environment(MARK=str(mark))
    deadline = time.monotonic() + 120

    def wait_until(condition):
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    heeding = ["env", "--default-signal=INT", *words]  # A job started with `&` ignores it.
    with subprocess.Popen(heeding, env=env, stdout=subprocess.DEVNULL) as running:
        wait_until(mark.exists)
        for number in numbers:
            running.send_signal(number)
            time.sleep(0.0002)
    # The last of many signals may come as Python ends, when it has no handler.
    assert running.returncode in (2, -signal.SIGKILL if len(numbers) == 1 else -signal.SIGINT)
    kept = json.loads(written.read_text())
    assert not kept["complete"]
    assert [result["status"] for result in kept["results"]] == ["pass"]
    deadline = time.monotonic() + 20
    wait_until(
        lambda: subprocess.run(["pgrep", "-f", str(suite.folder)], capture_output=True).returncode
    )

    assert subprocess.run([*words, "--resume"], env=env, capture_output=True).returncode == 0
    resumed = json.loads(written.read_text())
    assert resumed["complete"]
    assert resumed["results"][0] == kept["results"][0]
    assert len(resumed["results"]) == 2
