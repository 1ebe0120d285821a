"""The arrows in lib/ point one way, as the preprocessor and the object files show them."""

import graphlib
import json
import os
import subprocess
from fnmatch import fnmatch
from pathlib import Path

import pytest

from syclit.build.tools import update_library
from syclit.paths import DEFAULT_BUILD, LIB

# The installed headers that declare nothing of the harness.
SHARED = [
    f"include/syclit/{name}.h"
    for name in (
        "backend",
        "common",
        "features",
        "hooks*",
        "journal",
        "notes",
        "reduction",
        "*types",
        "*_calls",
        "*_api",
    )
]
HARNESS = [
    "include/*",
    "harness/*",
    "core/*",
    "device/*",
    "backends/*/public.h",
    "backends/drivers.h",
]
# The headers of lib/sycl that are not the bridge's own.
SYCL = [
    f"sycl/{name}.hpp" for name in ("arguments", "lender", "registry", "routes", "support", "views")
]
# What a layer may include, at any depth, apart from its own files. The first match holds.
INCLUDES = {
    "core": SHARED,
    "hooks": [*SHARED, "core/*"],
    "backends/*": [*SHARED, "core/*", "device/*"],
    "backends": [*SHARED, "core/*"],
    "harness": HARNESS,
    "explore": HARNESS,
    "generator": SHARED,
    "sycl": ["include/*", "device/*"],
    "companions": ["include/*", *SYCL],
    "include": ["device/*", *SYCL],
}
LOWEST_FIRST = ["core", "backends", "harness", "explore"]


def wrong_includes(includes):
    for file, headers in includes.items():
        for layer, allowed in INCLUDES.items():
            own = "/".join(file.split("/")[:-1][: layer.count("/") + 1])
            if fnmatch(own, layer):
                for header in headers:
                    if not any(fnmatch(header, each) for each in [f"{own}/*", *allowed]):
                        yield f"{file} includes {header}"
                break


def circle_in(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return " <- ".join(error.args[1])
    return ""


@pytest.fixture(scope="module")
def includes():
    """Each source and header, with every file of ours that it reads."""
    folders = {layer.partition("/")[0] for layer in INCLUDES}
    files = sorted(
        str(file.relative_to(LIB))
        for folder in folders
        for file in (LIB / folder).rglob("*")
        if file.suffix in (".c", ".h", ".cc", ".cpp", ".hpp")
    )
    command = ["cc", "-x", "c", "-M", "-MG", "-nostdinc", "-Iinclude", "-iquote.", *files]
    # A header that is read alone may meet an #error, which does not end the list.
    rules = subprocess.run(command, cwd=LIB, capture_output=True, text=True).stdout
    found = {}
    for rule in rules.replace("\\\n", " ").splitlines():
        file, *headers = map(os.path.normpath, rule.partition(": ")[2].split())
        found[file] = {header for header in headers if header in files} - {file}
    assert sorted(found) == files
    return found


@pytest.fixture(scope="module")
def calls():
    """Each source of libsyclit, with those that define a symbol that it uses."""
    update_library(DEFAULT_BUILD)
    objects = {}
    for entry in json.loads((DEFAULT_BUILD / "compile_commands.json").read_text()):
        if "/syclit.dir/" in entry["command"]:
            file = Path(entry["file"]).relative_to(LIB)
            objects[str(file)] = DEFAULT_BUILD / f"lib/CMakeFiles/syclit.dir/{file}.o"

    def symbols(file, which):
        return subprocess.check_output(["nm", "-gj", which, objects[file]], text=True).split()

    defined = {name: file for file in objects for name in symbols(file, "--defined-only")}
    assert defined["t_backend_error"] == "core/errors.c"
    return {
        file: {defined[name] for name in symbols(file, "--undefined-only") if name in defined}
        for file in objects
    }


def layer_of(file):
    return LOWEST_FIRST.index(file.partition("/")[0])


def test_includes_point_down(includes):
    assert list(wrong_includes(includes)) == []


def test_no_headers_include_each_other(includes):
    assert circle_in(includes) == ""


def test_calls_point_down(calls):
    upward = [(f, to) for f, used in calls.items() for to in used if layer_of(to) > layer_of(f)]
    assert upward == []


def test_no_files_beneath_the_harness_call_each_other(calls):
    """In the harness any call may end the case, whose cleanup calls the harness again."""
    harness = LOWEST_FIRST.index("harness")
    assert circle_in({f: used for f, used in calls.items() if layer_of(f) < harness}) == ""
