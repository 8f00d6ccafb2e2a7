"""Deletion votes, and a three-level tree of sums to draw from them.

A vote depends on the population's mean fitness, which changes at every step. So the tree holds
upper bounds, worked out for a slightly higher mean, and `deletion.py` accepts a draw with the
chance vote / bound. The bounds are whole numbers, so their sums never drift.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.random import below

# With N at most a million, this keeps the sum of all votes within 63 bits.
MAX_PENALTY = 1e6


@inlined
def vote(params: Any, rule: Any, mean_fitness: float) -> float:
    # Comparing F with mean × num spares dividing F by num.
    fair_fitness = mean_fitness * rule.numerosity
    is_unfit = (rule.experience > params.judged_after) & (
        rule.fitness < params.delta * fair_fitness
    )
    penalty = min(fair_fitness / rule.fitness, MAX_PENALTY)
    weight: float = rule.set_size * rule.numerosity * (penalty if is_unfit else 1.0)
    return weight


@inlined
def refresh_vote(xcs: Learner, slot: int) -> None:
    """Call after any change to a rule. A free slot gets no vote."""
    rule = xcs.rules[slot]
    bound = int(np.ceil(vote(xcs.params, rule, xcs.counters.mean_fitness_bound)))
    change = bound - xcs.vote_bounds[slot]
    twig = np.uint32(slot >> xcs.task.vote_shift)
    xcs.vote_bounds[slot] = bound
    xcs.twig_votes[twig] += change
    xcs.branch_votes[np.uint32(twig >> xcs.task.vote_shift)] += change


@inlined
def _descend(sums: NDArray[np.int64], node: int, target: int) -> tuple[int, int]:
    while target >= sums[np.uintp(node)]:
        target -= sums[np.uintp(node)]
        node += 1
    return node, target


@compiled
def draw_by_bound(xcs: Learner) -> int:
    total = 0
    for votes in xcs.branch_votes:
        total += votes
    branch, target = _descend(xcs.branch_votes, 0, below(xcs.rng, total))
    twig, target = _descend(xcs.twig_votes, branch << xcs.task.vote_shift, target)
    return _descend(xcs.vote_bounds, twig << xcs.task.vote_shift, target)[0]
