import datetime

import pytest
from result_samples import judged

from syclit import tomlfile
from syclit.results import expectations, model, repeats

DEVICE = {
    "id": "sycl:opencl:0",
    "platform": "Intel(R) OpenCL",
    "name": "Xeon [rev 2] ",
    "versions": {"dpcpp": "2025.3.2"},
    "libraries": [],
}
KEYS = {
    "test": '"Basic/*.c"',
    "case": '"fill"',
    "device": '"sycl:opencl"',
    "kind": '"value"',
    "reason": '"Größe"',
}


def entry(**changes):
    keys = KEYS | changes
    return "[[expect]]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items() if value)


@pytest.fixture
def load(tmp_path):
    def from_entries(*entries, start="format = 1\n", today=None, **saved_as):
        path = tmp_path / "known failures.toml"
        path.write_text(start + "".join(entries), **{"encoding": "utf-8"} | saved_as)
        return expectations.load([tmp_path], today)

    return from_entries


def made(status, case="fill", **more):
    return model.Result("Basic/fill.c", case, DEVICE["id"], status, "required", "driver", **more)


def verdict(known, status, *failures, case="fill"):
    parts = [dict(zip(("kind", "message"), each.split(":"), strict=True)) for each in failures]
    return judged(known, DEVICE, status, parts, "Basic/fill.c", case)


@pytest.mark.parametrize(
    ("status", "failures", "expected"),
    [
        ("fail", ["value:row 3"], "xfail"),
        ("fail", ["value:row 3", "leak:8 bytes"], "xfail"),
        ("fail", ["value:row 3", "value:row 4"], "fail"),
        ("fail", ["refused:row 3"], "fail"),
        ("fail", ["value:row 3", "error:row 3"], "fail"),
        ("fail", [], "fail"),
        ("crash", ["value:row 3", "crash:row 3"], "crash"),
        ("crash", ["value:row 3"], "crash"),
        ("timeout", [], "timeout"),
        ("flaky", ["value:row 3"], "flaky"),
        ("error", ["value:row 3"], "error"),
        ("skip", [], "skip"),
        ("pass", [], "xpass"),
    ],
)
def test_each_failure_needs_an_excuse(load, status, failures, expected):
    known = load(entry(match="'row 3$'"), entry(kind='"leak"'))
    assert verdict(known, status, *failures) == expected


def test_a_crash_can_be_excused(load):
    assert verdict(load(entry(kind='["crash", "timeout"]')), "crash", "crash:SIGSEGV") == "xfail"


def test_intermittent(load):
    known = load(entry(intermittent="true"))
    assert verdict(known, "pass") == "pass"
    assert verdict(known, "fail", "value:") == "xfail"


@pytest.mark.parametrize(("intermittent", "expected"), [("true", "xfail"), ("false", "flaky")])
def test_a_case_that_fails_in_some_runs(load, intermittent, expected):
    known = load(entry(intermittent=intermittent))
    runs = [made("fail", failures=(model.Failure("value", ""),)), made("pass")]
    for run in runs:
        known.judge(run, model.Device(**DEVICE))
    assert repeats.combine(runs).status == expected


@pytest.mark.parametrize(
    ("key", "fits", "does_not_fit"),
    [
        ("test", '"Basic/fill.c"', '"fill.c"'),
        ("case", '"fill"', '"fil"'),
        ("case", '"fill[off]"', '"fill[per_kernel]"'),
        ("device", '"sycl:*"', '"opencl"'),
        ("platform", '"Intel(R)*"', '"Portable*"'),
        ("name", '"Xeon [rev 2]"', '"Xeon [rev 3]"'),
        ("versions", '{ dpcpp = ["2024.*", "2025.3*"] }', '{ dpcpp = "2025.3" }'),
        ("versions", '{ dpcpp = "*" }', '{ dpcpp = "*", driver = "*" }'),
    ],
)
def test_each_key_narrows(load, key, fits, does_not_fit):
    for value, expected in ((fits, "xfail"), (does_not_fit, "fail")):
        assert verdict(load(entry(**{key: value})), "fail", "value:", case="fill[off]") == expected


@pytest.mark.parametrize(
    ("key", "fits", "does_not_fit"),
    [
        ("device", '"sycl:*"', '"opencl"'),
        ("platform", '"Intel(R)*"', '"Portable*"'),
        ("name", '"Xeon*"', '"EPYC*"'),
        ("versions", '{ dpcpp = "2025.3*" }', '{ driver = "*" }'),
    ],
)
def test_the_top_of_a_file_names_the_device_unless_an_entry_does(load, key, fits, does_not_fit):
    for top, own, expected in (
        (fits, None, "xfail"),
        (does_not_fit, None, "fail"),
        (does_not_fit, fits, "xfail"),
        (fits, does_not_fit, "fail"),
    ):
        known = load(entry(**{key: own}), start=f"format = 1\n{key} = {top}\n")
        assert verdict(known, "fail", "value:") == expected


@pytest.mark.parametrize("spelling", ["2030-01-31", '"2030-01-31"'])
def test_expiry(load, spelling):
    last_day = load(entry(expires=spelling), today=datetime.date(2030, 1, 31))
    assert verdict(last_day, "fail", "value:") == "xfail"
    day_after = load(entry(expires=spelling), today=datetime.date(2030, 2, 1))
    assert verdict(day_after, "fail", "value:") == "fail"
    assert len(day_after.expired) == 1


def test_unmatched(load):
    known = load(entry(), entry(match='"other"'), entry(case='"gone"'), entry(case='"fixed"'))
    results = [made("xfail", failures=(model.Failure("value", ""),)), made("xpass", "fixed")]
    assert known.unmatched([model.Device(**DEVICE)], results) == known.signatures[1:3]


def test_saved_on_windows(load):
    known = load(entry(), entry(), encoding="utf-8-sig", newline="\r\n")
    assert [(e.cause.reason, e.origin[-2:]) for e in known.signatures] == [
        ("Größe", ":2"),
        ("Größe", ":8"),
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"Tracker": '"x"'}, ":14: unknown key 'Tracker'; did you mean 'tracker'"),
        ({"reason": None}, ":8: the key 'reason' is missing"),
        ({"device": None}, ":8: the key 'device' is missing"),
        ({"reason": '" "'}, ":13: 'reason' must be text"),
        ({"reason": '"cut short'}, ":13: not valid TOML"),
        ({"kind": '"error"'}, ":12: .* cannot be excused"),
        ({"kind": '"values"'}, ":12: .* did you mean 'value'"),
        ({"device": '"opencl:cpu"'}, ":11: 'device' names a backend"),
        ({"match": '"("'}, ":14: 'match' is not a regular expression"),
        ({"versions": "{ dpcpp = 2025.3 }"}, ":14: 'dpcpp' must be text in quotes"),
        ({"versions": '"2025.3"'}, ":14: 'versions' must be a table"),
        ({"expires": '"01/02/2030"'}, ":14: 'expires' must be a date"),
        ({"intermittent": '"no"'}, ":14: 'intermittent' must be true or false"),
    ],
)
def test_bad_entry(load, changes, message):
    with pytest.raises(tomlfile.FileError, match="known failures.toml" + message):
        load(entry(), entry(**changes))


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("\nformat = 3\nnovel = 1", "utf-8", ":2: format 3 is newer"),
        ("", "utf-8", ":1: the file must start with: format = 2"),
        ("format = 1\n[[expects]]", "utf-8", ":2: unknown key 'expects'"),
        ('format = 1\ndevice = "x"\n' + entry(device=None), "utf-8", ":2: 'device' names a"),
        ("format = 1\n[expect]", "utf-8", ":2: start each entry with"),
        ("format = 1\n# é", "latin-1", ":2: not UTF-8"),
    ],
)
def test_bad_file(load, text, encoding, message):
    with pytest.raises(tomlfile.FileError, match=message):
        load(start=text, encoding=encoding)


def test_missing_file(tmp_path):
    with pytest.raises(tomlfile.FileError, match="absent: No such file"):
        expectations.load([tmp_path / "absent"])
