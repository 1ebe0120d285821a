import datetime
import io
import json
from contextlib import redirect_stdout

import msgspec
import pytest
from conftest import source
from hypothesis import given
from result_samples import QUICK, content, device, failure, hostile, judged, main, result, saved

from syclit.results import expectations, reader

DEVICE = device(driver="1.0")
SEEN = "a.c:3: size 4: data[7]: expected 1, actual 2"


def written(folder, data, *words):
    with redirect_stdout(io.TextIOWrapper((folder / "known.toml").open("wb"))) as out, out:
        assert main("expect", saved(folder / "r.json", data), *words) == 0
    return expectations.load([folder / "known.toml"])


def failed(status="fail", kind="value", message=SEEN):
    return content(result(status=status, failures=[failure(kind, message)]), devices=[DEVICE])


def test_a_real_run_is_excused(suite, tmp_path):
    files = {"a.c": source("EXPECT_EQ(1, 2);"), "b.c": source("__builtin_trap();")}
    written(tmp_path, suite(files).content)
    done = suite(files, "--expectations", tmp_path / "known.toml")
    assert (done.returncode, set(done.statuses.values())) == (0, {"xfail"})


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, "xfail"),
        ({"failures": [failure(message="a.c:9: size 4: data[0]: expected 5, actual 6")]}, "xfail"),
        ({"failures": [failure(message=SEEN.replace("4", "40"))]}, "fail"),
        ({"failures": [failure("leak", SEEN)]}, "fail"),
        ({"status": "crash"}, "crash"),
        ({"status": "flaky"}, "flaky"),
        ({"case": "two"}, "fail"),
        ({"device": device(driver="1.1-pre")}, "xfail"),
        ({"device": device(driver="0.9")}, "fail"),
        ({"device": device(name="GPU", driver="1.0")}, "fail"),
        ({"device": device("sycl:opencl:0", driver="1.0")}, "fail"),
    ],
)
def test_entries_are_narrow(tmp_path, change, status):
    same = {"test": "a.c", "case": "one", "device": DEVICE, "status": "fail"}
    same["failures"] = [failure(message=SEEN)]
    assert judged(written(tmp_path, failed()), **same | change) == status


def test_options(tmp_path):
    words = "--reason", "Ours", "--tracker", "T-1", "--expires", "2999-01-31", "--any-version"
    (entry,) = written(tmp_path, failed("flaky"), *words).signatures
    assert (entry.cause.reason, entry.cause.tracker, entry.scope.since) == ("Ours", "T-1", {})
    assert (entry.cause.expires, entry.race) == (datetime.date(2999, 1, 31), "rare")


def test_an_error_is_named_and_not_excused(tmp_path, capsys):
    assert written(tmp_path, failed("error", "error")).signatures == []
    assert "no entry can excuse error in a.c one" in capsys.readouterr().err


@QUICK
@given(name=hostile, message=hostile)
def test_any_text_loads_and_excuses_its_failure(tmp_path_factory, name, message):
    folder = tmp_path_factory.getbasetemp()
    known = written(folder, failed(message=message) | {"devices": [device(name=name, v=name)]})
    run = json.loads(msgspec.json.encode(reader.load(folder / "r.json")))
    failures = run["results"][0]["failures"]
    assert judged(known, run["devices"][0], "fail", failures) == "xfail"
