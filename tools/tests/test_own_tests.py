"""`syclit new`, `syclit list`, and tests that are kept outside the suite."""

import pytest
from conftest import ROOT, RUN_LINES, source, syclit

from syclit import tomlfile
from syclit.errors import CannotRun
from syclit.settings import Settings

OWN_RULE = '[house_rule]\nsays = "Ours."\nopencl = "extension cl_acme_thing"\n'


def test_a_new_test_passes_and_is_never_overwritten(suite):
    file = suite.folder / "deep" / "first.c"
    assert syclit("new", file).returncode == 0
    assert suite({}).statuses == {("first.c", "kernel_follows_fill"): "pass"}
    file.write_text("mine")
    again = syclit("new", file)
    assert (again.returncode, file.read_text()) == (2, "mine")
    assert "exists" in again.stderr
    assert syclit("new", suite.folder / "first.py").returncode == 2


def test_list_builds_nothing_and_picks_by_glob(tmp_path):
    (tmp_path / "a.c").write_text(source(name="apple"))
    (tmp_path / "b.c").write_text(source(name="pear"))
    (tmp_path / "helper.cpp").write_text("int helper;\n")
    (tmp_path / "Inputs").mkdir()
    (tmp_path / "Inputs" / "c.c").write_text(source(name="plum"))
    listed = syclit("list", tmp_path).stdout
    assert [line.split(":")[0] for line in listed.splitlines()] == [
        *(f"{tmp_path}/a.c", "  apple", f"{tmp_path}/b.c", "  pear")
    ]
    picked = syclit("list", tmp_path, "--case", "p*").stdout
    assert picked == f"{tmp_path}/b.c\n  pear: A fixture [depends_on]\n"
    assert syclit("list", tmp_path, "--case", "quince").returncode == 2


def test_two_copies_of_a_folder_compare_and_replay(tmp_path):
    for copy, body in (("base", "EXPECT(1);"), ("pr", "EXPECT(0);")):
        (tmp_path / copy / "Basic").mkdir(parents=True)
        (tmp_path / copy / "Basic/a.c").write_text(source(body))
        words = ("Basic", "--case", "one", "--device", "opencl:0", "--json", "results.json")
        syclit("run", *words, cwd=tmp_path / copy)
    compared = syclit("compare", "base/results.json", "pr/results.json", cwd=tmp_path).stdout
    assert "./Basic/a.c one on opencl:0: pass -> fail" in compared
    assert "1 regression, 0 fixes, 0 new cases" in compared
    again = syclit("run", "--failed", "../pr/results.json", cwd=tmp_path / "base")
    assert again.stdout.endswith("1 passed, 0 failed, 0 skipped\n")


def test_a_test_cites_a_rule_of_its_own(suite):
    test = source().replace("depends_on", "house_rule")
    result = suite({"a.c": test, "rules.toml": OWN_RULE}).results["a.c", "one"]
    assert (result["status"], result["class"]) == ("pass", "extension")
    clash = suite({"rules.toml": OWN_RULE.replace("house_rule", "depends_on")})
    assert clash.returncode == 2
    assert "rules.toml:1: the rule 'depends_on' is already defined" in clash.stderr


def test_the_launcher_and_the_extra_environment_reach_a_c_test(suite):
    body = 'EXPECT(getenv("LAUNCHED")); EXPECT(getenv("EXTRA"));'
    files = {"a.c": source(body, head=f"{RUN_LINES}#include <stdlib.h>\n")}
    done = suite(files, "-Drun_launcher=env LAUNCHED=1", "-Dextra_environment=EXTRA=1")
    assert done.statuses == {("a.c", "one"): "pass"}


def test_the_command_the_package_and_the_library_have_one_version():
    version = tomlfile.read(ROOT / "pyproject.toml").values["project"]["version"]
    assert syclit("--version").stdout.startswith(f"syclit {version}, suite ")
    assert f"project(syclit VERSION {version} " in (ROOT / "CMakeLists.txt").read_text()


def test_parameters_as_dpcpp_names_them():
    settings = Settings.of(
        {
            "sycl_devices": "opencl:fpga;all",
            "dpcpp_compiler": "clang++",
            "extra_environment": "A=1,2,B=",
        }
    )
    assert settings.selectors == ("sycl:opencl:accelerator", "sycl:*")
    assert settings.sycl_compiler == "clang++"
    assert settings.extra_environment == (("A", "1,2"), ("B", ""))
    for bad in ({"extra_environment": "A"}, {"dpcpp_compiler": "a", "sycl_compiler": "b"}):
        with pytest.raises(CannotRun):
            Settings.of(bad)
