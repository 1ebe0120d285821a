import argparse

import pytest

from syclit import tomlfile
from syclit.commands import coverage
from syclit.errors import CannotRun
from syclit.spec import cases, extensions, rules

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
    assert not {"4.9.2", "4.10", "4.7.6.13", "4.11.15.1", "3.1"} & untested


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


def compiler_that_prints(folder, lines, status=0):
    path = folder / "icpx"
    path.write_text(f'#!/bin/sh\nfor last; do :; done\necho "{lines}" > "$last"\nexit {status}\n')
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def command(table, monkeypatch):
    monkeypatch.setattr(coverage, "scan", lambda: CASES)
    monkeypatch.setattr(coverage, "load_rules", lambda: table)
    parser = argparse.ArgumentParser()
    coverage.add_arguments(parser)
    return lambda *words: coverage.run(parser.parse_args(["--spec", "sycl", *words]))


def test_command(command, tmp_path, capsys):
    macros = ["SYCL_EXT_ACME_NEW 2", "SYCL_EXT_ACME_OFF 0", "SYCL_EXT_ONEAPI_GRAPH 1", "SYCL_X 1"]
    compiler = compiler_that_prints(tmp_path, "\n".join(f"#define {each}" for each in macros))
    assert command("--cases", "--sycl-compiler", compiler) == 0
    printed = capsys.readouterr().out
    for part in ("2  4.9.2.1  reduction interface", "t.c:6: two", "1 of 2 covered"):
        assert part in printed
    assert "0  sycl_ext_oneapi_graph  lib/sycl/" in printed
    assert printed.endswith("Not covered\n         sycl_ext_acme_new\n\n")
    assert "OpenCL API and" not in printed


def test_a_compiler_that_fails_is_named(command, tmp_path):
    with pytest.raises(CannotRun, match="icpx cannot list its SYCL macros"):
        command("--sycl-compiler", compiler_that_prints(tmp_path, "", status=1))


def test_a_rule_or_an_included_companion_covers_an_extension(tmp_path):
    (tmp_path / "r.toml").write_text('[a]\nsays = "x"\nsycl = "extension sycl_khr_cited"\n')
    (tmp_path / "t.c").write_text('#include "used.h"\n')
    for name in ("used", "unused"):
        (tmp_path / f"{name}.h").touch()
        (tmp_path / f"{name}.sycl.cc").write_text(f"// NEEDS: SYCL_KHR_{name.upper()} >= 2\n")
    found = extensions.survey(
        ["SYCL_KHR_CITED", "SYCL_KHR_USED", "SYCL_KHR_UNUSED"],
        [cases.Case(str(tmp_path / "t.c"), "one", "a", "", 1)],
        rules.load_rules(tmp_path),
    )
    assert [(each.cases, len(each.users)) for each in found] == [(1, 0), (0, 1), (0, 0)]
