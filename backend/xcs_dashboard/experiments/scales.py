"""What a metric's numbers mean: its label, its possible range and how it is written."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    label: str
    pattern: str = "{:,.0f}"
    lowest: float = 0
    highest: float = math.inf

    @property
    def in_percent(self) -> bool:
        return self.pattern.endswith("%}")

    def write(self, value: float) -> str:
        return self.pattern.format(value)

    def clip(self, value: float | None) -> float | None:
        """Keep an interval's end among the values that can occur."""
        return value and min(max(value, self.lowest), self.highest)


PROBLEMS = Scale("Explore problems")
_SCALES = {
    "accuracy": Scale("Fraction correct", "{:.1%}", highest=1),
    "steps": Scale("Steps to food", "{:,.2f}", lowest=1),
    "return": Scale("Return", "{:,.4g}", lowest=-math.inf),
    "error": Scale("System error / payoff range", "{:.1%}"),
    "macroclassifiers": Scale("Macroclassifiers"),
    "generality": Scale("Mean generality", "{:.1%}", highest=1),
    "optimal_share": Scale("Share of [O] held", "{:.1%}", highest=1),
    "coverings": Scale("Coverings"),
    "ga_runs": Scale("GA runs"),
    "subsumptions": Scale("Subsumptions"),
    "deletions": Scale("Deletions"),
}


def scale_of(metric: str, measure: str) -> Scale:
    """`measure` is the environment's kind of performance."""
    return _SCALES.get(measure if metric == "performance" else metric, Scale(metric))
