"""The generator's kernels are legal, and a failure of one is kept apart, shrunk and written."""

import re
from pathlib import Path

import pytest
from conftest import ROOT, RUN_LINES, syclit

from syclit.build import generated, tools
from syclit.errors import CannotRun
from syclit.settings import Settings

OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")
CASE = """#ifndef SYCLIT_DEVICE
CASE(one, RULE(work_group_barrier), "A fixture") { t_expect_as_on_host(t_generated_kernels, NULL); }
#endif
"""
UBSAN = RUN_LINES.replace("-o", "-fsanitize=undefined -fno-sanitize-recover=all -o", 1)


@pytest.fixture(scope="module")
def ask():
    settings = Settings.of({})
    tools.update_library(settings.build_dir)
    return lambda *words, **more: generated.ask(settings, *words, **more)


def text_of(ask, outlines, head=RUN_LINES):
    lines = "".join(f"\trow {i}\t{outline}\n" for i, outline in enumerate(outlines))
    return head + ask("source", text=lines) + CASE


def launches(ask, outline):
    table = text_of(ask, [outline]).partition("t_generated_kernels")[2]
    return [tuple(map(int, each.split(","))) for each in re.findall(r"{((?:\d+, ){5}\d+)}", table)]


@pytest.mark.parametrize(
    ("outline", "cause"),
    [
        ("work", "expected a group"),
        ("9x9: work", "expected a group"),
        ("4: wrok", "no such statement, at 'wrok'"),
        ("4: if(item) { work }", "no such statement"),
        ("4: for(item) { call { break } }", "cannot stand here, at 'break'"),
        ("4: if(round<) { work }", "cannot stand here"),
        ("4: block { work", "expected }"),
        ("4: work }", "no block is open"),
        ("4:" + " work" * 96, "too many statements"),
        ("4: if(first) { barrier }", "a whole group reaches each barrier"),
        ("4: if(first) { return } barrier", "a whole group reaches each barrier"),
        ("4: unreachable", "no arguments were found"),
    ],
)
def test_an_outline_that_is_not_legal_is_refused(ask, outline, cause):
    with pytest.raises(CannotRun, match=re.escape(cause)):
        text_of(ask, [outline])


def test_only_launches_that_keep_a_group_together_are_chosen(ask):
    assert {n[0] >= 8 or n[0] for n in launches(ask, "8: if(item<) { barrier }")} == {0, True}
    assert any(0 < n[0] < 8 for n in launches(ask, "8: if(item<) { work }"))
    # With n1 = 1, both items would reach the barrier once, but in different rounds.
    uneven = launches(ask, "2: for(argument) { if(item+round==) { barrier } }")
    assert all(rounds == 0 or target > rounds for rounds, target, *_ in uneven)


def test_a_seed_gives_one_kernel_and_shrinking_ends(ask):
    outlines = ask("random", 1, 6).splitlines()
    assert len(set(outlines)) == 6
    assert ask("random", 6, 1).strip() == outlines[-1]
    seen = [min(outlines, key=len)]
    while edits := ask("smaller", seen[-1]).splitlines():
        assert not set(edits) & set(seen)
        seen.append(edits[-1])


def oclgrind_says(suite, files, tmp_path):
    if not OCLGRIND.exists():
        pytest.skip("Oclgrind is not installed")
    (tmp_path / "oclgrind.icd").write_text(f"{OCLGRIND}\n")
    # Its optimiser could remove a race. Each worker would start a log file anew, so none is used.
    settings = {"DATA_RACES": "1", "UNIFORM_WRITES": "1", "BUILD_OPTIONS": "-cl-opt-disable"}
    variables = {f"OCLGRIND_{name}": value for name, value in settings.items()}
    done = suite(files, "-a", "-Dreruns=0", OCL_ICD_VENDORS=str(tmp_path), **variables)
    return done, re.findall(
        r"data race|divergence|Invalid (?:read|write)|runtime error", done.stdout
    )


def test_ubsan_and_oclgrind_find_the_kernels_legal(ask, suite, tmp_path):
    shapes = [line.split("\t")[2] for line in ask("shapes").splitlines()]
    idioms = (ROOT / "Basic/group_idioms.c").read_text().replace(RUN_LINES, UBSAN)
    outlines = [*shapes, *ask("random", 1, 15).splitlines()]
    files = {"shapes.c": text_of(ask, outlines, UBSAN), "idioms.c": idioms}
    done, complaints = oclgrind_says(suite, files, tmp_path)
    assert not complaints
    assert set(done.statuses.values()) == {"pass"}


def test_a_kernel_that_races_is_an_error(ask, suite):
    racing = text_of(ask, ["4: exchange work"]).replace("group_barrier();", "")
    (result,) = suite({"a.c": racing}).results.values()
    assert result["status"] == "error"
    assert "depends on the order" in result["failures"][0]["message"]


def test_oclgrind_sees_a_race_that_the_host_cannot(ask, suite, tmp_path):
    racing = text_of(ask, ["4: store_local"]).replace("384 + id", "384")
    assert "data race" in oclgrind_says(suite, {"a.c": racing}, tmp_path)[1]


def test_a_crash_of_the_compiler_costs_only_that_kernel(ask, suite):
    text = text_of(ask, ["2: block { goto } work", "2: exchange work"])
    done = suite({"a.c": text}, "-Dreruns=0", SYCLIT_FAULT="compiler_crashes_on_goto")
    (result,) = done.results.values()
    assert [f["row"] for f in result["failures"]] == ["all kernels in one program", "row 0"]
    assert result["rows"]["passed"] == ["row 1"]


def test_explore_shrinks_a_failure_and_writes_its_test(tmp_path):
    fault, found = {"SYCLIT_FAULT": "barrier_lost_in_helper"}, tmp_path / "found.c"
    words = ("explore", "--kernels", "--device", "opencl:0", "--output", found)
    done = syclit(*words, "--outline", "2: call { add exchange } work", **fault)
    assert done.returncode == 1
    assert "shrunk to: 2: call { exchange } work\n" in done.stdout
    assert "call { exchange }" in found.read_text()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--uniform",), "--uniform needs --kernels"),
        (("--kernels", "--graphs", 1), "--graphs is not for --kernels"),
        (("--kernels", "--count", 0), "would explore nothing"),
        (("--kernels", "-Dtest-mode=run-only"), "cannot use a bundle"),
    ],
)
def test_explore_refuses_options_that_do_not_fit(words, cause):
    done = syclit("explore", *words)
    assert done.returncode == 2
    assert cause in done.stderr
