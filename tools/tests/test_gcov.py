"""However a worker ends, a library built with --coverage gets its data written, once."""

import re
import subprocess

from harness_programs import build, run_cases


def test_each_call_is_counted_once(tmp_path, tmp_path_factory):
    (tmp_path / "library.c").write_text("void covered(void) {}\n")
    flags = ["--coverage", "-shared", "-fPIC"]
    subprocess.run(["gcc", *flags, "library.c", "-o", "library.so"], cwd=tmp_path, check=True)
    program = build("covered", tmp_path_factory)
    _, cases = run_cases(program, LD_PRELOAD=str(tmp_path / "library.so"))
    assert [case["status"][0] for case in cases.values()] == ["pass", "pass", "fail", "crash"]
    assert "case_crashes" in cases["crashes"]["failure.stack"][0]
    report = subprocess.check_output(["gcov", "-t", *tmp_path.glob("*.gcda")], cwd=tmp_path)
    assert re.search(rb"^ +4: +1:void covered", report, re.MULTILINE)
