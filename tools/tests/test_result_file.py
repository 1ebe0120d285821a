import json

import jsonschema
import msgspec
import pytest
from conftest import ROOT, source
from hypothesis import given
from result_samples import QUICK, content, device, failure, hostile, result, saved

from syclit.errors import CannotRun
from syclit.results import reader, strict

SCHEMA = json.loads((ROOT / "docs/results.schema.json").read_text())
SAMPLE = content(
    result(), result("two", "fail", failures=[failure()]), devices=[device(name="Größe™ 😀")]
)
TEXT = json.dumps(SAMPLE, indent=1, ensure_ascii=False)


def read(path):
    return json.loads(msgspec.json.encode(reader.load(path)))


def refusal(tmp_path, text):
    (path := tmp_path / "r.json").write_text(text)
    with pytest.raises(CannotRun) as error:
        read(path)
    return str(error.value).removeprefix(f"{path}:")


def test_the_published_schema_is_that_of_the_types():
    current = json.loads(json.dumps(strict.schema()))
    assert current == SCHEMA, "python -m syclit.results.strict makes it"


def test_real_output_fits_the_schema_and_is_read_whole(suite, tmp_path):
    bodies = {"a.c": "EXPECT(1);", "b.c": "EXPECT(0);", "c.c": 't_skip("no");', "d.c": "oops"}
    bodies["e.c"] = "__builtin_trap();"
    done = suite({name: source(body) for name, body in bodies.items()}, "--label", "x")
    assert set(done.statuses.values()) == {"pass", "fail", "skip", "crash", "error"}
    jsonschema.validate(done.content, SCHEMA)
    assert read(tmp_path / "results.json") == done.content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_as_editors_save_it(tmp_path, encoding, newline):
    (path := tmp_path / "my résults.json").write_text(f"\n{TEXT}\n\n", encoding, newline=newline)
    assert read(path) == SAMPLE


def test_invalid_utf8_is_replaced(tmp_path):
    (path := tmp_path / "r.json").write_bytes(TEXT.encode().replace("ö".encode(), b"\xf6"))
    assert reader.load(path).devices[0].name == "Gr\ufffdße™ 😀"


@QUICK
@given(text=hostile)
def test_any_text_survives(tmp_path_factory, text):
    path = saved(tmp_path_factory.getbasetemp() / "r.json", content(label=f"\\ud800{text}"))
    assert reader.load(path).label == f"\\ud800{text}".replace("\udc80", "\ufffd")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        (
            '"status": "fail"',
            '"stauts": "fail"',
            "key 'stauts' in results[1]; did you mean 'status'",
        ),
        ('"kind"', '"Kind"', "did you mean 'kind'"),
        ('"complete"', '"compete"', "did you mean 'complete'"),
        ('"fail"', '"FAIL"', "results[1].status cannot be 'FAIL'; did you mean 'fail'"),
        ("true", '"yes"', "complete: expected `bool`, got `str`"),
        ('"two"', "2", "results[1].case: expected `str`, got `int`"),
        ('"format": 2', '"novel": 1, "format": 3', "format 3 is newer"),
        ('"two"', "two", "not valid JSON"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, right, wrong, cause):
    message = refusal(tmp_path, TEXT.replace(right, wrong))
    line = TEXT[: TEXT.index(right)].count("\n") + 1
    assert message.startswith(f"{line}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "1: the file: expected `object`"),
        ({"format": 1}, "1: the key 'complete' is missing"),
        (content(result(), result()), "22: a second result"),
        (content(result(device="cuda:0")), "14: the device 'cuda:0' is not among"),
        (content(devices=[device(), device()]), "12: the device 'opencl:0' is listed twice"),
        (content(result(counts={"waits": -1})), "21: results[0].counts[...]: expected `int` >= 0"),
        (content(shard={"index": 3, "count": 2}), "14: there is no shard 3 of 2"),
    ],
)
def test_what_cannot_be_a_run(tmp_path, data, cause):
    assert refusal(tmp_path, json.dumps(data, indent=1)).startswith(cause)


def test_truncation_anywhere(tmp_path):
    assert refusal(tmp_path, "") == "1: the file is empty"
    for end in range(1, len(TEXT), 3):
        line = TEXT[:end].rstrip().count("\n") + 1
        assert refusal(tmp_path, TEXT[:end]) == f"{line}: the file is truncated"


def test_limits(tmp_path):
    assert "nested too deeply" in refusal(tmp_path, '{"x": ' + "[" * 1_000_000)
    with (path := tmp_path / "sparse.json").open("wb") as file:
        file.truncate(reader.LIMIT + 1)
    with pytest.raises(CannotRun, match="larger than 2 GiB"):
        read(path)
