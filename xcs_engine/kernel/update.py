"""Reinforcement: move the estimates of an action set's rules toward a payoff."""

import math

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_on_set
from xcs_engine.kernel.population.slots import count_copies_in
from xcs_engine.kernel.population.votes import refresh_vote
from xcs_engine.kernel.prediction import (
    attend_to,
    prediction_of,
    toward,
    update_lines,
    update_prediction,
)
from xcs_engine.kernel.prediction.linear import for_lines
from xcs_engine.kernel.state.learner import MIN_FITNESS, Learner, Slots
from xcs_engine.kernel.state.options import Accuracy, Site, UpdateOrder
from xcs_engine.spec.plugins.hooks import Hook

_USUAL_NU = 5


@compiled
def update_set(xcs: Learner, action_set: Slots, payoff: float, situation: Words) -> None:
    errors = xcs.scores[: len(action_set)]
    if xcs.params.supervised:
        least_error = _update_set_sizes(xcs, action_set, errors)
    elif attend_to(xcs, situation):
        least_error = _update_lines(xcs, action_set, payoff, errors)
    else:
        least_error = _update_estimates(xcs, action_set, payoff, False, errors)
    are_accuracies = call_on_set(xcs, Hook.ACCURACY, action_set, situation)
    total = _weigh_accuracies(xcs, action_set, errors, least_error, are_accuracies)
    _update_fitness(xcs, action_set, errors, total)


@inlined
def _rate(beta: float, mam: bool, experience: int) -> float:
    return max(beta, mam / experience)


@for_lines
def _update_lines(
    xcs: Learner, action_set: Slots, payoff: float, errors: NDArray[np.float64]
) -> float:
    """A function of its own, so that the loop for constants is compiled without any of this."""
    update_lines(xcs, action_set, payoff, errors)
    return _update_estimates(xcs, action_set, payoff, True, errors)


@inlined
def _update_estimates(
    xcs: Learner, action_set: Slots, payoff: float, is_linear: bool, errors: NDArray[np.float64]
) -> float:
    """Update experience, error, prediction and set size. Returns the least of the new errors.

    Lines have been refitted already, and `errors` then comes with their misses.
    """
    params = xcs.params
    beta, mam, gradient = params.beta, params.mam, params.gradient
    error_first = params.update_order == UpdateOrder.ERROR_FIRST
    sizes_here = params.set_size_from == Site.ACTION_SET
    size = count_copies_in(xcs, action_set)
    fitness_sum = 0.0
    if gradient:
        for slot in action_set:
            fitness_sum += xcs.rules[slot].fitness

    least_error = np.inf
    for member, slot in enumerate(action_set):
        rule = xcs.rules[slot]
        rule.experience += 1
        rate = _rate(beta, mam, rule.experience)
        step = rate * rule.fitness / fitness_sum if gradient else rate
        miss = errors[np.uintp(member)] if is_linear else payoff - prediction_of(xcs, slot, False)
        update_prediction(xcs, slot, payoff, step)
        miss = abs(miss if error_first else payoff - prediction_of(xcs, slot, is_linear))
        error = toward(rule.error, miss, rate)
        rule.error = errors[np.uintp(member)] = error
        least_error = min(least_error, error)
        if sizes_here:
            rule.set_size += rate * (size - rule.set_size)
    return least_error


@inlined
def _update_set_sizes(xcs: Learner, correct_set: Slots, errors: NDArray[np.float64]) -> float:
    """The same for rules whose other estimates `score_match_set` has already updated."""
    size, least_error = count_copies_in(xcs, correct_set), np.inf
    for member, slot in enumerate(correct_set):
        rule = xcs.rules[slot]
        rate = _rate(xcs.params.beta, xcs.params.mam, rule.experience)
        rule.set_size += rate * (size - rule.set_size)
        errors[np.uintp(member)] = rule.error
        least_error = min(least_error, rule.error)
    return least_error


@inlined
def _weigh_accuracies(
    xcs: Learner,
    action_set: Slots,
    scores: NDArray[np.float64],
    least_error: float,
    are_accuracies: bool,
) -> float:
    """Turn each error, or a user's accuracy, into accuracy × numerosity. Returns the sum."""
    bonus, total = xcs.params.generality_bonus, 0.0
    for member in range(len(action_set)):
        slot = action_set[member]
        accuracy = scores[member] if are_accuracies else _accuracy(xcs, scores[member], least_error)
        if bonus and xcs.rules[slot].error < xcs.params.epsilon_0:
            accuracy = math.exp(bonus * xcs.breadths[slot] / xcs.task.full_breadth)
        scores[member] = weight = accuracy * xcs.rules[slot].numerosity
        total += weight
    return total


@inlined
def _accuracy(xcs: Learner, error: float, least_error: float) -> float:
    """It is taken relative to the set's best, or a steep function could make it 0 for all."""
    params = xcs.params
    threshold, alpha, whole_nu = params.epsilon_0, params.alpha, params.whole_nu
    reference, judged = max(least_error, threshold), max(error, threshold)
    if params.accuracy == Accuracy.EXPONENTIAL:
        accuracy = math.exp(params.log_alpha * (judged - reference) / threshold)
    elif whole_nu == _USUAL_NU:  # As a constant, it compiles to three multiplications.
        accuracy = alpha * _whole_power(reference / judged, _USUAL_NU)
    elif whole_nu:
        accuracy = alpha * _whole_power(reference / judged, whole_nu)
    else:
        accuracy = alpha * (reference / judged) ** params.nu
    return 1.0 if error < threshold else accuracy


@inlined
def _whole_power(base: float, exponent: int) -> float:
    power = base if exponent & 1 else 1.0
    while exponent > 1:
        exponent >>= 1
        base *= base
        power *= base if exponent & 1 else 1.0
    return power


@inlined
def _update_fitness(
    xcs: Learner, action_set: Slots, accuracies: NDArray[np.float64], total: float
) -> None:
    beta, scale, gained = xcs.params.beta, 1 / total, 0.0
    for member in range(len(action_set)):
        slot = action_set[member]
        rule = xcs.rules[slot]
        fitness = max(
            rule.fitness + beta * (accuracies[member] * scale - rule.fitness), MIN_FITNESS
        )
        gained += fitness - rule.fitness
        rule.fitness = fitness
        refresh_vote(xcs, slot)
    xcs.counters.fitness_sum += gained


@compiled
def update_match_set_sizes(xcs: Learner, match_set: Slots) -> None:
    """Wilson's 1995 system balances match sets, where later ones balance action sets."""
    size = count_copies_in(xcs, match_set)
    for slot in match_set:
        rule = xcs.rules[slot]
        rate = _rate(xcs.params.beta, xcs.params.mam, rule.experience + 1)
        rule.set_size += rate * (size - rule.set_size)
        refresh_vote(xcs, slot)
