"""Inputs with the true payoff of each action, against which rules can be judged."""

from dataclasses import dataclass

import numpy as np

from xcs_engine.analysis.conditions import Floats
from xcs_engine.encoding import Words, first_alike
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.memory.walks import greedy_walks
from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_CASES
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.population import Population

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
    everything = spec.environment.true_payoffs(spec.params.gamma, MAX_CASES)
    deck = everything or sample(spec, data, seed=0)
    first = np.unique(first_alike(np.column_stack([deck.inputs, deck.payoffs])))
    return Cases(deck.inputs[first], deck.payoffs[first], is_complete=everything is not None)


def walked_cases(spec: RunSpec, population: Population) -> Cases:
    """The inputs that greedy play meets, with the payoffs that the population itself predicts.

    With memory there are no true ones, since what an input is worth depends on the play.
    """
    from xcs_engine import Run  # slow to import

    deck = spec.environment.exam(None)
    assert deck is not None
    walks = greedy_walks(deck, Run.from_population(spec, population).predict_packed)
    inputs, payoffs = deck.inputs[walks.rows], walks.predictions
    # Rules that are each within ε₀ could swap two close actions. NaN leaves those theirs.
    is_close = payoffs >= np.fmax.reduce(payoffs, axis=1)[:, None] - 2 * spec.params.epsilon_0
    payoffs = np.where(is_close & (is_close.sum(axis=1) > 1)[:, None], np.nan, payoffs)
    first = np.unique(first_alike(inputs))
    return Cases(inputs[first], payoffs[first], is_complete=True)


def stakes(spec: RunSpec, data: bytes | None) -> tuple[float, float] | None:
    """What a right and a wrong answer pay, if that is the same for every input of a sample."""
    deck = sample(spec, data, seed=0, most=_MIN_CASES)
    if deck.answers is None:
        return None
    is_right = np.arange(deck.payoffs.shape[1]) == deck.answers[:, None]
    right, wrong = np.unique(deck.payoffs[is_right]), np.unique(deck.payoffs[~is_right])
    return (right.item(), wrong.item()) if len(right) == len(wrong) == 1 else None


def sample(spec: RunSpec, data: bytes | None, seed: int, most: int = MAX_CASES) -> Deck:
    """Single-step explore problems without noise. Held-out rows are never among them."""
    environment, info = spec.environment.without_noise(), spec.environment.info()
    if not info.single_step:
        raise refusal("environment", "Its true payoffs are not known", environment.kind)
    count = max(_MIN_CASES, min(most, _MAX_WORDS // info.input_words))
    deck = environment.dealer(data)(np.random.default_rng(seed), 2 * count)
    rows = deck.starts[::2]
    return Deck(
        inputs=deck.inputs[rows],
        payoffs=deck.payoffs[rows],
        starts=np.arange(count, dtype=np.int32),
        answers=None if deck.answers is None else deck.answers[rows],
        default_action=deck.default_action,
    )
