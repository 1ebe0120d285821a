"""Builds the programs of harness/, runs them with no lit, and reads their records."""

import os
import subprocess
from collections import defaultdict
from pathlib import Path

from conftest import ROOT

LIB = ROOT / "build" / "lib"


def build(name, tmp_path_factory):
    path = tmp_path_factory.mktemp("harness") / name
    source = Path(__file__).parent / "harness" / f"{name}.c"
    flags = ["-std=c11", "-D_GNU_SOURCE", f"-I{ROOT}/lib/include", f"-L{LIB}", f"-Wl,-rpath,{LIB}"]
    libraries = ["-lsyclit", "-lsyclit-hooks", "-pthread"]
    subprocess.run(["cc", "-g", source, *flags, *libraries, "-o", path], check=True)
    return path


def environment(**more):
    return {**os.environ, "SYCLIT_DEVICE": "opencl:0", **more}


def run(program, *arguments, **more):
    return subprocess.run(
        [program, *arguments], env=environment(**more), capture_output=True, text=True, check=False
    )


def run_cases(program, *arguments, **more):
    """Gives the process, and for each case the list of values of each field."""
    results = program.with_name("results")
    results.unlink(missing_ok=True)
    process = run(program, *arguments, SYCLIT_RESULTS=str(results), **more)
    cases = {}
    for record in results.read_text().split("\0\0"):
        fields = defaultdict(list)
        for field in filter(None, record.split("\0")):
            key, value = field.split("=", 1)
            fields[key].append(value)
        if fields["record"] == ["case"]:
            assert cases.setdefault(fields["case"][0], fields) is fields
    return process, cases
