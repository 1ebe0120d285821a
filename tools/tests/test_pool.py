"""The reuse cases of Reduction/pool_reuse.c tell a working pool from none."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LIB = ROOT / "build" / "lib"
SOURCE = ROOT / "Reduction" / "pool_reuse.c"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    path = tmp_path_factory.mktemp("pool") / "pool_reuse"
    flags = ["-std=c11", "-D_GNU_SOURCE", f"-I{ROOT}/lib/include", f"-L{LIB}", f"-Wl,-rpath,{LIB}"]
    subprocess.run(["cc", SOURCE, *flags, "-lsyclit", "-lsyclit-hooks", "-o", path], check=True)
    kernels = SOURCE.read_text().split("#ifdef SYCLIT_DEVICE\n")[1].split("#else\n")[0]
    path.with_suffix(".cl").write_text(f'#include "{ROOT}/lib/device/opencl.h"\n{kernels}')
    return path


def run(program, setting):
    return subprocess.run(
        [program, "--case", "repeats_*"],
        env={**os.environ, "SYCLIT_DEVICE": "opencl:0", "SYCLIT_POOL": setting},
        capture_output=True,
        text=True,
        check=False,
    )


def test_reuse_passes_with_the_pool(program):
    process = run(program, "on")
    assert process.returncode == 0, process.stderr


def test_without_the_pool_only_reuse_fails(program):
    process = run(program, "off")
    assert process.returncode == 1
    assert "pass: repeats_are_right" in process.stderr
    assert "allocations: expected 0, actual 100" in process.stderr


def test_a_mistyped_setting_is_named(program):
    process = run(program, "of")
    assert process.returncode != 0
    assert "SYCLIT_POOL is 'of'" in process.stderr
