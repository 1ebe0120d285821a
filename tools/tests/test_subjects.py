"""A verdict's subject follows from what really ran."""

import re

import pytest
from conftest import ROOT, RUN_LINES, source
from lit.BooleanExpression import BooleanExpression

from syclit.lit import backend_features
from syclit.results.model import Failure
from syclit.spec import cases, rules

OURS, THEIRS = ("required", "reference"), ("required", "driver")
ON_A_THREAD = "thread that crashed:\nwork ({})\nmain thread:\nmain (libsyclit.so)\n"


@pytest.mark.parametrize(
    ("failure", "standing"),
    [
        (Failure("value", "expected 1, actual 2"), OURS),
        (Failure("refused", "launch failed with T_ERR_MEMORY: cuLaunchKernel gave 2"), THEIRS),
        (Failure("refused", "launch failed with T_ERR_ND_RANGE: groups of 3 do not divide"), OURS),
        (Failure("crash", "died", call="cuLaunchKernel"), THEIRS),
        (Failure("crash", "died", stack=ON_A_THREAD.format("libcuda.so.1")), THEIRS),
        (Failure("crash", "died", stack=ON_A_THREAD.format("libsyclit.so")), OURS),
        (Failure("crash", "died"), OURS),
    ],
)
def test_under_a_rule_that_we_supply(failure, standing):
    assert rules.load_rules()["reduction_value"].standing("cuda", False, [failure])[:2] == standing


def test_an_emulation_takes_over_only_the_rules_that_it_supplies():
    known, chain = rules.load_rules(), ["an in-order queue, by a chain of events"]
    assert known["in_order"].standing("level_zero", False)[:2] == THEIRS
    assert known["in_order"].standing("level_zero", False, emulated=chain)[:2] == OURS
    assert known["depends_on"].standing("level_zero", False, emulated=chain)[:2] == THEIRS


def test_each_emulation_that_a_rule_names_exists():
    code = "".join(file.read_text() for file in (ROOT / "lib").rglob("*.[ch]"))
    named = {each for rule in rules.load_rules().values() for each in rule.supplied_by}
    assert named
    assert {each for each in named if f't_note_emulated("{each}")' not in code} == set()


def test_in_a_sweep_the_rows_that_decide_the_case_count(suite):
    sweep = """for (int i = 0; i < 2; ++i) {{
                 ROW("row %d", i);
                 if (i < {ours}) t_note_reference();
                 EXPECT(i != {failing});
               }}"""
    expected = {(1, 9): "driver", (2, 9): "reference", (1, 0): "reference", (1, 1): "driver"}
    text = f"{RUN_LINES}#include <syclit/notes.h>\n" + "".join(
        source(sweep.format(ours=ours, failing=failing), head="", name=f"c{ours}_{failing}")
        for ours, failing in expected
    )
    results = suite({"a.c": text}, "-Dreruns=0").results
    assert {key: results["a.c", "c{}_{}".format(*key)]["subject"] for key in expected} == expected


def test_a_drivers_refusal_beneath_our_reduction_is_the_drivers(suite):
    body = """t_mem sum = t_device_array(uint32_t, 1), words = t_device_array(uint32_t, 1);
              t_wait(t_launch(t_queue_new(), "reduce.sum", RANGE(1), ARGS(INTO(sum), words), NOW));
              EXPECT(1);"""
    text = source(body).replace("depends_on", "reduction_value")
    result = suite({"a.c": text}).results["a.c", "one"]
    assert (result["status"], result["subject"]) == ("pass", "reference")
    assert "a reduction, by our kernels and scratch memory" in result["emulated"]
    broken = {"POCL_EXTRA_BUILD_FLAGS": "-Dwords=+"}
    result = suite({}, "-Dreruns=0", **broken).results["a.c", "one"]
    assert (result["status"], result["class"], result["subject"]) == ("fail", *THEIRS)


def specs_of(case, rule):
    """The specifications that the case is held to, on the backends and paths that it is for."""
    lines = re.findall(r"// (REQUIRES|UNSUPPORTED):(.*)", (ROOT / case.test).read_text())
    needs = {word.removeprefix("T_").lower() for word in re.findall(r"\w+", case.needs)}
    for api in rules.APIS:
        for path in ("sycl", "direct"):
            features = {api, path, "linux"}
            excluded = (needs & backend_features.BACKEND_FEATURES) - features or any(
                backend_features.settle(expression, features)
                and BooleanExpression.evaluate(expression, features) == (word == "UNSUPPORTED")
                for word, expressions in lines
                for expression in expressions.split(",")
            )
            if not excluded:
                yield rule.spec(api, path == "sycl")
                yield from ["sycl"] if rule.supplied_by else []


def unstated():
    known, found = rules.load_rules(), {}
    for case in cases.scan():
        rule = known[case.rule]
        for spec in specs_of(case, rule):
            if not rule.clauses[spec] and spec not in rule.quality:
                found.setdefault(rule.name, set()).add(spec)
    return found


def test_no_rule_of_the_suite_becomes_quality_by_omission():
    """Give each of these a clause, or name the specification in the rule's `quality`."""
    assert unstated() == {}
