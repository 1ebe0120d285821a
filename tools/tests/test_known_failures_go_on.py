"""A worker goes on after a known failure, which is then never blamed on a later case."""

import json
from typing import get_args

import pytest
from conftest import source, syclit

from syclit.lit import aftermath
from syclit.results.model import Result, Status

# In this order. The first and the third have the known failure.
FILES = [f"Basic/{name}.c" for name in ("event_status", "event_wait", "fill_memset", "usm_kernels")]
FIRST, CLEAN, SECOND, _ = FILES
CAUSE = f"""format = 2
[[cause]]
id = "planted"
reason = "It was planted."
severity = "wrong data"
device = "opencl"
MORE
[[cause.signature]]
test = ["{FIRST}", "{SECOND}"]
case = "*"
kind = "value"
match = "known"
"""
# Stands in for a driver with that failure, and for what it does to its process.
MISCHIEF = f"""
#include <stdlib.h>
#include <string.h>
_Bool t_check(_Bool holds, const char *format, ...);
static int struck, struck_again;
static int is(const char *effect) {{ return !strcmp(getenv("EFFECT"), effect); }}
void t_at(const char *file, int line) {{
  int first = !strcmp(file, "{FIRST}"), second = !strcmp(file, "{SECOND}");
  int later = struck && !strncmp(file, "Basic/", 6) && !first;
  if (later && is("crash")) abort();
  if (second && is("steady")) t_check(0, "new");
  if (first || second) t_check(0, "known");
  struck |= first;
  struck_again |= later;
}}
__attribute__((destructor)) static void at_exit(void) {{ if (struck_again && is("exit")) abort(); }}
"""


@pytest.fixture
def run(tmp_path, preloading):
    preloaded, file, known = preloading(MISCHIEF), tmp_path / "out.json", tmp_path / "known.toml"

    def go(effect, *words, more=""):
        known.write_text(CAUSE.replace("MORE", more))
        options = ("--device", "opencl:0", "-j1", "--order", "lexical", "--expectations", known)
        done = syclit("run", *FILES, *options, "--json", file, *words, **preloaded, EFFECT=effect)
        results = json.loads(file.read_text())["results"]
        done.statuses = {
            test: {r["status"] for r in results if r["test"] == test and r["case"] != "(exit)"}
            for test in FILES
        }
        done.shared = {r["test"] for r in results if r.get("shared")}
        done.unconfirmed = {
            (r["test"], r["case"] == "(exit)", failure["kind"])
            for r in results
            for failure in r.get("unconfirmed", ())
        }
        return done

    return go


def assert_as_expected(done):
    assert done.returncode == 0, done.stdout
    assert done.statuses[FIRST] == done.statuses[SECOND] == {"xfail"}
    assert done.statuses[CLEAN] == {"pass"}


def test_files_with_known_failures_share_a_worker_of_their_own(run):
    assert_as_expected(done := run("none"))
    assert done.shared == set(FILES[2:])
    assert not done.unconfirmed


def test_what_a_known_failure_may_have_caused_is_named_and_is_no_verdict(run):
    assert_as_expected(done := run("crash", "-Dreruns=0"))
    assert done.unconfirmed == {(SECOND, False, "crash")}
    assert f"UNCONFIRMED: {SECOND}" in done.stdout


@pytest.mark.parametrize("status", get_args(Status))
def test_only_what_is_expected_counts_after_a_known_failure(status):
    worked, idle = (Result("t", "c", "d", status, "required", "driver", checks=n) for n in (1, 0))
    counts = status in ("pass", "xfail", "inapplicable")
    assert aftermath.doubted([worked], {"c"}) == ([] if counts else [worked])
    assert aftermath.doubted([idle], {"c"}) == ([] if counts or status == "skip" else [idle])
    assert not aftermath.doubted([worked], {"another"})


def test_a_new_failure_after_a_known_one_fails(run):
    done = run("steady", "-Dreruns=0")
    assert done.returncode == 1
    assert done.statuses[SECOND] == {"fail"}
    assert not done.unconfirmed


def test_an_exit_that_a_known_failure_may_have_spoilt_is_no_verdict(run):
    assert_as_expected(done := run("exit"))
    assert done.unconfirmed == {(SECOND, True, "crash")}


def test_a_cause_that_corrupts_ends_its_process(run):
    assert_as_expected(done := run("crash", more="corrupts = true"))
    assert done.shared == {FILES[3]}
    assert not done.unconfirmed


def test_the_same_rows_run_after_refusals_and_assertions_in_one_process(suite):
    body = """
      static int passes;
      printf("pass %d\\n", ++passes);
      for (int row = 0; row < 40; ++row)
        IN_ROW ("%d", row) {
          t_gate_closed();
          if (row % 4 == 1)
            t_alloc(T_BUFFER, (size_t)1 << 60);
          ASSERT(row % 4 != 3);
        }
    """
    head = "// RUN: %{build} -o %t.out\n// RUN: env SYCLIT_GO_ON=GLOB %{run} %t.out >OUT\n"
    files = {
        f"{name}.c": source(
            body,
            head.replace("GLOB", glob).replace("OUT", f"%S/{name}.txt") + "#include <stdio.h>\n",
        )
        for name, glob in (("kept", "other,one"), ("ended", "other"))
    }
    results = suite(files, "-Dreruns=0", "-j1").results
    kept, ended = results["kept.c", "one"], results["ended.c", "one"]
    assert kept["rows"] == ended["rows"]
    assert kept["rows"]["not_run"]
    assert [(f["kind"], f["row"]) for f in kept["failures"]] == [
        (f["kind"], f["row"]) for f in ended["failures"]
    ]
    assert {f["kind"] for f in kept["failures"]} == {"refused", "value"}
    assert "pass 17" in (suite.folder / "kept.txt").read_text()
    assert "pass 2" not in (suite.folder / "ended.txt").read_text()


def test_a_worker_goes_on_after_a_blocked_call_and_still_checks_what_is_held(suite):
    text = """// RUN: %{build} -o %t.out
      // RUN: env SYCLIT_GO_ON=blocks %{run} %t.out
      #include <syclit.h>
      static int earlier;
      CASE(blocks, RULE(queue_wait), "Blocks") { earlier = 1; t_wait(t_gate_closed().event); }
      CASE(later, RULE(queue_wait), "Comes later") {
        EXPECT_EQ(earlier, 1);
        t_event done = t_memset(t_queue_new(), t_alloc(T_BUFFER, 1), 0, NOW);
        t_wait(done);
        EXPECT_HELD(done);
      }
    """
    results = suite({"t.c": text}, "-Dreruns=0").results
    assert [each["kind"] for each in results["t.c", "blocks"]["failures"]] == ["blocked"]
    (failure,) = results["t.c", "later"]["failures"]
    assert "still held" in failure["message"]


def test_a_command_that_runs_late_after_a_wrong_value_finds_its_memory(suite):
    body = """t_scope scope = t_scope_begin();
    char *late = t_scratch(64);
    *late = 'x';
    EXPECT_THAT(false, "the command has not run");
    t_scope_end(scope);
    EXPECT_THAT(late[0] == 'x' && !late[1], "its memory has gone");"""
    result = suite({"a.c": source(body)}, "-Dreruns=0").results["a.c", "one"]
    assert [each["message"].partition(": ")[2] for each in result["failures"]] == [
        "the command has not run"
    ]
