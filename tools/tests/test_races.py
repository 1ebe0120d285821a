"""Races are judged by counts, and failures in the company that they had."""

import json
import shlex
import subprocess

import pytest
from conftest import ROOT, RUN_LINES, environment, source, syclit
from result_samples import content, failure, main, result, saved

from syclit.lit import blame
from syclit.results.model import Failure, Result, Rows

HEAD = f"{RUN_LINES}#include <stdlib.h>\n#include <sys/stat.h>\n"
# Only variables that choose a runtime or driver are recorded, so the fixtures read such a one.
BREAKS = 'EXPECT(!getenv("POCL_BROKEN"));'
ONCE = 'EXPECT(!getenv("POCL_ONCE") || mkdir(getenv("POCL_ONCE"), 0700) != 0);'


def race(folder, how="true"):
    cause = f'id = "race"\nreason = "r"\nseverity = "leak"\nintermittent = {how}\n'
    signature = 'test = "*"\ncase = "one"\nkind = "value"\n'
    text = f'format = 2\ndevice = "opencl"\n[[cause]]\n{cause}[[cause.signature]]\n{signature}'
    (folder / "race.toml").write_text(text)
    return "--expectations", folder / "race.toml"


def test_a_rare_race_that_strikes_every_time_is_red(suite, tmp_path):
    known = race(tmp_path)
    once = suite({"a.c": source(BREAKS + ONCE, HEAD)}, *known, POCL_ONCE=str(tmp_path / "mark"))
    assert (once.returncode, once.results["a.c", "one"]["runs"]) == (0, {"failed": 1, "total": 2})
    always = suite({}, *known, POCL_BROKEN="1")
    assert (always.returncode, always.statuses) == (1, {("a.c", "one"): "fail"})
    assert "struck in every run" in always.stdout
    runs = saved(tmp_path / "o", once.content), saved(tmp_path / "n", always.content)
    assert main("compare", *runs) == 1


@pytest.mark.parametrize(("before", "after", "status"), [(0, 10, 1), (4, 7, 0), (10, 0, 0)])
def test_repeats_tell_a_frequent_race_that_got_worse(tmp_path, before, after, status):
    def run(name, failed):
        known = {"reason": "r", "origin": "o", "intermittent": True}
        more = {"failures": [failure(cause="c", race="often")], "expectation": known}
        found = result(status="xfail", **more) if failed else result()
        return saved(tmp_path / name, content(found | {"runs": {"failed": failed, "total": 10}}))

    assert main("compare", run("old", before), run("new", after)) == status


def test_a_failure_that_needs_the_cases_before_it_is_no_flake(suite, tmp_path):
    cases = (source("EXPECT(++made < 3);", "", name) for name in ("a", "b", "third"))
    done = suite({"a.c": f"{RUN_LINES}static int made;\n{''.join(cases)}"})
    third = done.results["a.c", "third"]
    assert (third["status"], third["company"]) == ("fail", True)
    assert subprocess.run(shlex.split(third["rerun"]), env=environment(), cwd=ROOT).returncode == 1
    assert syclit("run", "--failed", tmp_path / "results.json").returncode == 1


def test_reruns_end_though_they_never_reach_the_case_again(suite):
    head = "// RUN: %{build} -o %t.out\n// RUN: /bin/mkdir %S/once\n// RUN: %{run} %t.out\n"
    done = suite({"a.c": source("EXPECT(0);", head)})
    assert done.statuses == {("a.c", "one"): "fail", ("a.c", "(file)"): "flaky"}


def test_confirm_reruns_each_side_as_its_file_describes_it(suite, tmp_path):
    files = {"a.c": source(BREAKS, HEAD) + source(ONCE, "", "two")}
    old = saved(tmp_path / "old.json", suite(files).content)
    broken = suite({}, "-Dreruns=0", POCL_BROKEN="1", POCL_ONCE=str(tmp_path / "mark")).content
    done = syclit("compare", old, saved(tmp_path / "new.json", broken), "--confirm")
    regressions, _, unconfirmed = done.stdout.partition("Not confirmed (1)")
    assert done.returncode == 1
    assert "Regressions (1)" in regressions
    assert "a.c one on opencl:0: pass -> fail; in 5 reruns of each" in regressions
    assert "a.c two on opencl:0: pass -> fail; in 10 reruns of each" in unconfirmed

    rebuilt = json.loads(old.read_text())
    rebuilt["devices"][0]["build"] = "another"
    done = syclit("compare", saved(old, rebuilt), tmp_path / "new.json", "--confirm")
    assert (done.returncode, "have changed since" in done.stderr) == (2, True)


def made(status, *checks, subject="driver", row="", **more):
    failures = tuple(Failure("value", f"a.c:1: {c}: expected 1, actual 2", row) for c in checks)
    return Result("a.c", "one", "d", status, "required", subject, failures=failures, **more)


@pytest.mark.parametrize(
    ("through_sycl", "direct", "layer"),
    [
        (made("fail", "x"), made("pass"), "runtime"),
        (made("fail", "x"), made("fail", "x", "y"), "driver"),
        (made("fail", "x"), made("fail", "y"), "unknown"),
        (made("fail", "x", "y"), made("fail", "y"), "unknown"),
        (made("flaky", "x"), made("pass"), "unknown"),
        (made("fail", "x"), made("flaky", "x"), "unknown"),
        (made("fail", "x"), made("skip"), "unknown"),
        (made("fail", "x"), None, "unknown"),
        (made("fail", "x"), made("fail", "x", subject="reference"), "unknown"),
        (made("fail", "x", row="r"), made("pass", rows=Rows(("r",))), "runtime"),
        (made("fail", "x", row="r"), made("pass", rows=Rows(("s",), {"r": "why"})), "unknown"),
        (made("fail", "x", counts={"launches": 1}), made("fail", "x"), "unknown"),
        (made("fail", "x", counts={"launches": 1}), made("pass"), "unknown"),
    ],
)
def test_blame_compares_the_two_failures(through_sycl, direct, layer):
    assert blame.assign(through_sycl, direct, has_own_kernels=True).layer == layer
