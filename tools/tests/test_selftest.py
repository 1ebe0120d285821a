import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

TOOLS = Path(__file__).resolve().parents[1]
JUNIT = "<a><testcase/><testcase/><testcase><skipped/></testcase>%s</a>"
RESULTS = json.dumps({"results": [{"status": each} for each in ("pass", "xfail", "flaky")]})


def writes(name, text, status=0):
    script = shlex.quote(f'echo {shlex.quote(text)} >"$0"; exit {status}')
    return f'counted tests "$work/{name}" sh -c {script} "$work/{name}"'


@pytest.mark.parametrize(
    ("stages", "total"),
    [
        (["check a true", "lacking b why", writes("r.xml", JUNIT % "")], (3, 0, 2)),
        (["check a false; check b true", "check c true", "check d true"], (3, 1, 0)),
        (["check a true; false; check b true", "true"], (1, 2, 0)),
        (["CI=true lacking a why"], (0, 1, 0)),
        ([writes("r.xml", JUNIT % "<testcase><failure/></testcase>", 1)], (2, 1, 1)),
        ([writes("r.xml", JUNIT % "", 1)], (2, 1, 1)),
        ([writes("r.json", RESULTS, 1)], (1, 1, 1)),
        ([writes("r.xml", "<cut"), 'counted tests "$work/none.xml" true'], (0, 2, 0)),
    ],
)
def test_the_total_is_true(tmp_path, stages, total):
    files = [tmp_path / f"stage {index}.sh" for index in range(len(stages))]
    for file, text in zip(files, stages, strict=True):
        file.write_text(text)
    script = 'set -euo pipefail; source "$0/setup.sh"; source "$0/stages.sh"; run_stages "$@"'
    run = subprocess.run(
        ["bash", "-c", script, TOOLS, tmp_path / "work", *files],
        env=os.environ | {"CI": ""},
        capture_output=True,
        text=True,
    )
    assert run.stdout.splitlines()[-1] == "{} passed, {} failed, {} skipped".format(*total)
    assert run.returncode == (1 if total[1] else 0)
