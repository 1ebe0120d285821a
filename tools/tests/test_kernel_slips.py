"""A slip with a kernel is an error of the test, and never a failure of the subject."""

import pytest
from conftest import ROOT, RUN_LINES

from syclit.build import signatures, text
from syclit.build.builder import Builder
from syclit.build.request import Request
from syclit.errors import BuildFailed, SubjectBuildFailed
from syclit.paths import FOLDERS
from syclit.settings import Settings

KERNELS = """
typedef struct pair { int a, b, c; } pair;
#ifdef SYCLIT_DEVICE
RANGE_KERNEL(1, add, GLOBAL int *data, int amount) { data[global_id(0)] += amount; }
ND_KERNEL(1, tile, LOCAL_PTR(int) shared, pair both, float x) { shared[0] = both.a + (int)x; }
SINGLE_TASK(once, GLOBAL int *data) { data[0] = 1; }
RANGE_REDUCTION(1, sum, REDUCE(int, total, plus)) { COMBINE(total, 1); }
#else
"""
GROUPS = "ND_RANGE(RANGE(8), RANGE(4))"


def launch(kernel, shape, arguments):
    return f't_launch(queue, "{kernel}", {shape}, ARGS({arguments}), NOW)'


# By case: its statement, and words of its message.
SLIPS = {
    "too_few": (launch("add", "RANGE(8)", "data"), "add takes 2 arguments, not 1"),
    "too_many": (launch("core.add", "RANGE(8)", "data, 1, 2"), "add takes 2 arguments, not 3"),
    "swapped": (launch("add", "RANGE(8)", "1, data"), "`int *data`, takes memory, not an integer"),
    "floating": (launch("add", "RANGE(8)", "data, 2.0f"), "not a floating-point number of 4"),
    "wide": (launch("add", "RANGE(8)", "data, 2L"), "integer of 4 bytes, not an integer of 8"),
    "not_local": (launch("tile", GROUPS, "data, VALUE(both), 1.0f"), "takes LOCAL_BYTES"),
    "other_struct": (launch("tile", GROUPS, "LOCAL_BYTES(4), 1, 1.0f"), "a value of 12 bytes"),
    "not_into": (launch("sum", "RANGE(8)", "data"), "takes INTO a variable of 4 bytes, not memory"),
    "dimensions": (launch("add", "RANGE(2, 4)", "data, 1"), "a range of 1 dimension, not 2"),
    "grouped": (launch("add", GROUPS, "data, 1"), "takes a RANGE, not an ND_RANGE"),
    "not_single": (launch("once", "RANGE(8)", "data"), "once is a single task"),
    "misspelt": (launch("ad", "RANGE(8)", "data, 1"), "no kernel named 'ad'; its file has add,"),
    "in_a_sweep": (f"(void)SUPPORTED({launch('add', 'RANGE(8)', 'data, 2.0f')})", "`int amount`"),
}
MEANT = {
    "fits": launch("tile", GROUPS, "LOCAL_BYTES(4), VALUE(both), 1.0f"),
    "refusal_is_the_point": f"EXPECT_REFUSED({launch('add', 'RANGE(8)', 'data, (char)1')})",
    "absence_is_the_point": 'EXPECT_ERROR(T_ERR_KERNEL, t_kernel_load("ad"))',
}


def file_of(kernels, statements):
    cases = "".join(
        f'CASE({name}, RULE(depends_on), "A fixture") {{ t_queue queue = t_queue_new(); '
        f"pair both = {{0}}; t_mem data = t_device_array(int, 8); {statement}; EXPECT(1); }}\n"
        for name, statement in statements.items()
    )
    return f"{RUN_LINES}#include <syclit.h>\n{kernels}{cases}#endif\n"


def with_body(body):
    kernels = KERNELS.replace("data[global_id(0)] += amount;", body)
    return file_of(kernels, {"one": launch("add", "RANGE(8)", "data, 1")})


def said(result):
    return result["status"], result["failures"][0]["message"]


def test_in_a_launch(suite):
    statements = {name: statement for name, (statement, _) in SLIPS.items()} | MEANT
    done = suite({"a.c": file_of(KERNELS, statements)})
    expected = dict.fromkeys(SLIPS, "error") | dict.fromkeys(MEANT, "pass")
    assert {case: status for (_, case), status in done.statuses.items()} == expected
    for name, (_, words) in SLIPS.items():
        assert words in said(done.results["a.c", name])[1]


def test_in_a_kernel(suite):
    bodies = {
        "typo.c": "data[0] += amuont;",
        "opencl_only.c": "data[get_global_id(0)] = clamp(amount, 0, 1);",
        "space.c": "int *at = data; *at = amount;",
    }
    done = suite({name: with_body(body) for name, body in bodies.items()})
    assert done.statuses["opencl_only.c", "one"] == "pass"
    status, message = said(done.results["typo.c", "one"])
    assert status == "error"
    assert "typo.c:7:" in message
    assert "amuont" in message
    assert (
        "address space"
        in signatures.read("opencl", text.of_test(suite.folder / "space.c")).complaint
    )


def test_a_compiler_that_refuses_a_good_kernel_fails(suite):
    done = suite({"a.c": with_body("data[0] = amount;")}, POCL_EXTRA_BUILD_FLAGS="-Damount=+")
    status, message = said(done.results["a.c", "one"])
    assert status == "fail"
    assert "T_ERR_BUILD" in message


def test_a_kernel_needs_the_feature_that_guards_it(tmp_path):
    guarded = "#if HAS_FP64\nSINGLE_TASK(wide, GLOBAL double *x) { *x = 1; }\n#endif\n#else"
    (tmp_path / "a.c").write_text(file_of(KERNELS.replace("#else", guarded), {}))
    table = signatures.read("cuda", text.of_test(tmp_path / "a.c")).content.decode()
    assert table.count("needs") == 1
    assert "kernel wide single_task 1\nparameter memory 8 double *x\nneeds aspect-fp64\n" in table


def test_a_typo_is_not_the_sycl_compilers_fault(tmp_path):
    compiler = tmp_path / "bin" / "icpx"
    compiler.parent.mkdir()
    compiler.write_text("#!/bin/sh\nexit 1\n")
    compiler.chmod(0o755)
    builder = Builder(Settings.of({"sycl_compiler": str(compiler)}), "sycl:opencl")
    for body, blamed in (("*data = amuont;", BuildFailed), ("*data = amount;", SubjectBuildFailed)):
        (tmp_path / "a.c").write_text(with_body(body))
        with pytest.raises(BuildFailed) as refusal:
            builder.build(Request(tmp_path / "a.c", tmp_path / "a"))
        assert refusal.type is blamed


@pytest.mark.parametrize("backend", ["opencl", "sycl:opencl"])
def test_no_kernel_of_the_suite_could_be_blamed(backend):
    """Else a compiler's bug in it would be reported as the suite's own error."""
    tests = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.c")]
    texts = {file.name: text.of_test(file) for file in [*tests, *text.stock_sources()]}
    found = {name: signatures.read(backend, code).complaint for name, code in texts.items() if code}
    assert {name: complaint for name, complaint in found.items() if complaint} == {}
