"""The lines that the benchmark prints."""

from dataclasses import dataclass

HEAD = "| What | Measured | Target | Met | Detail |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Line:
    what: str
    value: float
    unit: str
    limit: float | None = None
    detail: str = ""
    also_met: bool = True  # For a target with a second condition.

    def __str__(self) -> str:
        shown = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        target, met = "", ""
        if self.limit is not None:
            target = f"{self.limit:g} {self.unit}"
            met = "yes" if self.value <= self.limit and self.also_met else "**no**"
        return f"| {self.what} | {shown} {self.unit} | {target} | {met} | {self.detail} |"
