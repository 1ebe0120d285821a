"""Growth is found and named, and a bounded cache is not taken for it."""

import re

import pytest
from harness_programs import build, run_cases


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    return build("growth", tmp_path_factory)


@pytest.fixture(scope="module")
def rounds(program):
    return run_cases(program, GLIBC_TUNABLES="glibc.malloc.tcache_count=0")[1]


def test_what_malloc_may_have_cached_is_no_leak(program):
    cases = run_cases(program, "--case", "heap", "--case", "large_blocks")[1]
    assert (cases["heap"]["status"], cases["large_blocks"]["status"]) == (["pass"], ["fail"])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("heap", "3[0-4] more bytes of heap"),
        ("large_blocks", r"2\d{6} more bytes of heap, and still does after 256 rounds"),
        ("descriptors", "1 more descriptors, and still does after 256 rounds"),
        ("threads", "1 more threads"),
        ("mappings", r"\d+ more bytes of address space"),
        ("events", "1 more events"),
    ],
)
def test_growth_is_found(rounds, name, words):
    [failure] = rounds[name]["failure"]
    assert re.match(f"leak:.*growth.c:\\d+: each round leaves {words}", failure)


@pytest.mark.parametrize("name", ["bounded_cache", "steady", "keeps_last_twenty", "runs_once"])
def test_what_levels_off_passes(rounds, name):
    assert (rounds[name]["status"], rounds[name]["failure"]) == (["pass"], [])


def test_lost_handles_are_named_and_no_driver_is_blamed(rounds):
    [failure] = rounds["loses_handles"]["failure"]
    assert "handles unreleased (in-order queues: 1, events: 2)" in failure
    assert rounds["loses_handles"]["subject"] == ["reference"]
