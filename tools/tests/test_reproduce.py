"""`syclit reproduce`. An injected fault makes a wrong driver of a right one."""

import re
import subprocess

import pytest
from conftest import ROOT, environment, source, syclit

from syclit.build import device, text
from syclit.reproduce import binaries, formula

COPY = """t_mem from = t_alloc(T_BUFFER, 64), to = t_alloc(T_BUFFER, 64);
t_queue queue = t_queue_with(T_IN_ORDER);
t_write_pattern(from, 1);
t_write_pattern(to, 2);
t_memset(queue, t_alloc(T_BUFFER, 77), 0, NOW);
for (size_t size = 3; size > 0; --size) {
  ROW("%zu bytes", size);
  t_wait(t_copy(queue, t_slice(to, 8 * size, size), from, NOW));
  EXPECT_PATTERN(t_slice(to, 8 * size, size), 1, 0);
}"""


@pytest.fixture
def reproduce(tmp_path):
    def run(body, *words, device="opencl:0", head="", **more):
        (tmp_path / "a.c").write_text(source(body).replace("CASE(", f"{head}\nCASE(", 1))
        output = tmp_path / ("out.cpp" if "sycl" in device else "out.c")
        given = ("a.c", "--case", "one", "--device", device, "--output", output.name, *words)
        done = syclit("reproduce", *given, cwd=tmp_path, **more)
        done.program = output.read_text() if output.exists() else ""
        return done

    return run


def status_with_no_fault(folder, **more):
    build = re.search(r"^// Build: ((?:.*\n//)*.*)", (folder / "out.c").read_text(), re.M)[1]
    subprocess.run(build.replace("\n//", "").split(), cwd=folder, check=True)
    return subprocess.run(["./a.out"], cwd=folder, env=environment(**more)).returncode


def test_a_wrong_value_keeps_only_the_calls_that_it_needs(reproduce, tmp_path):
    done = reproduce(COPY, "--issue", SYCLIT_FAULT="one_byte_copy_lost")
    assert done.returncode == 0, done.stderr
    assert done.program.count("clEnqueueCopyBuffer(") == 1
    assert "clEnqueueFillBuffer" not in done.program
    assert "<syclit" not in done.program
    assert status_with_no_fault(tmp_path) == 0
    issue = (tmp_path / "out.md").read_text()
    assert done.program in issue
    assert "**Expected:** `A fixture`" in issue


def test_a_case_that_passes_gives_nothing(reproduce):
    done = reproduce(COPY)
    assert (done.returncode, done.program) == (1, "")
    assert "nothing to reproduce" in done.stderr


def test_a_file_is_not_overwritten(reproduce, tmp_path):
    (tmp_path / "out.c").write_text("mine")
    done = reproduce(COPY, SYCLIT_FAULT="one_byte_copy_lost")
    assert (done.returncode, done.program) == (2, "mine")
    assert "--overwrite" in done.stderr


def test_a_misspelt_cause_is_named():
    done = syclit("reproduce", "--cause", "dpcpp-advice-drops-event", "--device", "opencl:0")
    assert done.returncode == 2
    assert "dpcpp-advice-drops-events" in done.stderr


OWN_JUDGEMENT = """t_mem data = t_alloc(T_BUFFER, 2);
t_write(data, (char[]){1, 2});
IN_ROW ("unrelated") EXPECT(never_needed());
IN_ROW ("one byte") {
  t_wait(t_copy(t_queue_new(), t_slice(data, 1, 1), data, NOW));
  const char *bytes = t_download(data);
  EXPECT_THAT(bytes[0] == bytes[1] || !data.size, "the bytes differ");
  if (data.size > 2)
    never_needed();
}"""


def test_a_check_of_the_tests_own_comes_from_its_source(reproduce, tmp_path):
    head = "static bool never_needed(void) { return true; }"
    done = reproduce(OWN_JUDGEMENT, head=head, SYCLIT_FAULT="one_byte_copy_lost")
    assert done.returncode == 0, done.stderr
    assert "FAIL: the bytes differ" in done.stderr
    assert "never_needed" not in done.program
    assert "dlsym" not in done.program
    assert status_with_no_fault(tmp_path) == 0


def test_what_only_the_harness_can_do_is_refused_by_name(reproduce):
    done = reproduce('EXPECT_THAT(!t_driver_limits().item_sizes[0], "it has limits");')
    assert (done.returncode, done.program) == (1, "")
    assert "it needs t_driver_limits" in done.stderr


HELD = """t_mem data = t_alloc(T_BUFFER, 64);
t_queue queue = t_queue_with(T_IN_ORDER);
t_gate gate = t_gate_closed();
EXPECT_HELD(t_memset(queue, data, 1, AFTER(gate.event)));"""


def test_lost_order_is_shown_behind_a_user_event(reproduce):
    done = reproduce(HELD, SYCLIT_FAULT="fill_ignores_waits")
    assert "FAIL: fill1 is complete, though it follows a gate" in done.stderr
    assert "clCreateUserEvent" in done.program


@pytest.mark.parametrize(
    ("body", "fault", "call"),
    [
        (COPY, "cuda_one_byte_copy_lost", "OK(cuMemcpyAsync("),
        (HELD, "cuda_stream_ignores_value", "OK(cuStreamWaitValue32_v2("),
    ],
    ids=["value", "order"],
)
def test_cuda_is_called_directly(reproduce, cuda_stand_in, tmp_path, body, fault, call):
    done = reproduce(body, device="cuda:0", SYCLIT_FAULT=fault, **cuda_stand_in)
    assert done.returncode == 0, done.stderr
    assert call in done.program
    assert status_with_no_fault(tmp_path, **cuda_stand_in) == 0


def test_ptx_keeps_only_what_a_kernel_calls():
    ptx = device.code("cuda", text.of_test(ROOT / "lib/kernels/core.c"), "sm_60").decode()
    kept = "\n".join(binaries.ptx_with(ptx, {"set"}))
    assert ptx.count(".entry") > 1
    assert re.findall(r"\.entry (\w+)", kept) == ["set"]
    assert kept.count("{") == kept.count("}")


def test_a_leak_is_counted(reproduce, tmp_path):
    done = reproduce("EXPECT(t_alloc(T_BUFFER, 1 << 20).size);", SYCLIT_FAULT="large_free_leaks")
    assert "FAIL: each run leaves memory allocated" in done.stderr
    assert status_with_no_fault(tmp_path) == 0


def test_a_race_is_tried_in_a_loop(reproduce, tmp_path):
    body = f"""FILE *runs = fopen("{tmp_path}/runs", "a");
    fputc('.', runs);
    bool holds = ftell(runs) % 3 != 2;
    fclose(runs);
    EXPECT_THAT(holds, "it strikes");"""
    done = reproduce(body, head="#include <stdio.h>")
    assert re.search(r"5 of 1[345] tries failed", done.stderr)


def test_a_graph_that_explore_has_shrunk_becomes_a_program(tmp_path):
    fault = {"SYCLIT_FAULT": "fill_ignores_waits"}
    given = ("--device", "opencl:0", "--output")
    syclit("explore", "--seed", "1", *given, "found.c", cwd=tmp_path, **fault)
    done = syclit(
        "reproduce", "found.c", "--case", "graph_*", *given, "out.c", cwd=tmp_path, **fault
    )
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "out.c").read_text().count("\n") <= 80
    assert status_with_no_fault(tmp_path) == 0


def test_a_query_that_names_its_row_is_asked_alone(reproduce):
    body = """cl_uint dims = 0;
    t_row("CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS");
    t_opencl()->clGetDeviceInfo(t_native_device(), CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 4, &dims, 0);
    EXPECT_GE(dims, 99);"""
    done = reproduce(body, head="#include <syclit/opencl.h>")
    assert "if (actual < 99)" in done.program, done.stderr
    assert "clCreateContext" not in done.program


def test_a_stock_companions_call_is_printed_as_plain_sycl(reproduce, compiler):
    if compiler.is_acpp:
        pytest.skip("it has no transfers of reinterpreted buffers")
    body = """t_mem data = t_buffer_from(T_FROM_POINTER, T_SCRATCH(int, 8), 32);
    t_accessor part = {data, T_WRITE, .range = RANGE(3), .offset = RANGE(2)};
    t_submit_group(t_queue_new(), (t_group){T_DO_FILL, part, .value = 7}, NOW);
    t_visit_on_host((t_group){.to = {data, T_READ_WRITE}, .value = 5});
    EXPECT_ARRAY(data, int, ((int[]){5, 6, 28, 29, -1, 10, 11, 12}));"""
    done = reproduce(body, device="sycl:opencl:0", head="#include <syclit/sycl.h>")
    assert "FAIL: element 4: expected -1, actual 30" in done.stderr
    assert "cgh.fill(to, 7);" in done.program
    assert done.program.count("\n") <= 80


@pytest.mark.parametrize(
    ("message", "statements"),
    [
        (
            "pown(half): pown(x, y): 1 of 9 wrong\n  x = -0, y = 3: expected -0, actual 0",
            ["sycl::half x = -0.0;", "int y = 3;", "sycl::pown(x, y)", "!std::signbit("],
        ),
        (
            "host, vec of 4 int32 to float: rtz: result 0, element 2: "
            "expected 8, actual 9, of 7, 0, 0",
            ["x.convert<float, sycl::rounding_mode::rtz>()[2]", "actual != decltype(actual)(8)"],
        ),
    ],
    ids=["scalar", "vector"],
)
def test_a_wrong_result_of_a_function_is_one_call(message, statements):
    program = formula.program_for(message, "a_case", "cpu")
    assert [each for each in statements if each not in program] == []


def test_a_known_cause_has_a_report_with_a_sycl_program(compiler):
    if compiler.is_acpp:
        pytest.skip("the cause is DPC++'s")
    done = syclit("reproduce", "--cause", "dpcpp-advice-drops-events", "--device", "sycl:opencl:0")
    if "nothing to reproduce" in done.stderr or "no device" in done.stderr:
        pytest.skip("this runtime does not have the cause")
    assert done.returncode == 0, done.stderr
    assert "cgh.mem_advise(" in done.stdout
    assert "t_queue" not in done.stdout


def test_a_wrong_answer_is_one_question_on_the_objects_that_it_names(reproduce, compiler):
    if compiler.is_acpp:
        pytest.skip("it has no kernel bundles, which the table of questions needs")
    body = """object device = REPLY("sycl tested_device");
    REPLY("%s name", device);
    EXPECT_REPLY("0", "%s has cpu", REPLY("%s get_platform", device));"""
    head = f'#include "{ROOT}/SYCL/queries/replies.h"'
    done = reproduce(body, device="sycl:opencl:0", head=head)
    assert 'FAIL: expected "0", actual 1' in done.stderr
    assert "first(device.get_platform());" in done.program
    assert ".has(sycl::aspect::cpu) == 1" in done.program
    assert "get_info" not in done.program


def test_a_sample_command_is_lent_with_its_struct(reproduce):
    body = """FOR_EACH_SPECIMEN (sample, t_specimens(T_WORK)) {
      ROW("%s", t_specimen_name(sample));
      t_specimen_begin(sample);
      EXPECT_THAT(!t_specimen_name(sample)[0], "it has a name");
    }"""
    done = reproduce(body, head="#include <syclit/specimen.h>")
    assert "built and run, FAIL: it has a name" in done.stderr


def test_an_allocation_is_refused_as_the_hooks_do(reproduce):
    body = """t_count_begin();
    hooks_fail_allocations(2, false);
    for (int i = 1; i < 4; ++i)
      EXPECT_THAT(TRY(t_alloc(T_BUFFER, 8)) == T_OK, "allocation %d fails", i);"""
    assert "built and run, FAIL: allocation 2 fails" in reproduce(body).stderr


def test_a_missing_error_is_not_laid_on_the_release_that_follows(reproduce):
    head = """#include <syclit/opencl.h>
    static cl_int create(void) {
      cl_int code = 1;
      cl_context context = t_native_context(t_context_current());
      cl_mem made = t_opencl()->clCreateBuffer(context, 0, 8, NULL, &code);
      EXPECT(made);
      t_opencl()->clReleaseMemObject(made);
      return code;
    }"""
    done = reproduce("EXPECT_CL(CL_INVALID_VALUE, create());", head=head)
    assert done.returncode == 0, done.stderr
    assert "code = clReleaseMemObject" not in done.program


def test_a_failed_set_up_names_its_cause(reproduce, tmp_path):
    # It stands in a statement that the failure needs, so that it is not cut.
    size = 'getenv("GONE") ? (t_cannot_test("cannot make %s", getenv("GONE")), 0) : 2'
    body = OWN_JUDGEMENT.replace("T_BUFFER, 2", f"T_BUFFER, {size}")
    head = "#include <stdlib.h>\nstatic bool never_needed(void) { return true; }"
    done = reproduce(body, head=head, SYCLIT_FAULT="one_byte_copy_lost")
    assert done.returncode == 0, done.stderr
    assert status_with_no_fault(tmp_path) == 0
    ran = subprocess.run(["./a.out"], cwd=tmp_path, env={"GONE": "it"}, capture_output=True)
    assert (ran.returncode, ran.stdout) == (3, b"cannot make it\n")
