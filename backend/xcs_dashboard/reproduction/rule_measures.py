"""What a check can ask of the rules with which a run ends."""

from collections.abc import Callable

import numpy as np

from xcs_engine.analysis.rules import Rules
from xcs_engine.analysis.searching.query import select

# Wilson's "high fitness and numerosity".
FIT_RULES = "fitness>=0.1 numerosity>=5"


def _overlap(rules: Rules) -> list[float]:
    """For each pair of an input and an action that is covered: whether several rules cover it."""
    population, cases = rules.population, rules.cases
    matched = rules.conditions.matches(population.conditions[:, None], cases.inputs)
    covers = np.zeros(cases.payoffs.T.shape, np.intp)
    np.add.at(covers, population.action, matched)
    return list(covers[covers > 0] > 1)


RULE_MEASURES: dict[str, Callable[[Rules], list[float]]] = {
    "rules": lambda rules: [len(rules)],
    "fit_rules": lambda rules: [select(rules, FIT_RULES).sum()],
    "fitness": lambda rules: list(rules.population.fitness),
    "numerosity": lambda rules: list(rules.population.numerosity),
    "overlap": _overlap,
}
"""Each gives values, whose mean over all seeds is the measurement."""
