"""Inputs with the true payoff of each action, against which rules can be judged."""

from dataclasses import dataclass

import numpy as np

from xcs_engine.analysis.conditions import Floats
from xcs_engine.deck import ENDED, Deck
from xcs_engine.encoding import Words, row_bytes
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.environments.woods import FOOD_PAYOFF, Woods
from xcs_engine.errors import refusal
from xcs_engine.spec import RunSpec

MAX_CASES = 8192
_MIN_CASES = 1024
_MAX_WORDS = 2**19


@dataclass(frozen=True)
class Cases:
    inputs: Words
    payoffs: Floats
    """[case, action], without noise. In the woods, discounted along the shortest way to food."""
    is_complete: bool
    """Every input of the task is here, not just a sample."""


def cases_of(spec: RunSpec, data: bytes | None) -> Cases:
    """Refuses a task whose payoffs can only be found by playing it."""
    environment = spec.environment
    if isinstance(environment, Woods):
        deck, grid = environment.exam(data), environment.grid
        later = FOOD_PAYOFF * spec.params.gamma ** grid.distances[grid.successors]
        return _distinct(deck, np.where(grid.successors == ENDED, FOOD_PAYOFF, later), True)
    if isinstance(environment, BooleanEnvironment) and 2**environment.length <= MAX_CASES:
        deck = environment.deck_of(np.arange(2**environment.length, dtype=np.uint32)[:, None])
        return _distinct(deck, deck.payoffs, True)
    deck = sample(spec, data, seed=0)
    return _distinct(deck, deck.payoffs, False)


def stakes(spec: RunSpec, data: bytes | None) -> tuple[float, float] | None:
    """What a right and a wrong answer pay, if that is the same for every input of a sample."""
    deck = sample(spec, data, seed=0, most=_MIN_CASES)
    assert deck.answers is not None
    is_right = np.arange(deck.payoffs.shape[1]) == deck.answers[:, None]
    right, wrong = np.unique(deck.payoffs[is_right]), np.unique(deck.payoffs[~is_right])
    return (right.item(), wrong.item()) if len(right) == len(wrong) == 1 else None


def sample(spec: RunSpec, data: bytes | None, seed: int, most: int = MAX_CASES) -> Deck:
    """Single-step explore problems without noise. Held-out rows are never among them."""
    environment, info = spec.environment, spec.environment.info()
    if info.measure != "accuracy":
        raise refusal("environment", "Its true payoffs are not known", environment.kind)
    count = max(_MIN_CASES, min(most, _MAX_WORDS // info.input_words))
    if "noise_sd" in type(environment).model_fields:
        environment = environment.model_copy(update={"noise_sd": 0.0})
    deck = environment.dealer(data)(np.random.default_rng(seed), 2 * count)
    rows = deck.starts[::2]
    return Deck(
        inputs=deck.inputs[rows],
        payoffs=deck.payoffs[rows],
        starts=np.arange(count, dtype=np.int32),
        answers=None if deck.answers is None else deck.answers[rows],
        default_action=deck.default_action,
    )


def _distinct(deck: Deck, payoffs: Floats, is_complete: bool) -> Cases:
    keys = row_bytes(np.column_stack([deck.inputs, payoffs]))
    first = np.sort(np.unique(keys, return_index=True)[1])
    return Cases(deck.inputs[first], payoffs[first], is_complete)
