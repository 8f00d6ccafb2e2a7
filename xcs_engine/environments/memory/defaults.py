"""Settings for a task whose states look alike.

Such states share a rule that can never be accurate, and memory always leaves some, since it starts
empty. A rule that also covers other states then has the lower error, so the GA breeds just the
rules that blur the differences. Here each rule matches one input, and the GA stays off.
"""

from typing import Any

from xcs_engine.environments.memory.layout import MemoryKind
from xcs_engine.limits import GA_OFF

EXPLORATION = 0.5
"""Walks that are partly greedy meet look-alike states about as often as greedy play does."""
REGISTER_BITS = 3
"""More than a map needs, which makes it likelier that two places come to write differently."""

_SPECIFIC_RULES = {"p_hash": 0, "theta_ga": GA_OFF, "p_explore": EXPLORATION}


def gamma_for(least_gamma: float) -> float:
    """A steep discount prefers a gamble on a quick payoff to a way that is shorter on average."""
    return max(least_gamma, 0.85)


def params_for(
    kind: MemoryKind | None, table_size: int, highest_worth: float, least_gamma: float
) -> dict[str, Any]:
    """`least_gamma` is what the task needs without look-alike states."""
    params = _SPECIFIC_RULES | {"population_size": max(800, table_size)}
    if kind in ("register", "plain_register"):
        # XCSMH never explores a write. Each is tried only while its hopeful first guess lasts.
        hopeful = {"initial_prediction": highest_worth, "beta": 0.3, "p_explore": 0.2}
        return params | hopeful | {"gamma": least_gamma}
    # A shared estimate must average over many visits.
    return params | {"gamma": gamma_for(least_gamma), "beta": 0.02}


def problems_for(starts: int, table_size: int) -> int:
    return min(max(30_000, 2000 * starts, round(20 * table_size, -3)), 200_000)
