"""How many views a task needs, foretold from the values that learning settles on.

States that give the same input share their estimates, and each counts as often as it is visited.
Those estimates can be computed without a run, and the greedy play that they lead to can be scored.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import row_bytes
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.evaluation import play
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.memory.decks import with_views
from xcs_engine.environments.memory.defaults import EXPLORATION
from xcs_engine.environments.memory.layout import Layout

Floats = NDArray[np.float64]

MOST_VIEWS = 8
# Shares of the optimum: a loss that is good enough, and the least gain that is worth more views.
_NEGLIGIBLE = 0.005
_WORTHWHILE = 0.03
# States with their memories, times actions. More are slow to weigh here, and slower to learn.
_MOST_MOVES = 200_000
# Past this many, a run takes tens of seconds. A small loss is not worth that, beyond one view.
_QUICK_MOVES = 20_000
_TOLERABLE = 0.08
# Moves times steps, for each of the sums below.
_MOST_WORK = 10**7
_ROUNDS = 3


@dataclass(frozen=True)
class Need:
    views: int
    performance: float
    """What the greedy play is foretold to reach with them."""


def need_of(deck: Deck, info: EnvironmentInfo, gamma: float) -> Need:
    """The fewest views that come near the optimum, or else near the best that any number does."""
    sign = 1 if info.measure == "steps" else -1
    best = Need(0, _foretell(deck, info, gamma))
    scale = abs(info.optimum or info.payoff_range)
    for depth in range(1, MOST_VIEWS + 1):
        loss = np.inf if info.optimum is None else sign * (best.performance - info.optimum) / scale
        if loss <= (_WORTHWHILE if best.views else _NEGLIGIBLE):
            break
        most = _QUICK_MOVES if depth > 1 and loss <= _TOLERABLE else _MOST_MOVES
        remembering = with_views(deck, Layout(info, depth, 0), most // info.actions)
        if remembering is None:
            break
        performance = _foretell(remembering.deck, info, gamma)
        if sign * (best.performance - performance) / scale > min(_WORTHWHILE, loss / 2):
            best = Need(depth, performance)
    return best


def _foretell(deck: Deck, info: EnvironmentInfo, gamma: float) -> float:
    """The play decides the visits, and they the play. If that does not settle, the worse counts."""
    inputs = np.unique(row_bytes(deck.inputs), return_inverse=True)[1]
    chances = np.full(deck.payoffs.shape, 1 / info.actions)
    scores = []
    for _ in range(_ROUNDS):
        actions = _shared_worth(deck, inputs, _visits(deck, chances), gamma).argmax(axis=1)[inputs]
        scores.append(_score(deck, info, actions))
        chances = np.full(deck.payoffs.shape, EXPLORATION / info.actions)
        chances[np.arange(len(actions)), actions] += 1 - EXPLORATION
    return max(scores[1:]) if info.measure == "steps" else min(scores[1:])


def _score(deck: Deck, info: EnvironmentInfo, actions: NDArray[np.intp]) -> float:
    """A walk that is too long to follow counts as one that times out."""
    followed = min(deck.max_steps, _MOST_WORK // len(deck.starts))
    played = play(replace(deck, max_steps=followed), actions)
    if info.measure != "steps":
        return played.payoff
    return played.steps + (deck.max_steps - followed) * played.timed_out / len(deck.starts)


def _visits(deck: Deck, chances: Floats) -> Floats:
    """How often each row is met, if each action is taken with its chance."""
    assert deck.successors is not None
    rows, leads_to = len(chances), deck.successors.ravel() + 1  # `ENDED` is -1.
    present: NDArray[Any] = np.bincount(deck.starts, minlength=rows)
    visits = np.full(rows, 1e-9)
    for _ in range(min(deck.max_steps, _MOST_WORK // chances.size)):
        visits += present
        present = np.bincount(leads_to, (present[:, None] * chances).ravel(), rows + 1)[1:]
    return visits


def _shared_worth(deck: Deck, inputs: NDArray[np.intp], visits: Floats, gamma: float) -> Floats:
    """[input, action]: Q-learning's fixed point."""
    count, actions = inputs.max() + 1, deck.payoffs.shape[1]
    shares = (visits / np.bincount(inputs, visits)[inputs])[:, None]
    entries = (inputs[:, None] * actions + np.arange(actions)).ravel()
    # `ENDED` finds the value of 0 after the last input's.
    following, values = np.append(inputs, count)[deck.successors], np.zeros(count + 1)
    for _ in range(_MOST_WORK // deck.payoffs.size):
        targets = shares * (deck.payoffs + gamma * values[following])
        worth = np.bincount(entries, targets.ravel()).reshape(count, actions)
        before, values = values, np.append(worth.max(axis=1), 0)
        if np.allclose(before, values, rtol=1e-4, atol=0):
            break
    return np.asarray(worth, np.float64)
