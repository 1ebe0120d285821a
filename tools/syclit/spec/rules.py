"""The rules that cases cite, and how each stands in each specification (rules/README.md)."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from syclit import tomlfile
from syclit.backends import BACKENDS
from syclit.paths import ROOT, files_above
from syclit.results.model import Failure
from syclit.spec import culprits

RULES = ROOT / "rules"
SPECS = {"sycl": "SYCL", **{name: backend.title for name, backend in BACKENDS.items()}}
APIS = tuple(BACKENDS)
EXTENSION = "extension "
Subject = Literal["runtime", "driver", "reference"]


class Standing(NamedTuple):
    """What a verdict means on one device."""

    kind: Literal["required", "extension", "quality"]
    subject: Subject
    clause: str  # Such as "SYCL 4.9.4.1"; empty where none applies.


@dataclass(frozen=True)
class Rule:
    name: str
    says: str
    clauses: dict[str, tuple[str, ...]]  # By specification; empty where it demands nothing.
    quality: frozenset[str]  # The specifications that are known to demand nothing.
    reference: frozenset[str]  # The APIs on which our own code always supplies the behaviour.
    supplied_by: frozenset[str]  # The emulations that supply it when they run.
    forbids_blocking: frozenset[str]  # The specifications under which a submission may not block.
    origin: str

    def spec(self, api: str, through_sycl: bool) -> str:
        """The specification that a device is held to."""
        return "sycl" if through_sycl or api in self.reference else api

    def standing(
        self,
        api: str,
        through_sycl: bool,
        failures: Collection[Failure] = (),
        emulated: Collection[str] = (),
        by_reference: bool = False,
    ) -> Standing:
        """The last three say what happened in the case, as its record does."""
        if through_sycl:
            return self._under("sycl", "reference" if by_reference else "runtime", failures)
        if not (by_reference or api in self.reference or self.supplied_by.intersection(emulated)):
            return self._under(api, "driver", failures)
        if any(map(culprits.is_the_drivers, failures)):
            # No driver may crash on a valid call or refuse it, whatever we were building with it.
            return Standing("required", "driver", "")
        return self._under("sycl", "reference", failures)

    def _under(self, spec: str, subject: Subject, failures: Collection[Failure]) -> Standing:
        clauses = self.clauses[spec]
        beside_the_rule = {"leak"} if spec in self.forbids_blocking else {"leak", "blocked"}
        if not clauses or (failures and all(each.kind in beside_the_rule for each in failures)):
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
    table.check_keys(["says"], [*SPECS, "quality", "reference", "supplied_by", "forbids_blocking"])
    quality = table.choices("quality", tuple(SPECS))
    for spec in quality.intersection(table.values):
        table.fail("quality", f"'{spec}' has clauses, so it cannot be among 'quality' too")
    return Rule(
        name=name,
        says=table.text("says") or "",
        clauses={spec: table.texts(spec) for spec in SPECS},
        quality=quality,
        supplied_by=frozenset(table.texts("supplied_by")),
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
