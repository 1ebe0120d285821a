"""A library or a header that a build would now find in place of another forces that build."""

import subprocess

import pytest

from syclit.build import host, tools
from syclit.build.request import Request
from syclit.build.sycl_compiler import SyclCompiler
from syclit.e2e import cached_compile
from syclit.paths import DEFAULT_BUILD


@pytest.fixture(params=["c", "cpp"])
def project(request, tmp_path, monkeypatch):
    """Builds a main.c as a C test is built, or as a .cpp test is, and gives its exit status."""
    monkeypatch.setenv("SYCLIT_CACHE_DIR", str(tmp_path / "cache"))
    tools.update_library(DEFAULT_BUILD)
    folder = tmp_path / "my project"
    programs = []

    def write(name, text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)

    def library(name, value):
        write("mine.c", f"int mine(void) {{ return {value}; }}\n")
        (folder / name).parent.mkdir(exist_ok=True)
        steps = f"cc -c mine.c && ar rc {name} mine.o" if name.endswith(".a") else ""
        subprocess.run(steps or f"cc -shared mine.c -o {name}", shell=True, cwd=folder, check=True)

    def status(*flags):
        flags = tuple(flag.replace("%S", str(folder)) for flag in flags)
        if request.param == "c":
            program = host.program(Request(folder / "main.c", flags=flags), DEFAULT_BUILD)
        else:
            arguments = [str(folder / "main.c"), *flags]
            program = cached_compile._program(SyclCompiler(host.compiler()), arguments)
        programs.append(program)
        libraries = {"LD_LIBRARY_PATH": f"{DEFAULT_BUILD / 'lib'}:{folder / 'late'}"}
        return subprocess.run([program], env=libraries).returncode

    status.write, status.library, status.programs = write, library, programs
    return status


def test_libraries(project):
    project.write("main.c", "int mine(void);\nint main(void) { return mine(); }\n")
    flags = ("-L%S/early", "-L%S/late", "-lmine")
    steps = ["late/libmine.a", "late/libmine.a", "late/libmine.so", "early/libmine.a"]
    for value, name in enumerate(steps, 10):
        project.library(name, value)
        assert project(*flags) == value


def test_headers(project):
    project.write("main.c", '#include "sub/value.h"\nint main(void) { return VALUE; }\n')
    project.write("second/sub/other.h", "")
    flags = ("-I%S/first", "-I%S/second", "-I%S/third")
    for value, folder in enumerate(["third", "second", "first", "."], 10):
        project.write(f"{folder}/sub/value.h", f"#define VALUE {value}\n")
        assert project(*flags) == value
    project.write("first/unrelated.h", "")
    assert project(*flags) == 13
    assert project.programs[-1] == project.programs[-2]
