"""The rules that cases cite, and how each stands in each specification (rules/README.md)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from syclit import tomlfile
from syclit.backends import BACKENDS
from syclit.paths import ROOT, files_above

RULES = ROOT / "rules"
SPECS = {"sycl": "SYCL", **{name: backend.title for name, backend in BACKENDS.items()}}
APIS = tuple(BACKENDS)
EXTENSION = "extension "


class Standing(NamedTuple):
    """What a verdict means on one device."""

    kind: Literal["required", "extension", "quality"]
    subject: Literal["runtime", "driver", "reference"]
    clause: str  # Such as "SYCL 4.9.4.1"; empty for quality.


@dataclass(frozen=True)
class Rule:
    name: str
    says: str
    clauses: dict[str, tuple[str, ...]]  # By specification; empty where it demands nothing.
    reference: frozenset[str]  # The APIs on which lib/backends/reference supplies the behaviour.
    forbids_blocking: frozenset[str]  # The specifications under which a submission may not block.
    origin: str

    def spec(self, api: str, through_sycl: bool) -> str:
        """The specification that a device is held to."""
        return "sycl" if through_sycl or api in self.reference else api

    def standing(self, api: str, through_sycl: bool, failures: Collection[str] = ()) -> Standing:
        """`failures` holds the kinds of the case's failures."""
        spec = self.spec(api, through_sycl)
        subject: Literal["runtime", "driver", "reference"] = (
            "runtime" if through_sycl else "reference" if spec == "sycl" else "driver"
        )
        clauses = self.clauses[spec]
        beside_the_rule = {"leak"} if spec in self.forbids_blocking else {"leak", "blocked"}
        if not clauses or (failures and beside_the_rule.issuperset(failures)):
            return Standing("quality", subject, "")
        cited = f"{SPECS[spec]} {', '.join(clauses)}"
        if any(clause.startswith(EXTENSION) for clause in clauses):
            return Standing("extension", subject, cited)
        return Standing("required", subject, cited)


def _all_or_some(table: tomlfile.Table, key: str, every: tuple[str, ...]) -> frozenset[str]:
    value = table.values.get(key, False)
    if isinstance(value, bool):
        return frozenset(every if value else ())
    return table.choices(key, every)


def _rule(name: str, table: tomlfile.Table) -> Rule:
    table.check_keys(["says"], [*SPECS, "reference", "forbids_blocking"])
    return Rule(
        name=name,
        says=table.text("says") or "",
        clauses={spec: table.texts(spec) for spec in SPECS},
        reference=_all_or_some(table, "reference", APIS),
        forbids_blocking=_all_or_some(table, "forbids_blocking", tuple(SPECS)),
        origin=f"{table.path}:{table.line_of()}",
    )


def _extended(known: dict[str, Rule], paths: Iterable[Path]) -> dict[str, Rule]:
    rules = dict(known)
    for path in paths:
        for name, table in tomlfile.read(path).tables().items():
            if name in rules:
                table.fail(None, f"the rule '{name}' is already defined at {rules[name].origin}")
            rules[name] = _rule(name, table)
    return rules


@cache
def load_rules(folder: Path = RULES) -> dict[str, Rule]:
    """The union of the folder's TOML files. Raises `tomlfile.FileError`."""
    return _extended({}, sorted(folder.glob("*.toml")))


@cache
def rules_for(test: Path) -> dict[str, Rule]:
    """The suite's rules, and those of each rules.toml beside or above the test."""
    return _extended(load_rules(), files_above(test, "rules.toml"))


def load_sections(spec: str) -> dict[str, str]:
    """The clauses that a rule may cite, in the specification's order, each with its title."""
    lines = (RULES / "sections" / f"{spec}.txt").read_text(encoding="utf-8").splitlines()
    return {clause: title for clause, _, title in (line.partition("\t") for line in lines)}
