"""Compilers, targets and runtimes other than those that the suite was written on."""

import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import source, syclit

from syclit.build import device
from syclit.build.sycl_compiler import SyclCompiler
from syclit.errors import CannotRun
from syclit.results import versions
from syclit.settings import Settings

DPCPP = SyclCompiler(Path("/dpcpp/bin/clang++"))
SYCL_CPU = ("--device", "sycl:opencl:cpu")


def targets(compiler, api):
    flags = compiler.flags(api, "off", "sm_80")
    return [flag.partition("=")[2] for flag in flags if "-targets=" in flag]


def test_each_backend_gets_its_usual_target_or_the_users():
    usual = {api: targets(DPCPP, api) for api in ("opencl", "cuda", "native_cpu", "acme")}
    assert usual == {
        **{"opencl": [], "acme": []},
        **{"cuda": ["nvptx64-nvidia-cuda"], "native_cpu": ["native_cpu"]},
    }
    assert targets(replace(DPCPP, targets="acme64"), "acme") == ["acme64"]
    assert targets(SyclCompiler(Path("/bin/acpp"), targets="generic"), "cuda") == ["generic"]


def test_an_amd_gpu_must_be_named():
    with pytest.raises(CannotRun, match="--sycl-targets"):
        targets(DPCPP, "hip")
    named = replace(DPCPP, own_flags=("-Xsycl-target-backend", "--offload-arch=gfx90a"))
    assert targets(named, "hip") == ["amdgcn-amd-amdhsa"]


def test_flags_are_split_as_a_shell_would():
    flags = Settings.of({"sycl_flags": "-w '--cuda-path=/a b'"}).sycl_flags
    assert flags == ("-w", "--cuda-path=/a b")
    with pytest.raises(CannotRun, match="sycl_flags"):
        Settings.of({"sycl_flags": "'-w"})


def test_a_build_from_source_meets_the_causes_of_its_release():
    version = "2025.3-pre (libsycl 8.0.0, clang 21)"
    assert versions.is_from(version, "2025.3")
    assert (versions.has_fix(version, "2025.1"), versions.has_fix(version, "2025.3")) == (
        True,
        False,
    )


@pytest.mark.skipif(not shutil.which("ptxas"), reason="it needs the CUDA toolkit")
def test_the_assembler_takes_our_ptx_version_for_each_architecture(tmp_path):
    usage = subprocess.run(["ptxas", "--help"], capture_output=True, text=True).stdout
    wanted = (75, 80, 86, 87, 89, 90, "90a", 100, 103, 110, 120, 121)
    known = [f"sm_{number}" for number in wanted if f"'sm_{number}'" in usage]
    assert known
    for arch in known:
        text = f".version {device.ptx_version(arch) / 10}\n.target {arch}\n.address_size 64\n"
        (tmp_path / "a.ptx").write_text(text + ".visible .entry k() { ret; }")
        subprocess.run(["ptxas", "-arch", arch, "a.ptx"], cwd=tmp_path, check=True)


def copy_of(compiler, name, folder):
    if not (libraries := list((compiler.prefix / "lib").glob(f"{name}.so.?"))):
        pytest.skip(f"this compiler has no {name}")
    folder.mkdir()
    return Path(shutil.copy(libraries[0], folder))


def test_an_adapter_alone_is_the_one_that_runs(compiler, suite, tmp_path):
    adapter = copy_of(compiler, "libur_adapter_opencl", tmp_path / "pr")
    done = suite({"a.c": source()}, *SYCL_CPU, "--sycl-runtime", adapter.parent)
    assert done.returncode == 0
    loaded = done.content["devices"][-1]["libraries"]
    assert [path for path in loaded if "adapter_opencl" in path] == [str(adapter)]


def test_an_adapter_that_lists_nothing_may_need_its_own_loader(compiler, tmp_path):
    adapter = copy_of(compiler, "libur_adapter_opencl", tmp_path / "pr")
    words = ("devices", *SYCL_CPU, "--sycl-runtime", adapter.parent)
    assert "its own libur_loader.so" in syclit(*words, ONEAPI_DEVICE_SELECTOR="cuda:*").stderr


def test_another_backends_adapter_proves_nothing(compiler, tmp_path):
    adapter = copy_of(compiler, "libur_adapter_level_zero", tmp_path / "pr")
    done = syclit("devices", *SYCL_CPU, "--sycl-runtime", adapter.parent)
    assert (done.returncode, "uses no library of" in done.stderr) == (2, True)
