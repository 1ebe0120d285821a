import pytest
from conftest import syclit
from result_samples import content, device, failure, main, result, saved

RACE = {"expectation": {"reason": "a race", "origin": "x.toml:1", "intermittent": True}}


@pytest.fixture
def compare(tmp_path, capsys):
    """Gives the exit status, the headings after that of the devices, and all the output."""

    def run(old, new, *words):
        files = saved(tmp_path / "old.json", old), saved(tmp_path / "new.json", new)
        status = main("compare", *files, *words)
        out, err = capsys.readouterr()
        return status, [block.partition(" (")[0] for block in out.split("\n\n")[2:-1]], out + err

    return run


def failing(status, *kinds, **more):
    return result(status=status, failures=[failure(kind) for kind in kinds], **more)


def as_result(each):
    return result(status=each) if isinstance(each, str) else each


@pytest.mark.parametrize(
    ("old", "new", "heading"),
    [
        *(("pass", new, "Regressions") for new in ("fail", "crash", "timeout", "flaky")),
        *(("pass", new, "Regressions") for new in ("skip", "xfail")),
        *((old, "fail", "Regressions") for old in ("xpass", "skip", "xfail")),
        *((old, "pass", "Fixes") for old in ("fail", "flaky", "xfail", "skip")),
        *((same, same, None) for same in ("pass", "fail", "crash", "skip", "xfail")),
        ("xfail", "xpass", "Fixes"),
        ("pass", "xpass", None),
        ("fail", "crash", "Regressions"),
        ("crash", "fail", "Other changes"),
        ("fail", "skip", "Other changes"),
        ("flaky", "fail", "Other changes"),
        ("fail", "xfail", "Other changes"),
        (failing("fail", "blocked"), failing("fail", "blocked", "value"), "Regressions"),
        (failing("fail", "value"), failing("fail", "value", "value"), None),
        (failing("xfail", "value"), failing("xfail", "crash"), "Regressions"),
        (failing("xfail", "value"), failing("fail", "value"), "Other changes"),
        (failing("xfail", "value"), failing("fail", "value", "leak"), "Regressions"),
        ("pass", failing("xfail", "value", **RACE), "Known races"),
        (failing("xfail", "value", **RACE), "pass", "Other changes"),
    ],
)
def test_one_case_changes(compare, old, new, heading):
    found = compare(*(content(as_result(each), result(test="other.c")) for each in (old, new)))
    assert found[:2] == (heading == "Regressions", [heading] if heading else [])


@pytest.mark.parametrize(
    ("old", "new", "status", "headings"),
    [
        ("a=pass b=pass", "a=pass", 1, ["Vanished cases"]),
        ("a=pass b=fail", "a=pass", 1, ["Vanished cases"]),
        ("a=pass", "a=pass b=pass c=skip d=xfail", 0, ["New cases"]),
        ("a=pass", "a=pass b=fail", 1, ["Regressions"]),
        ("a=pass", "a=pass (exit)=crash", 1, ["Regressions"]),
        ("a=pass", "a=pass (exit)=xfail", 1, ["Regressions"]),
        ("a=pass (exit)=crash", "a=pass", 0, ["Fixes"]),
        ("a=pass", "(file)=fail", 1, ["Regressions", "Vanished cases"]),
        ("(file)=fail", "a=pass b=fail", 0, ["Fixes", "New cases"]),
        ("(file)=fail", "a=skip", 0, ["New cases", "Other changes"]),
        ("(file)=fail", "", 1, ["Vanished cases"]),
        ("a=skip", "a[x]=pass", 0, ["New cases"]),
        ("a[x]=pass", "a=skip", 1, ["Vanished cases", "New cases"]),
    ],
)
def test_cases_come_and_go(compare, old, new, status, headings):
    def run(text):
        return content(result(test="other.c"), *(result(*word.split("=")) for word in text.split()))

    assert compare(run(old), run(new))[:2] == (status, headings)


def on(*specs):
    """A run with a device and its one result for each (id, name, version, status)."""
    results = [result(status=status, device=id) for id, _, _, status in specs]
    return content(*results, devices=[device(id, name, driver=v) for id, name, v, _ in specs])


def test_devices_match_across_indexes_and_versions(compare):
    old = on(("opencl:0", "A", "1", "pass"), ("opencl:1", "B", "1", "fail"))
    new = on(("opencl:0", "B", "2", "fail"), ("opencl:1", "A ", "2", "pass"))
    status, headings, text = compare(old, new)
    assert (status, headings) == (0, [])
    assert "id opencl:0 -> opencl:1; driver 1 -> 2" in text


def test_identical_devices(compare):
    old = on(("cuda:9", "A", "1", "pass"), ("cuda:10", "A", "1", "fail"))
    assert compare(old, on(("cuda:0", "A", "2", "pass"), ("cuda:1", "A", "2", "fail")))[0] == 0
    assert compare(old, on(("cuda:0", "A", "1", "pass")))[0] == 1
    old = on(("opencl:0", "A", "1", "pass"), ("opencl:1", "A", "2", "fail"))
    assert compare(old, on(("opencl:0", "A", "2", "fail"), ("opencl:1", "A", "3", "pass")))[0] == 0


@pytest.mark.parametrize(("id", "name"), [("sycl:opencl:0", "A"), ("opencl:0", "B")])
def test_another_backend_or_name_is_another_device(compare, id, name):
    old, new = on(("opencl:0", "A", "1", "pass")), on((id, name, "1", "pass"))
    status, _, text = compare(old, new)
    assert status == 1
    assert "VANISHED" in text
    assert "--same-device" in text
    assert compare(old, new, "--same-device", f"opencl:0={id}")[:2] == (0, [])
    assert compare(old, new, "--same-device", "opencl:0=cuda:7")[0] == 2


def test_libraries_tell_two_builds_apart(compare):
    def run(folder):
        paths = [f"{folder}/x/../libsycl.so.8", "/lib/libc.so.6", f"/cache{folder}/unit.so"]
        return content(result(), devices=[device() | {"libraries": paths}])

    assert ": libraries in /base -> /pr\n" in compare(run("/base"), run("/pr"))[2]


def test_an_incomplete_or_empty_run_is_never_clean(compare):
    whole, part = content(result()), content(result(), complete=False)
    for old, new in [(whole, part), (part, whole), (content(), whole), (content(), content())]:
        assert compare(old, new)[0] == 2
    assert compare(whole, content(result(status="fail"), complete=False))[0] == 1


def test_more_work(compare):
    def run(*before, threaded=False, subject="driver", **counts):
        counts = {"allocations": 1, "frees": 1, "launches": 5} | counts
        return content(*before, result(counts=counts, threaded=threaded, subject=subject))

    status, headings, text = compare(run(), run(allocations=101, frees=101, launches=4, waits=9))
    assert (status, headings) == (0, ["More driver work"])
    assert "a.c one on opencl:0: allocations 1 -> 101\n" in text
    assert compare(run(), run(allocations=2, threaded=True))[1] == []
    assert compare(run(), run(allocations=2, subject="reference"))[1] == []
    assert compare(content(result(status="fail", counts={"launches": 1})), run())[1] == ["Fixes"]
    assert compare(run(), run(allocations=2) | {"shuffle": "7"})[1] == []
    # A failure ends the process, so the next case pays again for what that one had set up.
    old, new = run(result("first")), run(result("first", "fail"), allocations=2)
    assert compare(old, new)[1] == ["Regressions"]


def test_an_input_is_not_overwritten(compare, tmp_path):
    run = content(result())
    assert compare(run, run, "--markdown", tmp_path / "old.json")[0] == 2
    assert (tmp_path / "old.json").read_text().startswith("{")


def test_a_name_that_the_locale_lacks(tmp_path):
    path = saved(tmp_path / "r.json", content(result(), devices=[device(name="Arc™")]))
    done = syclit("compare", path, path, PYTHONIOENCODING="ascii")
    assert (done.returncode, "Arc\\u2122" in done.stdout) == (0, True)
