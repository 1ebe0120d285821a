import argparse

import pytest

from syclit import tomlfile
from syclit.commands import coverage
from syclit.spec import cases, rules

CASES = [cases.Case("t.c", "one", "a", "", 5), cases.Case("t.c", "two", "b", "", 6)]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "r.toml").write_text(
        '[a]\nsays = "x"\nsycl = ["4.10.2", "4.9.2.1"]\nopencl = "5.1"\n'
        '[b]\nsays = "x"\nsycl = ["4.9.2.1", "extension e"]\nopencl = "5.10"\nreference = true\n'
    )
    return rules.load_rules(tmp_path)


def test_counts_in_the_specifications_order(table):
    sycl = coverage.compute("sycl", CASES, table)
    counts = [(clause.number, len(clause.cases)) for clause in sycl.tested]
    assert counts == [("4.9.2.1", 2), ("4.10.2", 1), ("extension e", 1)]


def test_a_case_counts_upwards_only(table):
    sycl = coverage.compute("sycl", CASES, table)
    untested = {clause.number for clause in sycl.untested}
    assert {"4.9.2.2", "4.10.2.1"} <= untested
    assert not {"4.9.2", "4.10", "4.7.3.1", "4.11.15.1", "3.1"} & untested


def test_the_reference_layer_earns_a_driver_nothing(table):
    opencl = coverage.compute("opencl", CASES, table)
    assert [clause.number for clause in opencl.tested] == ["5.1"]
    assert "5.10" in {clause.number for clause in opencl.untested}


@pytest.mark.parametrize("spec", rules.SPECS)
def test_scope_names_real_clauses(spec):
    scope = tomlfile.read(rules.RULES / "sections/scope.toml").tables()[spec]
    named = {*scope.texts("runtime"), *scope.texts("prose")}
    named.update(*coverage.compute(spec, [], {}).not_covered.values())
    assert named - {"*"} <= rules.load_sections(spec).keys()


def test_command(table, monkeypatch, capsys):
    monkeypatch.setattr(coverage, "scan", lambda: CASES)
    monkeypatch.setattr(coverage, "load_rules", lambda: table)
    parser = argparse.ArgumentParser()
    coverage.add_arguments(parser)
    assert coverage.run(parser.parse_args(["--spec", "sycl", "--cases"])) == 0
    printed = capsys.readouterr().out
    for part in ("2  4.9.2.1  reduction interface", "t.c:6: two", "Samplers: 4.7.8"):
        assert part in printed
    assert "OpenCL API and" not in printed
