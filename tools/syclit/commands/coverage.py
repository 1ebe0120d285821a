"""`syclit coverage`: the cases for each clause and SYCL extension, and those with none."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from syclit import tomlfile
from syclit.build import sycl_compiler
from syclit.errors import BuildFailed, CannotRun
from syclit.globs import matches
from syclit.spec import extensions
from syclit.spec.cases import Case, scan
from syclit.spec.rules import EXTENSION, RULES, SPECS, Rule, load_rules, load_sections


@dataclass(frozen=True)
class Clause:
    number: str  # Or the name, where the specification has no numbers.
    title: str
    cases: Sequence[Case]


@dataclass(frozen=True)
class Coverage:
    spec: str
    title: str
    tested: list[Clause]  # Cited clauses in the specification's order, then extensions.
    untested: list[Clause]  # Runtime clauses with no case, in them or in a subsection.
    not_covered: dict[str, tuple[str, ...]]  # Topics outside the suite, with their clauses.


def _with_parents(clause: str) -> list[str]:
    parts = clause.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]


def _within(patterns: Sequence[str], clause: str) -> bool:
    return any(matches(patterns, each) for each in _with_parents(clause))


def compute(spec: str, cases: Iterable[Case], rules: Mapping[str, Rule]) -> Coverage:
    """Counts `cases` alone, so a report can pass only those that reached a verdict.

    A case whose rule the reference layer supplies on this API says nothing about its driver.
    """
    by_clause: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases:
        rule = rules.get(case.rule)
        if rule and spec not in rule.reference:
            for clause in dict.fromkeys(rule.clauses[spec]):
                by_clause[clause].append(case)

    sections = load_sections(spec)
    scope = tomlfile.read(RULES / "sections" / "scope.toml").tables()[spec]
    topics = scope.table("not_covered")
    not_covered = {topic: topics.texts(topic) for topic in topics.values}
    left_out = [*scope.texts("prose"), *(each for topic in not_covered.values() for each in topic)]
    reached = {parent for clause in by_clause for parent in _with_parents(clause)}
    cited = [*(c for c in sections if c in by_clause), *sorted(by_clause.keys() - sections.keys())]
    return Coverage(
        spec=spec,
        title=scope.text("title") or spec,
        tested=[Clause(clause, sections.get(clause, ""), by_clause[clause]) for clause in cited],
        untested=[
            Clause(clause, title, ())
            for clause, title in sections.items()
            if clause not in reached
            and _within(scope.texts("runtime"), clause)
            and not _within(left_out, clause)
        ],
        not_covered=not_covered,
    )


def bad_citations(cases: Iterable[Case], rules: Mapping[str, Rule]) -> list[str]:
    """A message for each case that cites no known rule, and each clause that is in no list."""
    problems = [
        f"{case.test}:{case.line}: {case.name} cites the unknown rule '{case.rule}'"
        for case in cases
        if case.rule not in rules
    ]
    for spec in SPECS:
        sections = load_sections(spec)
        problems += [
            f"{rule.origin}: {rule.name} cites '{clause}', not in rules/sections/{spec}.txt"
            for rule in rules.values()
            for clause in rule.clauses[spec]
            if clause not in sections and not clause.startswith(EXTENSION)
        ]
    return problems


def _print(coverage: Coverage, with_cases: bool) -> None:
    print(f"{coverage.title}\n\n  Cases  Clause")
    for clause in coverage.tested:
        print(f"  {len(clause.cases):5}  {clause.number}  {clause.title}".rstrip())
        for case in clause.cases if with_cases else ():
            print(f"           {case.test}:{case.line}: {case.name}")
    print(f"\n  Runtime clauses with no case: {len(coverage.untested)}")
    for clause in coverage.untested:
        print(f"         {clause.number}  {clause.title}".rstrip())
    if coverage.not_covered:
        print("\n  Not covered")
    for topic, clauses in coverage.not_covered.items():
        print(f"         {topic}: {', '.join(clauses)}")
    print()


def _print_extensions(named: str, cases: list[Case], rules: Mapping[str, Rule]) -> None:
    try:
        compiler = sycl_compiler.choose(named)
    except CannotRun as error:
        if named:
            raise
        print(f"SYCL extensions are not listed: {error}\n")
        return
    try:
        found = extensions.survey(extensions.defined_by(compiler), cases, rules)
    except BuildFailed as error:
        raise CannotRun(f"{compiler.path} cannot list its SYCL macros: {error}") from None
    covered = [each for each in found if each.is_covered]
    print(f"SYCL extensions that {compiler.path} defines: {len(covered)} of {len(found)} covered")
    print("\n  Cases  Extension, and the files that use it")
    for each in covered:
        print(f"  {each.cases:5}  {each.name}  {', '.join(each.users)}".rstrip())
    print("\n  Not covered")
    for each in found:
        if not each.is_covered:
            print(f"         {each.name}")
    print()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  syclit coverage\n  syclit coverage --spec opencl --cases"
    parser.add_argument(
        "--spec", action="append", choices=list(SPECS), help="only this specification; repeatable"
    )
    parser.add_argument("--cases", action="store_true", help="name the cases under each clause")
    parser.add_argument(
        "--sycl-compiler", default="", metavar="PATH", help="list this compiler's extensions"
    )


def run(args: argparse.Namespace) -> int:
    cases, rules = scan(), load_rules()
    for spec in args.spec or SPECS:
        _print(compute(spec, cases, rules), args.cases)
        if spec == "sycl":
            _print_extensions(args.sycl_compiler, cases, rules)
    problems = bad_citations(cases, rules)
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0
