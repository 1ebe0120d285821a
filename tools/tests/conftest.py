"""Runs the real commands, on test files that each test writes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from syclit.build import sycl_compiler
from syclit.errors import CannotRun

ROOT = Path(__file__).resolve().parents[2]
RUN_LINES = "// RUN: %{build} -o %t.out\n// RUN: %{run} %t.out\n"


def source(body="EXPECT(1);", head=RUN_LINES, name="one"):
    return f'{head}#include <syclit.h>\nCASE({name}, RULE(depends_on), "A fixture") {{ {body} }}\n'


def command(*words):
    return [sys.executable, "-m", "syclit", *map(str, words)]


def environment(**more):
    return {**os.environ, "PYTHONPATH": str(ROOT / "tools"), **more}


def syclit(*words, cwd=ROOT, **more):
    return subprocess.run(
        command(*words), env=environment(**more), cwd=cwd, capture_output=True, text=True
    )


@pytest.fixture
def compiler():
    """The SYCL compiler. With none, the test is skipped."""
    try:
        return sycl_compiler.choose("")
    except CannotRun as error:
        pytest.skip(str(error))


@pytest.fixture
def preloading(tmp_path):
    """Builds C text into a library, and gives the variable that preloads it."""

    def build(text):
        library = tmp_path / "preloaded.so"
        words = ["cc", "-w", "-std=c11", "-shared", "-fPIC", "-xc", "-", "-o", library]
        subprocess.run(words, input=text, text=True, check=True)
        return {"LD_PRELOAD": str(library)}

    return build


@pytest.fixture(scope="session")
def cuda_stand_in(tmp_path_factory):
    """The variables with which `cuda:0` is a stand-in that copies and fills on the host."""
    folder = tmp_path_factory.mktemp("cuda")
    files = [ROOT / "lib/tests/fake_cuda" / name for name in ("on_host.c", "idle.c")]
    flags = ["-shared", "-fPIC", f"-I{ROOT}/lib/include", "-Wl,-Bsymbolic,-soname,libcuda.so.1"]
    subprocess.run(["cc", *flags, *files, "-o", folder / "libcuda.so.1"], check=True)
    return {"LD_LIBRARY_PATH": str(folder)}


@pytest.fixture
def suite(tmp_path):
    """Writes files to a folder with a space in its name, and runs them on OpenCL."""
    folder = tmp_path / "my tests"
    folder.mkdir()

    def run(files, *words, **more):
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        written = tmp_path / "results.json"
        written.unlink(missing_ok=True)
        done = syclit("run", folder, "--device", "opencl:0", "--json", written, *words, **more)
        done.content = json.loads(written.read_text()) if written.exists() else {"results": []}
        done.results = {(Path(r["test"]).name, r["case"]): r for r in done.content["results"]}
        done.statuses = {key: result["status"] for key, result in done.results.items()}
        return done

    run.folder = folder
    return run
