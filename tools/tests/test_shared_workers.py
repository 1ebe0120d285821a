"""Files that share a process get the verdicts that they get alone, and no failure is lost."""

import json

import pytest
from conftest import syclit

PLAIN = [f"Basic/{name}.c" for name in ("event_status", "event_wait", "fill_memset", "usm_kernels")]
OF_THE_PROCESS = "Interop/opencl_queue_pocl_basic.c"  # Its constructor calls setenv.
# Stands in for a driver that goes wrong. It acts only in a process that has loaded PoCL.
MISCHIEF = """
#define _GNU_SOURCE
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static int found;
static int count(struct dl_phdr_info *library, size_t size, void *part) {
  found += strstr(library->dlpi_name, part) != NULL;
  return 0;
}
static int loaded(char *part) { found = 0; dl_iterate_phdr(count, part); return found; }
static int strikes(const char *when) {
  return getenv(when) && getenv("SYCLIT_RESULTS") && loaded("libpocl") &&
         loaded(".shared") >= atoi(getenv(when));
}
__attribute__((destructor)) static void at_exit(void) { if (strikes("AT_EXIT")) abort(); }
int fflush(void *stream) { if (strikes("IN_CASE")) abort(); return 0; }
"""


@pytest.fixture
def run(tmp_path, preloading):
    preloaded, file = preloading(MISCHIEF), tmp_path / "results.json"

    def go(*words, **mischief):
        more = preloaded | mischief if mischief else {}
        options = ("--device", "opencl:0", "-j1", "--order", "lexical", "--json", file)
        done = syclit("run", *PLAIN, *options, *words, **more)
        done.results = json.loads(file.read_text())["results"]
        done.failed = [r for r in done.results if r["status"] not in ("pass", "skip", "xfail")]
        return done

    return go


def test_verdicts_and_counts_are_the_same(run):
    def essence(done):
        return {
            (r["test"], r["case"], r["status"], r["counts"]["allocations"]) for r in done.results
        }

    words = (OF_THE_PROCESS, "--no-expectations", "-Dreruns=0", "Basic/kernel_values.c")
    shared, alone = run(*words), run(*words, "-Dshared_workers=no")
    assert essence(shared) == essence(alone)
    assert {r["test"] for r in shared.results if r.get("shared")} == {*PLAIN[1:], words[-1]}
    assert not any(r.get("shared") for r in alone.results)


def test_a_failure_that_needs_the_earlier_files_is_flaky_and_names_them(run):
    done = run(IN_CASE="4")
    assert done.returncode == 1
    assert {(r["test"], r["status"]) for r in done.failed} == {(PLAIN[3], "flaky")}
    assert all(PLAIN[0] in r["reason"] for r in done.failed)
    assert f"{PLAIN[3]}:" in done.failed[0]["failures"][0]["message"]
    assert f"one process with {PLAIN[0]}" in done.stdout


def test_a_crash_at_every_exit_is_each_files(run):
    done = run("-Dreruns=0", AT_EXIT="0")
    assert done.returncode == 1
    assert [(r["test"], r["case"], r["status"]) for r in done.failed] == [
        (test, "(exit)", "crash") for test in PLAIN
    ]


def test_a_crash_at_the_shared_exit_alone_is_not_lost(run):
    done = run(AT_EXIT="2")
    assert done.returncode == 1
    assert [(r["test"], r["case"], r["status"]) for r in done.failed] == [
        (PLAIN[3], "(exit)", "flaky")
    ]


def test_the_allocation_that_is_kept_on_nvidia_is_in_no_cases_counts(tmp_path, cuda_stand_in):
    test, file = tmp_path / "t.c", tmp_path / "out.json"
    test.write_text("""// RUN: %{build} -o %t.out
      // RUN: %{run} %t.out
      #include <syclit.h>
      #include <syclit/hooks_handles.h>
      static uint64_t live(void) { return hooks_read().allocations - hooks_read().frees; }
      CASE(first, RULE(queue_wait), "First") { t_queue_new(); EXPECT_EQ(live(), 0); }
      CASE(second, RULE(queue_wait), "Second") { EXPECT_EQ(live(), 1); }
      CASE(third, RULE(queue_wait), "Another context leaves no reference") {
        EXPECT_EQ(live(), 1);
        uint64_t contexts = hooks_references().of[HOOKS_CONTEXTS];
        t_release(t_context_new());
        EXPECT_EQ(hooks_references().of[HOOKS_CONTEXTS], contexts);
      }
    """)
    done = syclit("run", test, "--device", "cuda:0", "--json", file, **cuda_stand_in)
    results = json.loads(file.read_text())["results"]
    assert [(r["status"], r["counts"]["allocations"]) for r in results] == [("pass", 0)] * 3, done
