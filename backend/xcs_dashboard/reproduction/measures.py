"""The numbers that a claim's checks ask of the runs."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.curves.means import mean_curve
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.reproduction.catalog import Check
from xcs_dashboard.reproduction.scaling import Fit

# Wilson's "high fitness and numerosity".
FIT_RULE_FITNESS = 0.1
FIT_RULE_COPIES = 5


class Span(NamedTuple):
    """The values that a measurement may have: one, unless some seeds never solved the task."""

    low: float
    high: float

    def over(self, other: "Span") -> "Span":
        return Span(self.low / other.high, self.high / other.low if other.low else math.inf)


def exactly(value: float) -> Span:
    return Span(value, value)


@dataclass(frozen=True)
class Evidence:
    comparison: Comparison
    results: Results
    fit: Fit | None

    def measure(self, check: Check, name: str | None) -> Span | None:
        """None while there is nothing to measure. `name` is None for a measure of the fit."""
        if name is None:
            return exactly(getattr(self.fit, check.measure)) if self.fit else None
        value = self._of_variant(check, name)
        if value and check.over:
            divisor = self._of_variant(check, check.over)
            return value.over(divisor) if divisor and divisor.high else None
        return exactly(check.times_below).over(value) if value and check.times_below else value

    def _of_variant(self, check: Check, name: str) -> Span | None:
        row = next((row for row in self.results.rows if row.name == name), None)
        if row is None or row.problems is None:
            return None
        variant = self.comparison.find(name)
        if check.at is not None:
            curve = mean_curve(self.comparison, variant, check.measure)
            values = curve.mean[curve.problems == check.at]
            return exactly(float(values[0])) if len(values) else None
        match check.measure:
            case "solved_share":
                return exactly(row.reached / row.seeds)
            case "solved_at":
                median = row.problems
                return Span(median.value, math.inf if median.lower_bound else median.value)
            case "fit_rules":
                return self._fit_rules(variant)
            case _:
                cell = row.cells[check.measure]
                return exactly(cell.value) if cell else None

    def _fit_rules(self, variant: Variant) -> Span | None:
        counts = [
            sum(
                rule["fitness"] >= FIT_RULE_FITNESS and rule["numerosity"] >= FIT_RULE_COPIES
                for rule in self.comparison.rules(run)
            )
            for run in variant.runs
            if run.status == "finished"
        ]
        return exactly(float(np.mean(counts))) if counts else None
