"""Files of format 1, as that release wrote them, open whole in every command."""

import json
import shutil

import msgspec
import pytest
from conftest import ROOT, syclit
from result_samples import main, saved

from syclit.results import reader


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tools/tests/format1", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_nothing_is_lost(folder):
    stored = json.loads((folder / "results.json").read_text())
    assert json.loads(msgspec.json.encode(reader.load(folder / "results.json"))) == stored
    shard = saved(folder / "shard.json", stored | {"shard": {"index": 1, "count": 1}})
    assert main("merge", shard, "--json", "merged.json") == 1
    merged = json.loads((folder / "merged.json").read_text())
    assert merged == stored | {"format": 2, "total": 5}
    assert main("report", "results.json", "--html", "h", "--junit", "j", "--markdown", "m") == 0
    assert "expected 3, actual 1" in (folder / "j").read_text()
    assert "id = " in syclit("expect", "results.json", cwd=folder).stdout


def test_it_is_a_base_for_todays_runs(folder):
    words = ("run", "sample.c", "--device", "opencl:0", "--expectations", "known.toml")
    assert syclit(*words, "--json", "new.json", cwd=folder).returncode == 1
    old, new = (json.loads((folder / name).read_text()) for name in ("results.json", "new.json"))
    assert [r["status"] for r in new["results"]] == [r["status"] for r in old["results"]]
    # It was written on another machine.
    old["devices"] = [{k: v for k, v in new["devices"][0].items() if k != "build"}]
    saved(folder / "old.json", old)
    assert main("compare", "old.json", "new.json") == 0
    again = syclit("run", "--failed", "old.json", cwd=folder)
    assert again.stdout.endswith("0 passed, 2 failed, 0 skipped\n")
    old["results"][2] |= {"status": "pass", "failures": []}
    done = syclit("compare", saved(folder / "old.json", old), "new.json", "--confirm", cwd=folder)
    assert (done.returncode, "Not confirmed (1)" in done.stdout) == (0, True)
