"""Failures say what happened in words that need no knowledge of the suite."""

import json
import re
import shutil
import subprocess

import pytest
from conftest import command, environment, source, syclit

HELD = """t_mem data = t_alloc(T_BUFFER, 64);
t_queue first = t_queue_with(T_IN_ORDER), second = t_queue_with(T_IN_ORDER);
t_gate gate = t_gate_closed();
t_memset(first, data, 1, AFTER(gate.event));
t_event filled = t_memset(first, data, 2, NOW);
t_event copied = t_copy(second, t_alloc(T_BUFFER, 64), data, AFTER(filled));
EXPECT_HELD(copied);"""


def test_lost_order_names_its_commands_and_the_trace_its_objects(suite):
    done = suite({"a.c": source(HELD)}, SYCLIT_FAULT="copy_ignores_waits", SYCLIT_TRACE="1")
    assert done.results["a.c", "one"]["failures"][0]["message"].endswith(
        "copy 1 ended, though it waits for memset 2, which is in an in-order queue after "
        "memset 1, which waits for gate 1, which is still closed"
    )
    copy = r"clEnqueueCopyBuffer .* \(queue 2, from memory 1, .*after event 3, gives event 4\)"
    assert re.search(copy, done.stderr)
    query = "param=CL_EVENT_COMMAND_EXECUTION_STATUS -> CL_SUCCESS (event 4, gives CL_COMPLETE)"
    assert query in done.stderr


def test_compare_heads_a_new_crash(suite, tmp_path):
    for name, body in (("old", "EXPECT(0);"), ("new", "EXPECT(0); __builtin_trap();")):
        content = suite({"a.c": source(body)}, "-Dreruns=0").content
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    said = syclit("compare", tmp_path / "old.json", tmp_path / "new.json").stdout
    assert re.search(r"new crash: .*a\.c one on opencl:0: .*\n +A fixture\n", said)


@pytest.mark.skipif(not shutil.which("gdb"), reason="it needs gdb")
def test_gdb_stops_in_the_case(tmp_path):
    (tmp_path / "a.c").write_text(source("int mine = 41; EXPECT_EQ(mine, 42);"))
    words = command("run", tmp_path / "a.c", "--device", "opencl:0", "--gdb")
    done = subprocess.run(
        words, env=environment(), input="print mine\n", capture_output=True, text=True
    )
    assert "$1 = 41" in done.stdout
