"""Trouble with the machine, or a bug of ours, is exit 2. Text from elsewhere stays text."""

import pwd
import re
import subprocess

import pytest
from conftest import source, syclit

from syclit import cli, devices
from syclit.commands import list_cases
from syclit.markup import for_terminal
from syclit.paths import cache_dir

HOSTILE = "\x1b[2J\n::stop-commands::x ##[error]y"


def is_harmless(text):
    return not re.search(r"\x1b|^\s*::|##\w*\[", text, re.MULTILINE)


def test_a_build_folder_that_cannot_be_written():
    done = syclit("devices", "-Dbuild_dir=/proc/no-such-folder/build")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "-Dbuild_dir=FOLDER" in done.stderr


def test_no_home(monkeypatch, capsys):
    for name in ("HOME", "XDG_CACHE_HOME", "SYCLIT_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    assert cli.main(["devices"]) == 2
    assert capsys.readouterr().err.endswith("no home folder for the cache; set SYCLIT_CACHE_DIR\n")


def test_a_home_that_cannot_be_written():
    home = "/proc/no-such-folder"
    places = {"HOME": home, "XDG_CACHE_HOME": home, "SYCLIT_CACHE_DIR": str(cache_dir())}
    done = syclit("devices", "--device", "opencl:cpu", **places)
    assert "Portable Computing Language" in done.stdout


def test_a_driver_that_crashes_while_listing_is_not_absent(tmp_path):
    (tmp_path / "a.c").write_text(source())
    (tmp_path / "driver.c").write_text(
        "__attribute__((constructor)) void crash(void) { __builtin_trap(); }"
    )
    build = ["cc", "-shared", "-fPIC", "driver.c", "-o", "libcuda.so.1"]
    subprocess.run(build, cwd=tmp_path, check=True)
    run = ("run", tmp_path / "a.c")
    done = syclit(*run, LD_LIBRARY_PATH=str(tmp_path))
    assert (done.returncode, "cuda is broken" in done.stderr) == (2, True)
    assert syclit(*run, "--device", "opencl:0", LD_LIBRARY_PATH=str(tmp_path)).returncode == 0


def test_toml_that_is_nested_too_deeply(tmp_path):
    (tmp_path / "deep.toml").write_text(f"a = {'[' * 5000}{']' * 5000}")
    done = syclit("run", "--device", "opencl:0", "--expectations", tmp_path / "deep.toml")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "deep.toml: its arrays or tables are nested too deeply" in done.stderr


def test_a_bug_of_ours_keeps_its_traceback(monkeypatch, capsys):
    monkeypatch.setattr(list_cases, "run", lambda _: int(HOSTILE))
    assert cli.main(["list"]) == 2
    said = capsys.readouterr().err
    assert "please report it" in said
    assert "ValueError" in said
    assert __file__ in said
    assert is_harmless(said)


@pytest.mark.parametrize("text", [HOSTILE, " \t::add-mask::a", "a ###vso[task]", "a\r::error::"])
def test_no_command_reaches_a_terminal(text):
    assert is_harmless(for_terminal(text).replace("\r", "\n"))
    assert for_terminal("a::b # [c]\n") == "a::b # [c]\n"


def test_list_shows_a_sentence_as_text(tmp_path):
    (tmp_path / "a.c").write_text(source().replace("A fixture", HOSTILE.replace("\n", " ")))
    listed = syclit("list", tmp_path).stdout
    assert "stop-commands" in listed
    assert is_harmless(listed)


def test_devices_shows_a_drivers_words_as_text(monkeypatch, capsys):
    found = devices.Survey([], {"opencl": HOSTILE})
    monkeypatch.setattr(devices, "survey", lambda _: found)
    assert cli.main(["devices"]) == 2
    assert "stop-commands" in (said := capsys.readouterr().out)
    assert is_harmless(said)


def test_explore_keeps_an_edited_graph(tmp_path):
    for seed in range(1, 21):
        (tmp_path / f"graph_{seed}.c").write_text("mine")
    words = ("explore", "--device", "opencl:0", "--seed", 1, "--graphs", 20)
    assert syclit(*words, cwd=tmp_path, SYCLIT_FAULT="copy_engine_ignores_kernels").returncode == 1
    texts = [file.read_text() for file in tmp_path.iterdir()]
    assert (texts.count("mine"), len(texts)) == (20, 21)
