"""What dynamic programming tells of a deck: true payoffs, the optimum, and a fit discount."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from xcs_engine.environments.deck import Deck
from xcs_engine.environments.evaluation import play
from xcs_engine.environments.multi_step.defaults import gamma_for, step_limit_for
from xcs_engine.limits import MAX_STEPS

Floats = NDArray[np.float64]

_FARSIGHTED_GAMMA = 0.99
_TOLERANCE = 1e-9
# Moves times steps. An optimum that takes more to settle is left unknown.
_MOST_WORK = 3 * 10**8


@dataclass(frozen=True)
class Solution:
    step_limit: int
    optimum: float | None
    """The mean over the starts of the most that can be gained within the step limit."""
    longest_route: int
    """The most steps that the best play takes from a start to an end."""
    gamma: float
    payoff_range: float
    least_gap: float
    """The least by which a best action is worth more than a worse one."""


def solve(deck: Deck, max_steps: int | None) -> Solution:
    farsighted = worth_of(deck, _FARSIGHTED_GAMMA)
    assert farsighted is not None
    route = play(replace(deck, max_steps=MAX_STEPS), farsighted.argmax(axis=1)).longest_ended
    step_limit = max_steps or step_limit_for(route)
    deck = replace(deck, max_steps=step_limit)

    # The lower the discount, the more the actions differ. But it must not spoil the best play.
    wanted = play(deck, farsighted.argmax(axis=1)).payoff
    gamma = gamma_for(route)
    while gamma < _FARSIGHTED_GAMMA:
        worth = worth_of(deck, gamma)
        assert worth is not None
        if play(deck, worth.argmax(axis=1)).payoff >= wanted - _TOLERANCE * abs(wanted):
            break
        gamma = round((1 + gamma) / 2, 4)
    else:
        gamma, worth = _FARSIGHTED_GAMMA, farsighted

    spread = float(np.ptp(np.append(worth, 0))) or 1.0
    gaps = worth.max(axis=1, keepdims=True) - worth
    least_gap = float(gaps[gaps > 1e3 * _TOLERANCE * spread].min(initial=spread))
    return Solution(step_limit, _optimum(deck), route, gamma, spread, least_gap)


def worth_of(deck: Deck, gamma: float) -> Floats | None:
    """[row, action]: the discounted payoff of the best play after it. None if that is endless."""
    worth, has_settled = _iterate(deck, gamma, max(_MOST_WORK // deck.payoffs.size, 3000))
    return worth if has_settled else None


def _optimum(deck: Deck) -> float | None:
    steps = min(deck.max_steps, _MOST_WORK // deck.payoffs.size)
    worth, has_settled = _iterate(deck, 1, steps)
    is_exact = has_settled or steps == deck.max_steps
    return float(worth.max(axis=1)[deck.starts].mean()) if is_exact else None


def _iterate(deck: Deck, gamma: float, steps: int) -> tuple[Floats, bool]:
    """Look so many steps ahead, and say whether more would change nothing."""
    assert deck.successors is not None
    payoffs, successors = deck.payoffs.T.copy(), deck.successors.T.astype(np.intp, order="C")
    tolerance = _TOLERANCE * np.abs(payoffs).max()
    # `ENDED` is -1, and so finds the 0 after the last row.
    values = np.zeros(len(deck.inputs) + 1)
    for _ in range(min(steps, MAX_STEPS)):
        worth = payoffs + (gamma * values).take(successors)
        best = worth.max(axis=0)
        if has_settled := bool(np.abs(best - values[:-1]).max() <= tolerance):
            break
        values[:-1] = best
    return worth.T.copy(), has_settled
