"""Modes: which forms run, what their results say, and that each reaches the runtime its own way."""

import json
import subprocess
from types import SimpleNamespace

import pytest
from conftest import RUN_LINES, source, syclit
from result_samples import content, failure, main, result, saved

from syclit.build import sycl_compiler
from syclit.errors import CannotRun

CASES = """
#include <syclit.h>
CASE(work, RULE(depends_on), "A fixture") {
  t_queue queue = t_queue_with(T_IN_ORDER);
  t_mem usm = t_alloc(T_DEVICE, 64), buffer = t_alloc(T_BUFFER, 64);
  t_memset(queue, usm, 0, NOW);
  t_launch(queue, "core.add", RANGE(16), ARGS(usm, 3), NOW);
  t_copy(queue, buffer, t_plain(t_scratch(64), 64), NOW);
  t_launch(queue, "core.add", RANGE(16), ARGS(buffer, 4), NOW);
  t_finish(queue);
  EXPECT(((int *)t_download(usm))[15] == 3 && ((int *)t_download(buffer))[15] == 4);
}
static void nothing(void *data) {}
CASE(task, RULE(depends_on), "A fixture") {
  t_wait(t_host_task(t_queue_new(), nothing, NULL, NOW));
  EXPECT(1);
}
CASE(asked, RULE(depends_on), "A fixture") {
  t_wait(t_host_task(t_queue_with(T_SHORTCUTS), nothing, NULL, NOW));
  EXPECT(1);
}
CASE(idle, RULE(depends_on), "A fixture") { EXPECT(1); }
"""
# What shows in the mode's trace, and in no other: a function that the bridge calls, which the
# dynamic linker reports as it binds it, or a call at the driver.
MARKS = {
    "shortcuts": "sycl::_V1::queue::memset(",
    "free_functions": "sycl::_V1::ext::oneapi::experimental::memset(sycl::_V1::handler&",
    "khr_functions": "sycl::_V1::khr::memset(sycl::_V1::handler&",
    "typed_accessors": "sycl::_V1::handler::copy<unsigned int, unsigned int, 2,",
    "profiled": "sycl::_V1::property::queue::enable_profiling",
    "graph": "::begin_recording(",
    "default_context": "sycl::_V1::queue::queue(sycl::_V1::device const&",
    "sub_device": "clCreateSubDevices",
    "disk_cache": "clCreateProgramWithBinary",
}


def results_of(folder, *words):
    done = syclit("run", folder, "--json", folder / "results.json", "-Dreruns=0", *words)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    results = json.loads((folder / "results.json").read_text())["results"]
    return {each["case"]: each for each in results}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """One run: `work` traced in each mode, and the other cases as --thorough has them."""
    try:
        sycl_compiler.choose("")
    except CannotRun as error:
        pytest.skip(str(error))
    folder = tmp_path_factory.mktemp("modes")
    lines = ["%{build} -o %t.out", "%{run} %t.out --skip work"]
    for mode in ("plain", *MARKS):
        traced = f"SYCLIT_TRACE=1 LD_DEBUG=bindings LD_DEBUG_OUTPUT={folder}/{mode}.bound"
        lines.append(
            f"env SYCLIT_CASES='work[{mode}]' {traced} %{{run}} %t.out 2> {folder}/{mode}.calls"
        )
    (folder / "a.c").write_text("".join(f"// RUN: {line}\n" for line in lines) + CASES)
    results = results_of(folder, "--device", "sycl:opencl:cpu", "--thorough")

    def trace(mode):
        bound = "".join(
            line
            for file in folder.glob(f"{mode}.bound.*")
            for line in file.open(errors="replace")
            if "/bridge.so [0] to" in line
        )
        names = subprocess.run(["c++filt"], input=bound, capture_output=True, text=True).stdout
        return names + (folder / f"{mode}.calls").read_text()

    return SimpleNamespace(results=results, traces={m: trace(m) for m in ("plain", *MARKS)})


@pytest.mark.parametrize("mode", MARKS)
def test_each_mode_reaches_the_runtime_by_its_own_path(ran, mode):
    result = ran.results[f"work[{mode}]"]
    if "the runtime lacks" in result.get("reason", "") or "partitioned" in result.get("reason", ""):
        pytest.skip(result["reason"])
    assert result["status"] == "pass"
    assert [name for name, trace in ran.traces.items() if MARKS[mode] in trace] == [mode]


def test_a_command_that_goes_the_plain_way_is_named(ran):
    note = "shortcuts: a launch with a buffer went the plain way"
    assert ran.results["work[shortcuts]"]["emulated"] == [note]
    assert ran.results["asked"]["emulated"] == ["shortcuts: a host task went the plain way"]
    assert not ran.results["work"].get("emulated")


def test_a_mode_that_changes_nothing_is_no_pass(ran):
    for name in ("task[shortcuts]", "task[default_context+shortcuts]"):
        assert ran.results[name]["status"] == "skip"
        assert ran.results[name]["reason"] == "the mode shortcuts changed nothing in this case"
    assert ran.results["task[default_context]"]["status"] == "pass"
    assert "task[typed_accessors]" not in ran.results
    assert [name for name in ran.results if name.startswith("idle")] == ["idle"]


def test_the_sample_does_not_depend_on_the_other_cases(compiler, tmp_path):
    def names(*words):
        test, written = "Basic/usm_kernels.c", tmp_path / f"{len(words)}.json"
        syclit("run", test, "--device", "sycl:opencl:cpu", "--json", written, *words)
        return {result["case"] for result in json.loads(written.read_text())["results"]}

    whole = names()
    case = min(name for name in whole if "[" in name).partition("[")[0]
    assert names("--case", case) == {name for name in whole if name.partition("[")[0] == case}


def test_a_failure_in_a_mode_is_rerun_in_that_mode(compiler, tmp_path):
    # Only a profiled queue differs in this, and the case cannot tell that otherwise.
    body = """cl_command_queue_properties flags = 0;
      CL_OK(t_opencl()->clGetCommandQueueInfo(t_native_queue(t_queue_new()), CL_QUEUE_PROPERTIES,
                                              sizeof flags, &flags, NULL));
      EXPECT(!(flags & CL_QUEUE_PROFILING_ENABLE));"""
    head = RUN_LINES.replace(
        "%t.out\n// RUN: %{run} %t.out", "%t.out\n// RUN: %{run} %t.out --variant v"
    )
    (tmp_path / "a.c").write_text(source(body, f"{head}#include <syclit/opencl.h>\n"))
    first = results_of(tmp_path, "--device", "sycl:opencl:cpu", "--mode", "plain,prof*d")
    statuses = {name: result["status"] for name, result in first.items()}
    assert statuses == {"one[v]": "pass", "one[v+profiled]": "fail"}
    assert "--case 'one[v+profiled]'" in first["one[v+profiled]"]["rerun"]
    (tmp_path / "results.json").rename(tmp_path / "first.json")
    assert list(results_of(tmp_path, "--failed", tmp_path / "first.json")) == ["one[v+profiled]"]


def test_a_driver_has_no_modes_but_is_told_to_be_thorough(suite):
    files = {"a.c": source("t_queue_new(); EXPECT(t_thorough());")}
    assert suite(files, "--thorough").statuses == {("a.c", "one"): "pass"}
    assert suite(files, "-Dreruns=0").statuses == {("a.c", "one"): "fail"}
    assert suite(files, "--mode", "graph").statuses == {("a.c", "one[graph]"): "skip"}


@pytest.mark.parametrize("words", [("--mode", "grahp"), ("--case", "one[grahp]")])
def test_a_misspelt_mode_is_refused(suite, words):
    done = suite({"a.c": source()}, *words)
    assert done.returncode == 2
    assert "grahp" in done.stdout and "default_context+shortcuts" in done.stdout


@pytest.mark.parametrize(("plain", "status"), [("xfail", 0), ("pass", 1)])
def test_a_mode_that_gives_way_to_a_known_race_is_no_regression(tmp_path, plain, status):
    race = {"reason": "a race", "origin": "x.toml:1", "intermittent": True}
    struck = {"expectation": race, "failures": [failure()]} if plain == "xfail" else {}
    old = content(result(), result("one[graph]"), result("one[shortcuts]"))
    new = content(result(status=plain, **struck), result("one[graph]", "skip", reason="why"))
    files = saved(tmp_path / "old.json", old), saved(tmp_path / "new.json", new)
    assert main("compare", *files) == status
