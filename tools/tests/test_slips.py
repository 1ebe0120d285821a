"""A slip gets a message that names it, and never a skip, a driver's failure or a lost file."""

import pytest
from conftest import RUN_LINES, source, syclit

# By file: its text, and words of its message.
FILES = {
    "feature.c": (source(head=f"// REQUIRES: aspect-fp46\n{RUN_LINES}"), "mean 'aspect-fp64'"),
    "capitals.c": (source(head=f"// UNSUPPORTED: OpenCL\n{RUN_LINES}"), "mean 'opencl'"),
    "keyword.c": (source().replace("RUN: %{run}", "Run: %{run}"), "line 2: lit ignores 'Run:'"),
    "bare_cr.c": (source().replace("\n", "\r"), "bare CR"),
    "utf_16.c": ("\0".join(source()), "UTF-16"),
    "rule.c": (source().replace("depends_on", "depend_on"), "mean 'depends_on'"),
    "substitution.c": (source().replace("%{build}", "%{biuld}"), "mean '%{build}'"),
    "host_code.c": (source("nonsense"), "nonsense"),
    "late_build.c": (source("nonsense", head=f"// RUN: true\n{RUN_LINES}"), "nonsense"),
}


def test_in_a_test_file(suite):
    done = suite({name: text for name, (text, _) in FILES.items()})
    found = {name: result for (name, _), result in done.results.items()}
    assert {name: r["status"] for name, r in found.items()} == dict.fromkeys(FILES, "error")
    for name, (_, words) in FILES.items():
        assert words in found[name]["failures"][0]["message"]


def test_a_run_of_nothing_but_skips_says_why(suite):
    done = suite({"a.c": source(head=f"// REQUIRES: linux, quantum\n{RUN_LINES}")})
    assert done.statuses == {("a.c", "one"): "skip"}
    assert "features: quantum\n" in done.stdout
    assert "quantum" not in suite({"b.c": source()}).stdout
    assert "quantum" in suite({}, "--show-unsupported").stdout


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--devcie", "opencl:0"], "unknown option --devcie; did you mean '--device'?"),
        (["Basic/event_wiat.c"], "did you mean 'Basic/event_wait.c'?"),
        (["--device", "opencl:0", "--expectations", "no.toml"], "no.toml: No such file"),
    ],
)
def test_on_the_command_line(words, said):
    done = syclit("run", *words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


def test_an_output_replaces_no_test_and_no_result(suite, tmp_path):
    suite({"a.c": source()})
    test, results, base = suite.folder / "a.c", tmp_path / "results.json", tmp_path / "base.json"
    base.write_bytes(results.read_bytes())
    assert syclit("run", "--json", test, test, "--device", "opencl:0").returncode == 2
    assert syclit("report", results, "--html", base).returncode == 2
    assert (test.read_text(), base.read_bytes()) == (source(), results.read_bytes())
