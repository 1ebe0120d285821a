"""Tests written for DPC++'s end-to-end suite. Only one of these compiles SYCL."""

import json
import os
from pathlib import Path

import pytest
from conftest import syclit

from syclit.e2e import cached_compile

PROGRAM = """\
// REQUIRES: aspect-usm_shared_allocations
// RUN: %clangxx -fsycl -fsycl-targets=%sycl_triple %s -o %t.out \\
// RUN:   -Xsycl-target-backend=nvptx64-nvidia-cuda --cuda-gpu-arch=sm_60
// RUN: %CPU_RUN_PLACEHOLDER %t.out %CPU_CHECK_PLACEHOLDER
// RUN: %GPU_RUN_PLACEHOLDER %t.out %GPU_CHECK_PLACEHOLDER
// RUN: %{run} %t.out | FileCheck %s
// RUN: not %{run} %{syclit} trace --max-allocations 0 -- %t.out 2>&1 | grep 'the limit is 0'
// CHECK: value 7
#include <cstdio>
#include <sycl/sycl.hpp>
int main() {
  sycl::queue queue;
  int *value = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *value = 7; }).wait();
  std::printf("value %d\\n", *value);
  sycl::free(value, queue);
}
"""
# By file: its directives, and its status on a CPU.
SCRIPTS = {
    "selector": ("RUN: %{run} printenv ONEAPI_DEVICE_SELECTOR | grep '^opencl:[0-9]'", "pass"),
    "unfiltered": ("RUN: not %{run-unfiltered-devices} printenv ONEAPI_DEVICE_SELECTOR", "pass"),
    "build": ("RUN: %{run} echo %{build} %{sycl_triple} | grep 'build.cpp spir64$'", "pass"),
    "plain_program": ("RUN: cp /bin/true %t.out\nRUN: env A=1 %t.out", "pass"),
    "aspect": ("REQUIRES: aspect-online_compiler, target-spir\nRUN: %{run} true", "pass"),
    "percent": ("RUN: %{run} printf '%%d' 1 > %t_all", "pass"),
    "define": (
        "DEFINE: %{a} = %sycl_triple\nDEFINE: %{b} = %{a}\nREDEFINE: %{a} = %threads_lib\n"
        "RUN: %{run} test %{b} = -lpthread",
        "pass",
    ),
    "other_line": (
        "RUN: %GPU_RUN_PLACEHOLDER true | false\nRUN: %CPU_RUN_PLACEHOLDER true",
        "pass",
    ),
    "status_2": ("RUN: %{run} sh -c 'exit 2'", "fail"),
    "check": ("RUN: %CPU_RUN_PLACEHOLDER echo no %CPU_CHECK_PLACEHOLDER\nCHECK: yes", "fail"),
    "bad_build": ("RUN: false", "fail"),
    "crash": ("RUN: %{run} sh -c 'kill -SEGV $$'", "crash"),
    "once": ("RUN: %{run} not /bin/mkdir %S/mark", "flaky"),
    "kit": ("REQUIRES: level_zero_dev_kit\nRUN: %{run} true %level_zero_options", "pass"),
    "no_kit": ("REQUIRES: hip_dev_kit\nRUN: %{run} false", "skip"),
    "known": ("XFAIL: cpu\nRUN: %{run} false", "xfail"),
    "fixed": ("XFAIL: linux\nRUN: %{run} true", "xpass"),
    "gpu_only": ("RUN: %{build} -o %t.out\nRUN: %GPU_RUN_PLACEHOLDER %t.out", "skip"),
    "gpu_if": ("RUN: true\nRUN: %if gpu %{ %{run} true %}", "skip"),
    "builds_only": ("RUN: true", "skip"),
    "unsupported": ("UNSUPPORTED: any-device-is-cpu\nRUN: %{run} false", "skip"),
    "braced_typo": ("RUN: %{run} true %{biuld}", "error"),
    "bare_typo": ("RUN: %{run} true %sycl_tripple", "error"),
    "no_tool": ("RUN: no-such-tool\nRUN: %{run} true", "error"),
    "local/deep/inherits": ("RUN: %{run} sh -c 'test $MINE = %mine'", "pass"),
    "local/needs_gpu/test": ("RUN: %{run} false", "skip"),
    "local/broken/test": ("RUN: %{run} true", "error"),
}
CONFIGS = {
    "local": "config.substitutions.append(('%mine', '%sycl_be'))\n"
    "config.environment['MINE'] = 'opencl'",
    "local/needs_gpu": "config.required_features += ['gpu']",
    "local/broken": "config.no_such_thing.append(1)",
}


@pytest.fixture
def run(compiler, tmp_path):
    if compiler.is_acpp:
        pytest.skip("these tests need DPC++")
    folder = tmp_path / "their tests"

    def run(files, *words, **more):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        written = tmp_path / "results.json"
        done = syclit("run", folder, "-Dsycl_devices=opencl:cpu", "--json", written, *words, **more)
        assert written.exists(), done.stderr
        results = json.loads(written.read_text())["results"]
        return [r | {"name": str(Path(r["test"]).relative_to(folder))[:-4]} for r in results]

    return run


def test_a_program_gets_a_verdict_and_counts_for_each_device(run):
    results = run({"a.cpp": PROGRAM}, "--device", "opencl:0")
    direct, through_sycl = results[0], results[-1]
    assert (direct["device"], direct["status"]) == ("opencl:0", "inapplicable")
    assert through_sycl["status"] == "pass", through_sycl
    assert through_sycl["counts"] == {"allocations": 2, "bytes": 8, "frees": 2}


def test_run_lines(run):
    files = {f"{name}.cpp": f"{text}\n" for name, (text, _) in SCRIPTS.items()}
    files |= {f"{name}/lit.local.cfg": text for name, text in CONFIGS.items()}
    results = {
        r["name"]: r for r in run(files, ONEAPI_DEVICE_SELECTOR="opencl:cpu", ROCM_PATH="/no")
    }
    statuses = {name: result["status"] for name, result in results.items()}
    assert statuses == {name: status for name, (_, status) in SCRIPTS.items()}
    kinds = [results[name]["failures"][0]["kind"] for name in ("bad_build", "status_2")]
    assert kinds == ["refused", "value"]
    causes = {"braced_typo": "%{biuld}", "bare_typo": "%sycl_tripple"}
    for name, cause in (causes | {"local/broken/test": "no_such_thing"}).items():
        assert cause in results[name]["failures"][0]["message"]


SIDES = """\
// RUN: %{build} -o %t.out
// RUN: %{run} %t.out > %S/built
#include <stdio.h>
#ifdef __SYCL_DEVICE_ONLY__
#include "device.h"
#else
#include "host.h"
#endif
int main() { return puts(__TIME__) < 0 || STATUS; }
"""


def test_a_compile_is_reused_until_a_header_of_either_side_changes(run, tmp_path):
    def outcome(files):
        (result,) = run(files, "-Dreruns=0")
        return result["status"], (tmp_path / "their tests" / "built").read_text()

    good = "#define STATUS 0\n"
    first = outcome({"a.cpp": SIDES, "device.h": good, "host.h": good})
    assert first[0] == "pass"
    assert outcome({"host.h": "#define STATUS 1\n"})[0] == "fail"
    assert outcome({"host.h": good}) == first
    assert outcome({"device.h": "#error stale\n"})[0] == "fail"


@pytest.mark.parametrize(
    ("arguments", "plain"),
    [
        ("-fsycl -fsycl-targets=spir64 -DA=1 -isystem /i /a.cpp -o a -L/l -lOpenCL", True),
        ("-fsycl -fsycl-targets=spir64_x86_64 /a.cpp -o a", False),  # The driver would compile it.
        ("-fsycl /a.cpp -c -o a.o", False),
        ("-fsycl /a.cpp b.o -o a", False),
        ("-fsycl /a.cpp -I. -o a", False),
        ("-fsycl /a.cpp -I . -o a", False),
        ("-fsycl /a.cpp -Wl,-Map=m -o a", False),
        ("-fsycl /a.cpp", False),
    ],
)
def test_which_compiles_are_cached(arguments, plain):
    assert cached_compile.is_plain(arguments.split(), Path("/a.cpp")) == plain


def test_a_hang_ends_at_the_deadline(run):
    results = run({"a.cpp": "RUN: not %{run} sleep 100\n"}, SYCLIT_TIMEOUT="1")
    assert {result["status"] for result in results} == {"timeout"}


def test_a_compile_past_the_deadline_is_not_the_runtimes_timeout(run, compiler, tmp_path):
    os.mkfifo(tmp_path / "never.h")  # The compiler waits for a writer.
    script = f"RUN: %{{build}} -include {tmp_path}/never.h -o %t.out\nRUN: %{{run}} %t.out\n"
    (result,) = run({"a.cpp": script}, SYCLIT_TIMEOUT="1")
    assert result["status"] == "error"
    assert f"the compiler {compiler.path} used up" in result["failures"][0]["message"]
