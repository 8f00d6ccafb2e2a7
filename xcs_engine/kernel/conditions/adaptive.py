"""Self-adaptive mutation of intervals: each rule carries its own chance and step.

An offspring varies both before it uses them, so those that make fit rules spread with the rules.
"""

import math

from xcs_engine.encoding import GRID_STEPS
from xcs_engine.kernel.conditions.interval import LOWER, UPPER, set_bounds
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.on_demand import on_demand
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.options import Mutation
from xcs_engine.kernel.state.random import Generator, uniform

LEAST_STEP = 0.0005
_LOG_MOST_FACTOR = math.log(5)


@on_demand(lambda xcs: xcs.params.mutation == Mutation.SELF_ADAPTIVE)
def mutate(xcs: Learner, slot: int) -> None:
    """Only one bound of an interval moves, so the other can stay on an edge that it has found."""
    own, at = xcs.extras[slot], xcs.task.adapted_column
    chance = own[at] = _vary(xcs.rng, own[at], xcs.params.mu)
    step = own[at + 1] = _vary(xcs.rng, own[at + 1], LEAST_STEP)
    for position in range(xcs.task.input_length):
        draw = uniform(xcs.rng)
        if draw < chance:
            bounds = xcs.conditions[slot, position]
            moved = LOWER if draw < chance / 2 else UPPER
            shift = step * GRID_STEPS * (2 * uniform(xcs.rng) - 1)
            set_bounds(xcs, slot, position, bounds[moved] + shift, float(bounds[1 - moved]))


@inlined
def _vary(rng: Generator, value: float, least: float) -> float:
    return min(max(value * math.exp(_LOG_MOST_FACTOR * (2 * uniform(rng) - 1)), least), 1.0)
