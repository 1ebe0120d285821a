"""Exit 0 means that what was named really ran and was judged."""

import json
import resource
import shlex
import shutil
import subprocess

import pytest
from conftest import ROOT, RUN_LINES, command, environment, source, syclit
from result_samples import content, failure, main, result, saved

HEAD = f"{RUN_LINES}#include <stdlib.h>\n"
SWITCHED = 'if (getenv("GONE")) t_skip("no"); EXPECT(!getenv("POCL_BROKEN"));'


def test_two_runs_in_which_nothing_compiled_do_not_compare(suite, tmp_path):
    done = suite({"a.c": source()}, SYCLIT_CC="false")
    assert done.returncode == 2
    assert main("compare", *[tmp_path / "results.json"] * 2) == 2


def test_a_worker_that_is_killed_ends_the_run(suite):
    (suite.folder / "a.c").write_text(source(head=f"// RUN: sh -c 'kill -KILL $PPID'\n{RUN_LINES}"))
    in_background = ["sh", "-c", '"$@" & wait $!', "sh"]
    words = [*in_background, *command("run", suite.folder, "--device", "opencl:0")]
    done = subprocess.run(words, env=environment(), capture_output=True, text=True, timeout=120)
    assert (done.returncode, "a worker of lit was killed" in done.stderr) == (2, True)


def test_two_runs_in_which_no_context_could_be_made_do_not_compare(tmp_path, capsys):
    refused = [result(name, "fail", failures=[failure("refused")]) for name in "ab"]
    both = saved(tmp_path / "r.json", content(*refused, result("queries", checks=1)))
    assert main("compare", both, both) == 2
    assert "fail before they check anything" in capsys.readouterr().err


def test_a_runtime_that_is_broken_is_not_absent(compiler, tmp_path):
    for library in (compiler.prefix / "lib").glob("libsycl.so*"):
        stub = ["cc", "-shared", "-xc", "/dev/null", "-o", tmp_path / library.name]
        subprocess.run(stub, check=True)
    done = syclit("run", "Basic/fill_memset.c", "--sycl-runtime", tmp_path)
    assert (done.returncode, "passed" in done.stdout) == (2, False)


def test_a_runtime_without_its_adapter_does_not_borrow_one(compiler, tmp_path):
    for pattern in ("libsycl.so.?", "libur_loader.so.?"):
        for library in (compiler.prefix / "lib").glob(pattern):
            shutil.copy(library, tmp_path)
    done = syclit("devices", "--device", "sycl:opencl:cpu", "--sycl-runtime", tmp_path)
    assert (done.returncode, "libur_adapter_opencl" in done.stderr) == (2, True)


def test_resume_trusts_no_complete_file(suite, tmp_path):
    assert suite({"a.c": source(SWITCHED, HEAD)}).returncode == 0
    words = ("run", suite.folder, "--device", "opencl:0", "--json", tmp_path / "results.json")
    assert syclit(*words, "--resume", POCL_BROKEN="1").returncode == 1


@pytest.mark.parametrize("excuse", [{}, {"cause": "known"}])
def test_a_failing_case_that_gains_a_failing_row_is_a_regression(tmp_path, excuse):
    def run(*rows):
        failures = [failure(message=f"a.c:3: {r}: x: wrong", row=r, **excuse) for r in rows]
        found = result(status="xfail" if excuse else "fail", failures=failures, checks=1)
        return saved(tmp_path / "".join(rows), content(found))

    assert main("compare", run("a"), run("a", "b")) == 1
    assert main("compare", run("a"), run("b")) == 1
    assert main("compare", run("a", "b"), run("a")) == 0


def test_a_known_race_is_no_regression_whatever_its_kind(tmp_path):
    def run(name, *failures):
        known = {"reason": "r", "origin": "o"}
        found = result(status="xfail", failures=[failure(cause="c"), *failures], expectation=known)
        return saved(tmp_path / name, content(found))

    hang = failure("timeout", "a.c:9: it hangs", cause="d")
    assert main("compare", run("old"), run("new", hang | {"race": "rare"})) == 0
    assert main("compare", run("old"), run("new", hang)) == 1


def test_a_run_that_judged_nothing_is_not_green(suite, tmp_path):
    assert suite({"a.c": source(SWITCHED, HEAD)}, GONE="1").returncode == 2
    earlier = saved(
        tmp_path / "earlier.json",
        suite({"b.c": source(SWITCHED.replace("GONE", "STAYS"), HEAD)}, POCL_BROKEN="1").content,
    )
    done = syclit("run", "--failed", earlier, "--device", "opencl:0", GONE="1")
    assert (done.returncode, "now did not run" in done.stderr) == (2, True)
    done = suite({"b.c": source(head=RUN_LINES.replace("RUN: %{run}", "RUN %{run}"))})
    assert (done.returncode, "line 2: lit ignores" in done.stdout) == (2, True)


def test_a_file_holds_to_its_selection_and_environment(suite, tmp_path):
    whole = suite(
        {name: source(SWITCHED, HEAD) for name in ("a.c", "b.c")}, POCL_BROKEN="1"
    ).content
    part = saved(tmp_path / "part.json", whole | {"complete": False})
    earlier, on = saved(tmp_path / "earlier.json", whole), ("--device", "opencl:0")
    for words, variables, said in [
        ((suite.folder / "a.c", *on, "--resume", "--json", part), {"POCL_BROKEN": "1"}, "b.c"),
        ((suite.folder, *on, "--resume", "--json", part), {}, "POCL_BROKEN is unset"),
        (("--failed", earlier), {}, "POCL_BROKEN is unset"),
        (("--failed", part), {}, "is incomplete"),
        (("--failed", earlier, "--json", earlier), {}, "is an input too"),
    ]:
        done = syclit("run", *words, **variables)
        assert (done.returncode, said in done.stderr) == (2, True), done.stderr
    assert json.loads(earlier.read_text()) == whole
    assert json.loads(part.read_text())["results"] == whole["results"]


def test_shards_of_two_selections_do_not_merge(tmp_path, capsys):
    def shard(index, **selection):
        head = {"shard": {"index": index, "count": 2}}
        head["selection"] = {"devices": [], "tests": ["1.c", "2.c"]} | selection
        return saved(tmp_path / f"{index}", content(result(test=f"{index}.c"), **head))

    for other, status in [({}, 0), ({"tests": ["2.c"]}, 2), ({"cases": ["x"]}, 2)]:
        assert main("merge", shard(1), shard(2, **other), "-o", tmp_path / "all.json") == status
    assert "different selections of cases" in capsys.readouterr().err


def test_a_run_that_cannot_start_leaves_no_stale_file_and_loses_none(tmp_path):
    earlier = saved(tmp_path / "r.json", content(result()))
    text = earlier.read_text()
    assert syclit("run", "--device", "opencl:99", "--json", earlier).returncode == 2
    assert main("compare", earlier, earlier) == 2
    assert (tmp_path / "r.json.stale").read_text() == text


def test_a_rerun_command_keeps_its_driver_or_refuses(suite):
    done = suite({"a.c": source(SWITCHED, HEAD)}, POCL_BROKEN="1", OCL_SECRET="hidden")
    version = done.content["devices"][0]["versions"]["driver"]
    assert f"driver {version}" in done.stderr
    assert "hidden" not in json.dumps(done.content)
    rerun = done.results["a.c", "one"]["rerun"]
    for line, status in ((rerun, 1), (rerun.replace(version, "0.1"), 2)):
        assert subprocess.run(shlex.split(line), env=environment(), cwd=ROOT).returncode == status


def test_results_stay_readable_when_their_disk_fills(tmp_path):
    (path := tmp_path / "r.json").touch()
    script = f"""
import resource, signal, pathlib
from syclit.results import writer
from syclit.results.model import *
path = pathlib.Path({str(path)!r})
writer.write(path, Run(2, False, [Device("opencl:0", "", "", {{}}, [])], []))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
for n in range(20):
    writer.append(path, [Result("a.c", str(n), "opencl:0", "pass", "required", "driver")])
"""
    subprocess.run([command()[0], "-c", script], env=environment(), check=True)
    assert 1 < len(json.loads(path.read_text())["results"]) < 20


def test_a_full_disk_is_no_verdict(tmp_path):
    mounted = f'mount -t tmpfs -o size=900k none {shlex.quote(str(tmp_path))} && exec "$@"'
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c", mounted, "sh"]
    if subprocess.run([*private, "true"]).returncode:
        pytest.skip("this user cannot mount a small disk")
    words = [*private, *command("run", "Basic/fill_memset.c", "--device", "opencl:0")]
    variables = environment(SYCLIT_CACHE_DIR=str(tmp_path))
    done = subprocess.run(words, env=variables, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, f"the disk of {tmp_path} is full" in done.stderr) == (2, True)


def test_a_result_file_from_a_pipe_needs_no_more_memory_than_its_size(tmp_path):
    run = saved(tmp_path / "r.json", content(result()))
    done = subprocess.run(
        command("compare", "/dev/stdin", run),
        input=run.read_bytes(),
        env=environment(),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
    )
    assert done.returncode == 0


def test_utf16_is_named(tmp_path, capsys):
    (path := tmp_path / "r.json").write_text(json.dumps(content(result())), "utf-16")
    assert main("compare", path, path) == 2
    assert "perhaps UTF-16" in capsys.readouterr().err


def test_failure_text_commands_neither_a_terminal_nor_a_ci_server(suite):
    done = suite({"a.c": source(r'EXPECT_THAT(0, "\x1b[2J\n::stop-commands::x");')}, "-v")
    assert "stop-commands" in done.stdout
    assert "\x1b" not in done.stdout
    assert not any(line.lstrip().startswith("::") for line in done.stdout.splitlines())


# Stands in for an OpenCL loader that has no layers.
NO_LAYERS = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <string.h>
int setenv(const char *name, const char *value, int overwrite) {
  int (*next)(const char *, const char *, int) = dlsym(RTLD_NEXT, "setenv");
  return strcmp(name, "OPENCL_LAYERS") ? next(name, value, overwrite) : 0;
}
"""


@pytest.mark.parametrize("device", ["opencl:0", "sycl:opencl:0"])
def test_a_loader_with_no_layers_is_refused_once(preloading, request, device):
    if device.startswith("sycl"):
        request.getfixturevalue("compiler")
    files = ("Basic/copy_forms.c", "Basic/queue_wait.c")
    done = syclit("run", *files, "--device", device, **preloading(NO_LAYERS))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("did not load our layer") == 1


@pytest.mark.parametrize(("name", "status"), [("gone", "error"), ("with space", "skip")])
def test_a_folder_for_headers(suite, tmp_path, name, status):
    (tmp_path / "with space").mkdir()
    run = f"%{{run}} env TMPDIR={shlex.quote(str(tmp_path / name))} SYCLIT_CASES=folders"
    text = f'{RUN_LINES}#include "{ROOT}/Interop/opencl_options_preprocessor.c"\n'
    done = suite({"a.c": text.replace("%{run}", run)})
    assert done.statuses["a.c", "folders"] == status


def test_listing_devices_writes_no_journal(tmp_path):
    names = ("SYCLIT_FAULT_LOG", "SYCLIT_JOURNAL", "SYCLIT_LEDGER")
    done = syclit("devices", **{name: str(tmp_path / name) for name in names})
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [])


def test_a_failed_set_up_is_no_skip(suite):
    head = f'{RUN_LINES}#include "{ROOT}/Interop/builtins/capture.h"\n'
    done = suite(
        {"a.c": source("capture *c = capture_begin(); close(c->file); captured(c);", head)}
    )
    assert (done.returncode, done.statuses) == (2, {("a.c", "one"): "error"})
    assert "cannot be read" in done.results["a.c", "one"]["failures"][0]["message"]
