"""The reuse case of Reduction/pool_reuse.c tells a working pool from none."""

import json

from conftest import syclit


def run(setting, folder):
    results = folder / "results.json"
    selection = ["Reduction/pool_reuse.c", "--device", "opencl:cpu", "--case", "repeats_*"]
    return syclit("run", *selection, "--json", results, SYCLIT_POOL=setting), results


def statuses(results):
    return {each["case"]: each["status"] for each in json.loads(results.read_text())["results"]}


def test_reuse_passes_with_the_pool(tmp_path):
    process, results = run("on", tmp_path)
    assert process.returncode == 0, process.stdout
    assert statuses(results) == {"repeats_are_right": "pass", "repeats_allocate_nothing": "pass"}


def test_without_the_pool_only_reuse_fails(tmp_path):
    process, results = run("off", tmp_path)
    assert process.returncode == 1
    assert statuses(results) == {"repeats_are_right": "pass", "repeats_allocate_nothing": "fail"}
    assert "allocations: expected 0, actual 100" in process.stdout


def test_a_mistyped_setting_is_named(tmp_path):
    process, _ = run("of", tmp_path)
    assert process.returncode != 0
    assert "SYCLIT_POOL is 'of'" in process.stdout + process.stderr
