"""The numbers that a claim's checks ask of the runs."""

import math
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.curves.means import mean_curve
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.reproduction.catalog import Check
from xcs_dashboard.reproduction.rule_measures import RULE_MEASURES
from xcs_dashboard.reproduction.scaling import Fit
from xcs_dashboard.schemas.runs import RunSummary
from xcs_engine.analysis.searching.query import select
from xcs_engine.environments.deck import ENDED, Deck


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
        if value and (check.over or check.over_among):
            other = check.model_copy(update={"among": check.over_among or check.among})
            divisor = self._of_variant(other, check.over or name)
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
        if check.measure in RULE_MEASURES:
            return self._of_rules(check, variant)
        match check.measure:
            case "solved_share":
                return exactly(row.reached / row.seeds)
            case "solved_at":
                median = row.problems
                return Span(median.value, math.inf if median.lower_bound else median.value)
            case "random_walk":
                deck = variant.spec.environment.exam(None)
                return exactly(random_walk_steps(deck)) if deck else None
            case _:
                cell = row.cells[check.measure]
                return exactly(cell.value) if cell else None

    def _of_rules(self, check: Check, variant: Variant) -> Span | None:
        finished = [run for run in variant.runs if run.status == "finished"]
        sums = [_sum_over_rules(self.comparison, run, check) for run in finished]
        total, count = np.sum([(0, 0), *sums], axis=0)
        return exactly(total / count) if count else None


def _key(_: Comparison, run: RunSummary, check: Check) -> tuple[object, ...]:
    return run.id, run.problems_done, check.measure, check.among


# The gallery is judged at every visit, and opening a population takes far longer than a curve.
@cached(LRUCache(20_000), key=_key, lock=Lock())
def _sum_over_rules(comparison: Comparison, run: RunSummary, check: Check) -> tuple[float, int]:
    """The sum of the measure's values in one run, and their number."""
    rules = comparison.rules(run)
    values = RULE_MEASURES[check.measure](rules.take(select(rules, check.among)))
    return float(np.sum(values)), len(values)


def random_walk_steps(deck: Deck) -> float:
    """The exact mean length of a multi-step deck's problems, if every action is drawn at random."""
    assert deck.successors is not None
    steps = np.zeros(len(deck.successors))
    for _ in range(deck.max_steps):
        steps = 1 + np.where(deck.successors == ENDED, 0, steps[deck.successors]).mean(axis=1)
    return float(steps[deck.starts].mean())
