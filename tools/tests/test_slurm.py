"""A real Slurm on loopback: a task that is killed midway loses nothing."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import ROOT, RUN_LINES, command, environment, source, syclit

# The first time that it runs under Slurm, this file has its own task killed.
KILLS_ITS_TASK = (
    '// RUN: sh -c \'test -z "$SLURM_JOB_ID" || ! mkdir "$0"/killed || '
    "{ scancel --full --signal=KILL ${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID; sleep 20; }' %S\n"
)


def verdicts(path):
    content = json.loads(path.read_text())
    assert content["complete"]
    return [(r["test"], r["case"], r["device"], r["status"]) for r in content["results"]]


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("slurmd"), reason="needs root and Slurm")
def test_the_merged_result_equals_a_single_run(tmp_path):
    for name in "abdef":
        (tmp_path / f"{name}.c").write_text(source(f"EXPECT({int(name != 'e')});"))
    (tmp_path / "c.c").write_text(source(head=RUN_LINES + KILLS_ITS_TASK))
    words = ["run", tmp_path, "--device", "opencl:0", "-j1", "--json"]
    assert syclit(*words, tmp_path / "single.json").returncode == 1

    sharded = [ROOT / "tools/local-slurm", *command(*words, tmp_path / "merged.json", "--slurm", 2)]
    done = subprocess.run(sharded, env=environment(), capture_output=True, text=True, timeout=300)
    assert done.returncode == 1, done.stderr
    assert (tmp_path / "killed").exists()
    assert "for shards 1\n" in done.stdout
    assert verdicts(tmp_path / "merged.json") == verdicts(tmp_path / "single.json")
