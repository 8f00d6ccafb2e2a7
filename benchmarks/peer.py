"""Drives `xcsf`, the fastest XCS on PyPI, as a classic XCS on the same problems as ours.

Only its own calls are timed: inputs and payoffs are made beforehand or looked up in lists. It has
no setting for the ternary mutation rate, which each rule adapts, and always crosses uniformly.
"""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import xcsf

from xcs_engine import RunSpec
from xcs_engine.encoding import unpack_bits
from xcs_engine.environments.deck import ENDED, Deck


@dataclass(frozen=True)
class Timing:
    seconds: float
    performance: float
    """Over the last 1,000 test problems."""


def configure(spec: RunSpec, **changes: Any) -> Any:
    params, info = spec.params, spec.environment.info()
    settings = {
        "x_dim": info.input_length,
        "y_dim": 1,
        "n_actions": info.actions,
        "omp_num_threads": 1,
        "random_state": spec.seed,
        "pop_init": False,
        "pop_size": params.population_size,
        "e0": params.epsilon_0,
        "set_subsumption": params.action_set_subsumption,
        "init_fitness": params.initial_fitness,
        "init_error": params.initial_error,
        "m_probation": 2**31 - 1,  # or it would delete rules that have not matched yet
        "ea": {
            "select_type": params.selection,
            "theta_ea": params.theta_ga,
            "lambda": 2,
            "p_crossover": params.chi,
            "err_reduc": params.offspring_error_factor,
            "fit_reduc": params.offspring_fitness_factor,
            "subsumption": params.ga_subsumption != "off",
        },
        "condition": {"type": "ternary", "args": {"bits": 1, "p_dontcare": params.p_hash}},
        "action": {"type": "integer"},
        "prediction": {"type": "constant"},
    }
    shared = ("beta", "alpha", "nu", "gamma", "delta", "theta_del", "theta_sub", "p_explore")
    return xcsf.XCS(**settings | {name: getattr(params, name) for name in shared} | changes)


def time_xcsf(spec: RunSpec) -> Timing:
    rng = np.random.default_rng(spec.seed)
    deck = spec.environment.dealer(None)(rng, 2 * spec.problems)
    inputs = unpack_bits(deck.inputs, spec.environment.info().input_length).astype(np.float64)
    if deck.successors is None:
        return time_single_step(configure(spec), deck, inputs, rng)
    return _time_multi_step(configure(spec, teletransportation=deck.max_steps), deck, inputs)


def time_single_step(peer: Any, deck: Deck, inputs: Any, rng: np.random.Generator) -> Timing:
    """Random actions can be drawn in advance, which makes each explore problem one call."""
    explored, tested = deck.starts[::2], deck.starts[1::2]
    actions = rng.integers(deck.payoffs.shape[1], size=len(explored))
    payoffs = deck.payoffs[explored, actions].tolist()
    pairs = list(
        zip(inputs[explored], actions.tolist(), payoffs, inputs[tested, None], strict=True)
    )
    fit, predict, predictions = peer.fit, peer.predict, []

    started = time.process_time()
    for situation, action, payoff, test in pairs:
        fit(situation, action, payoff)
        predictions.append(predict(test))
    seconds = time.process_time() - started

    assert deck.answers is not None
    right = np.concatenate(predictions).argmax(axis=1) == deck.answers[tested]
    return Timing(seconds, float(right[-1000:].mean()))


def _time_multi_step(peer: Any, deck: Deck, inputs: Any) -> Timing:
    assert deck.successors is not None
    situations, payoffs, successors = list(inputs), deck.payoffs.tolist(), deck.successors.tolist()
    starts, lengths = deck.starts.tolist(), []

    started = time.process_time()
    for problem, cell in enumerate(starts):
        peer.init_trial()
        steps = 0
        while cell != ENDED and steps < deck.max_steps:
            peer.init_step()
            action = peer.decision(situations[cell], problem % 2 == 0)
            payoff, cell = payoffs[cell][action], successors[cell][action]
            peer.update(payoff, cell == ENDED)
            peer.end_step()
            steps += 1
        peer.end_trial()
        lengths.append(steps)
    return Timing(time.process_time() - started, float(np.mean(lengths[1::2][-1000:])))
