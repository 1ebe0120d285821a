import json

import pytest
from conftest import source
from result_samples import content, device, main, result, saved


def shard(index, count=2, **more):
    head = {"suite": "s", "shard": {"index": index, "count": count}}
    return content(result(test=f"{index}.c"), **head | more)


@pytest.fixture
def merge(tmp_path, capsys):
    def run(*shards):
        files = [saved(tmp_path / f"{index}.json", each) for index, each in enumerate(shards)]
        out = tmp_path / "merged.json"
        status = main("merge", *files, "--json", out)
        return status, out.exists() and json.loads(out.read_text()), capsys.readouterr().err

    return run


def test_real_shards_equal_a_single_run(suite, merge):
    files = {"a.c": source(), "b.c": source("EXPECT(0);"), "c.c": source()}
    single = suite(files).content
    shards = [suite(files, "--num-shards", 2, "--run-shard", i).content for i in (2, 1)]
    status, merged, _ = merge(*shards)
    for run in (single, merged):
        del run["started"]
        for each in run["results"]:
            del each["seconds"]
    assert (status, merged) == (1, single)


@pytest.mark.parametrize(
    ("shards", "cause"),
    [
        ([shard(2, 3)], "2 of 3 shards missing: 1, 3"),
        ([shard(1), shard(2), shard(1)], "shard 1 of 2 is doubled"),
        ([shard(1), shard(2, 3)], "different numbers of shards"),
        ([shard(1), shard(2, suite="t")], "different versions of the suite"),
        ([shard(1, label="base"), shard(2, label="pr")], "different labels"),
        ([shard(1), shard(2, devices=[device(driver="2")])], "different devices or drivers"),
        ([shard(1), shard(2, results=[result("two", test="1.c")])], "both ran '1.c'"),
        ([shard(1), content(result())], "is not a shard"),
    ],
)
def test_refusals_write_nothing(merge, shards, cause):
    status, merged, message = merge(*shards)
    assert (status, merged) == (2, False)
    assert cause in message


def test_an_incomplete_shard_keeps_its_results(merge):
    status, merged, _ = merge(shard(1), shard(2, complete=False))
    assert (status, merged["complete"], len(merged["results"])) == (2, False, 2)


def test_an_empty_shard_is_fine_but_an_empty_run_is_not(merge):
    assert merge(shard(1), shard(2, results=[]))[0] == 0
    assert merge(shard(1, results=[]), shard(2, results=[]))[0] == 2
