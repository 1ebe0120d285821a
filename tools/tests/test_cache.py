"""Speed never gives a stale verdict. A script stands in for the SYCL compiler, which is slow."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ROOT, RUN_LINES, environment, source

from syclit.build import cache, sycl, sycl_compiler, text, tools
from syclit.errors import BuildFailed, CannotRun

COMPILER = """#!/bin/sh
prefix=$(dirname "$0")/..
for word; do
  case $previous in -o) output=$word ;; -MF) depfile=$word ;; esac
  case $word in *.cpp) unit=$word ;; esac
  previous=$word
done
echo "$unit" >> "$prefix/compiles"
echo half > "$output"
[ -e "$prefix/hang" ] && kill -9 $PPID
[ -e "$prefix/full" ] && { echo "No space left on device"; exit 1; }
grep BROKEN "$unit" && exit 1
cat "$unit" "$prefix/sycl.hpp" > "$output"
[ -e "$prefix/edit" ] && echo late >> "$prefix/sycl.hpp"
echo "unit.o: $prefix/sycl.hpp $prefix/ours.h" > "$depfile"
"""


class Kernels(sycl.Recipe):
    """Takes device texts in place of parts."""

    def unit(self, text):
        return super().unit(self.kernels(ROOT / "a.c", text))

    def build_missing(self, texts):
        super().build_missing(self.kernels(ROOT / "a.c", text) for text in texts)

    def has(self, text):
        return cache.find(self.key(text)) is not None


class Toolchain:
    def __init__(self, prefix):
        self.prefix = prefix
        for name in ("bin/icpx", "lib/libsycl.so", "sycl.hpp", "ours.h", "compiles"):
            (prefix / name).parent.mkdir(parents=True, exist_ok=True)
            (prefix / name).write_text(COMPILER if name == "bin/icpx" else "")
        (prefix / "bin/icpx").chmod(0o755)

    def recipe(self, *flags):
        tools.fingerprint.cache_clear()  # As in a new run.
        sycl_compiler._fingerprint.cache_clear()
        return Kernels(sycl_compiler.SyclCompiler(self.prefix / "bin/icpx"), flags)

    def append(self, name, more="# changed\n"):
        with (self.prefix / name).open("a") as file:
            file.write(more)

    @property
    def compiles(self):
        return len((self.prefix / "compiles").read_text().splitlines())


@pytest.fixture
def toolchain(tmp_path, monkeypatch):
    monkeypatch.setenv("SYCLIT_CACHE_DIR", str(tmp_path / "cache"))
    return Toolchain(tmp_path / "sycl")


@pytest.mark.parametrize(
    ("changed", "compiles"),
    [("sycl.hpp", 2), ("ours.h", 2), ("bin/icpx", 2), ("lib/libsycl.so", 1)],
)
def test_what_a_change_rebuilds(toolchain, changed, compiles):
    toolchain.recipe().unit("kernel")
    toolchain.append(changed)
    toolchain.recipe().unit("kernel")
    toolchain.recipe().unit("kernel")
    assert toolchain.compiles == compiles


def test_a_new_cuda_toolkit_rebuilds_only_units_for_cuda(toolchain, monkeypatch):
    monkeypatch.setenv("CUDA_PATH", str(toolchain.prefix))
    for _ in range(2):
        toolchain.append("bin/ptxas")
        toolchain.recipe().unit("kernel")
        toolchain.recipe("--cuda-gpu-arch=sm_60").unit("kernel")
    assert toolchain.compiles == 3


def test_a_header_that_is_only_touched_rebuilds_nothing(toolchain):
    toolchain.recipe().unit("kernel")
    os.utime(toolchain.prefix / "sycl.hpp", (1, 1))
    toolchain.recipe().unit("kernel")
    assert toolchain.compiles == 1


def test_kernels_and_flags_are_in_the_key(toolchain):
    units = [
        toolchain.recipe(*flags).unit(k) for k, flags in [("a", ()), ("b", ()), ("a", ("-g",))]
    ]
    assert len(set(units)) == toolchain.compiles == 3


def test_a_header_edited_during_a_build_is_not_trusted(toolchain):
    toolchain.append("edit")
    toolchain.recipe().unit("kernel")
    (toolchain.prefix / "edit").unlink()
    assert "late" in toolchain.recipe().unit("kernel").read_text()


def test_a_batch_is_one_compile_and_a_broken_text_fails_alone(toolchain):
    recipe = toolchain.recipe()
    recipe.build_missing(["a", "b", "c"])
    assert recipe.unit("a").samefile(recipe.unit("c"))
    assert toolchain.compiles == 1
    recipe.build_missing(["a", "fine", "BROKEN"])
    assert "fine" in recipe.unit("fine").read_text()
    with pytest.raises(BuildFailed, match="BROKEN"):
        recipe.unit("BROKEN")


def test_runs_at_once_share_one_build(toolchain):
    with ThreadPoolExecutor(8) as pool:
        units = set(pool.map(toolchain.recipe().unit, ["kernel"] * 8))
    assert len(units) == toolchain.compiles == 1


def test_a_full_disk_leaves_nothing_trusted(toolchain):
    toolchain.append("full")
    with pytest.raises(CannotRun, match="disk is full"):
        toolchain.recipe().unit("kernel")
    (toolchain.prefix / "full").unlink()
    assert "kernel" in toolchain.recipe().unit("kernel").read_text()


def test_a_killed_build_leaves_nothing_trusted(toolchain):
    toolchain.append("hang")
    script = (
        "import pathlib, sys; from syclit.build import sycl, sycl_compiler as c;"
        "sycl.Recipe(c.SyclCompiler(pathlib.Path(sys.argv[1])), ()).library('kernel')"
    )
    words = [sys.executable, "-c", script, toolchain.prefix / "bin/icpx"]
    assert subprocess.run(words, env=environment()).returncode == -signal.SIGKILL
    (toolchain.prefix / "hang").unlink()
    assert "kernel" in toolchain.recipe().unit("kernel").read_text()


def test_the_least_recently_used_entries_go_first(toolchain, monkeypatch):
    recipe = toolchain.recipe()
    for age, name in enumerate("abc"):
        os.utime(recipe.unit(name * 400_000).parent, (1000 - age, 1000 - age))
    monkeypatch.setenv("SYCLIT_CACHE_MIB", "1")
    cache.trim(time.time())
    assert [recipe.has(name * 400_000) for name in "abc"] == [True, True, False]


def test_only_a_kernel_edit_changes_the_device_text(tmp_path):
    def device_text(content, *flags):
        (tmp_path / "a.c").write_text(content)
        return text.of_test(tmp_path / "a.c", flags)

    original = (ROOT / "Basic/partition_builder.c").read_text()
    assert device_text(original) == device_text(original.replace("618034", "5"))
    assert device_text(original) == device_text(original.replace("split_off", "whole"))
    assert device_text(original) != device_text(original.replace("counts[1]", "counts[2]"))
    assert device_text(original) != device_text(original, "-DMORE")


def test_a_sycl_unit_depends_on_the_headers_of_both_sides(compiler, tmp_path):
    sides = [tmp_path / "on the device.h", tmp_path / "on the host.h"]
    for side in sides:
        side.touch()
    unit = '#ifdef __SYCL_DEVICE_ONLY__\n#include "{}"\n#else\n#include "{}"\n#endif\n'
    flags = compiler.flags("opencl", "per_kernel", "sm_60")
    assert {*sides} <= {*compiler.compile(flags, unit.format(*sides), tmp_path / "unit.so")}


def test_a_header_edit_reaches_the_verdict(suite):
    test = source("EXPECT(ANSWER);", head=f'{RUN_LINES}#include "answer.h"\n')
    assert suite({"a.c": test, "answer.h": "#define ANSWER 1\n"}).returncode == 0
    assert suite({"answer.h": "#define ANSWER 0\n"}).returncode == 1
