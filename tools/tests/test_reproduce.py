"""`syclit reproduce`. An injected fault makes a wrong driver of a right one."""

import subprocess

import pytest
from conftest import source, syclit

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


def status_with_no_fault(folder):
    subprocess.run(["cc", "out.c", "-lOpenCL", "-lpthread", "-lm", "-ldl"], cwd=folder, check=True)
    return subprocess.run(["./a.out"], cwd=folder).returncode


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
