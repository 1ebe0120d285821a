import pytest

from syclit import tomlfile
from syclit.commands import coverage
from syclit.results.model import Failure
from syclit.spec import cases, rules

SAMPLE = """
[order]
says = "x"
sycl = ["3.7.1.3", "4.9.4.1"]
opencl = "C 6.15.8"
level_zero = "extension ZE_extension_subgroups"
forbids_blocking = ["opencl"]

[sum]
says = "x"
sycl = "4.9.2"
opencl = "5.10"
cuda = "cuLaunchKernel"
reference = ["cuda"]
"""


def failed(*kinds):
    return [Failure(kind, "x") for kind in kinds]


def load(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_text(text)
    return rules.load_rules(folder)


@pytest.mark.parametrize(
    ("rule", "api", "through_sycl", "standing"),
    [
        ("order", "cuda", True, ("required", "runtime", "SYCL 3.7.1.3, 4.9.4.1")),
        ("order", "opencl", False, ("required", "driver", "OpenCL C 6.15.8")),
        ("order", "cuda", False, ("quality", "driver", "")),
        (
            "order",
            "level_zero",
            False,
            ("extension", "driver", "Level Zero extension ZE_extension_subgroups"),
        ),
        ("sum", "cuda", False, ("required", "reference", "SYCL 4.9.2")),
        ("sum", "cuda", True, ("required", "runtime", "SYCL 4.9.2")),
        ("sum", "opencl", False, ("required", "driver", "OpenCL 5.10")),
    ],
)
def test_standing(tmp_path, rule, api, through_sycl, standing):
    assert load(tmp_path, a=SAMPLE)[rule].standing(api, through_sycl) == standing


def test_blocking_is_quality_unless_forbidden(tmp_path):
    order = load(tmp_path, a=SAMPLE)["order"]
    assert order.standing("opencl", False, failed("blocked")).kind == "required"
    assert order.standing("opencl", True, failed("blocked")).kind == "quality"


def test_a_leak_alone_breaks_no_clause_of_the_rule(tmp_path):
    order = load(tmp_path, a=SAMPLE)["order"]
    assert order.standing("opencl", False, failed("leak")).kind == "quality"
    assert order.standing("opencl", False, failed("leak", "value")).kind == "required"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\n[sum]\nsays = "y"', r"b.toml:2: the rule 'sum' is already defined at .*a.toml:9"),
        ('[b]\nsays = "y"\nopnecl = "5"', "b.toml:3: unknown key 'opnecl'; did you mean 'opencl'"),
        ('[b]\nsays = "y"\nopencl = 5.10', "b.toml:3: 'opencl' must be text"),
        ('[b]\nsays = "y"\nreference = ["sycl"]', "b.toml:3: 'reference' cannot be 'sycl'"),
        ('[b]\nsays = "y"\nsycl = "4"\nquality = ["sycl"]', "b.toml:4: 'sycl' has clauses"),
        ("[b]", "b.toml:1: the key 'says' is missing"),
        ('says = "y"', "b.toml:1: 'says' must be a table"),
    ],
)
def test_bad_rule(tmp_path, text, message):
    with pytest.raises(tomlfile.FileError, match=message):
        load(tmp_path, a=SAMPLE, b=text)


def test_bad_citations_are_found(tmp_path):
    table = load(tmp_path, a=SAMPLE, b='[b]\nsays = "y"\nsycl = "4.9.44"')
    found = coverage.bad_citations([cases.Case("a.c", "one", "nope", "", 7)], table)
    assert len(found) == 2
    assert found[0] == "a.c:7: one cites the unknown rule 'nope'"
    assert "b.toml:1: b cites '4.9.44'" in found[1]


def test_the_suite_cites_only_known_rules_and_clauses():
    assert coverage.bad_citations(cases.scan(), rules.load_rules()) == []


def test_each_rule_has_a_case():
    assert rules.load_rules().keys() - {case.rule for case in cases.scan()} == set()
