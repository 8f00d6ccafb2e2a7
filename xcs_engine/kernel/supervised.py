"""Supervised learning from a row whose class is known, after Bernadó-Mansilla and Garrell's UCS.

Every rule of [M] learns whether it was right. Those that were form the correct set [C], which
takes the place of [A]: its rules share fitness and breed.
"""

import math

from xcs_engine.kernel.conditions import guided
from xcs_engine.kernel.covering import draft_new_rule, match_and_cover_class
from xcs_engine.kernel.io.trace import trace_rule, trace_set
from xcs_engine.kernel.io.world import World
from xcs_engine.kernel.matching import list_match_set
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.population.deletion import delete_excess
from xcs_engine.kernel.population.slots import insert
from xcs_engine.kernel.population.votes import refresh_vote
from xcs_engine.kernel.prediction import prediction_of, update_prediction
from xcs_engine.kernel.state.learner import MIN_FITNESS, Learner
from xcs_engine.kernel.state.random import uniform
from xcs_engine.kernel.step import generate_action_set, reveal_match_set
from xcs_engine.state.events import Happening


@inlined
def generate_correct_set(xcs: Learner, world: World, answer: int) -> None:
    if xcs.params.p_contrast and uniform(xcs.rng) < xcs.params.p_contrast:
        _add_contrast_rule(xcs, world, answer)
    match_and_cover_class(xcs, xcs.situation, answer)
    reveal_match_set(xcs)
    generate_action_set(xcs, answer)


@compiled
def _add_contrast_rule(xcs: Learner, world: World, answer: int) -> None:
    slot = draft_new_rule(xcs, answer)
    guided.contrast(xcs, slot, xcs.situation, world.examples)
    trace_rule(xcs, Happening.CONTRAST, insert(xcs, slot))
    delete_excess(xcs)


@compiled
def score_match_set(xcs: Learner, world: World, answer: int) -> None:
    """Update each rule's experience, prediction and error. A wrong one also loses fitness."""
    match_set = xcs.match_set[: list_match_set(xcs)]
    trace_set(xcs, Happening.BEFORE_SCORING, match_set, float(answer))
    full, kept, clock = xcs.task.payoff_range, 1 - xcs.params.beta, xcs.counters.clock
    first_seen, lost = xcs.extras.shape[1] - 1, 0.0
    for slot in match_set:
        rule = xcs.rules[slot]
        if not rule.experience:
            xcs.extras[slot, first_seen] = clock
        rule.experience += 1
        is_right = rule.action == answer
        update_prediction(xcs, slot, full * is_right, 1 / rule.experience)
        # Rows come round again, and one that was seen before is no new evidence.
        passes = (clock - xcs.extras[slot, first_seen]) / world.pass_lengths[rule.action]
        rows = max(rule.experience / max(passes, 1.0), 1.0)
        precision = min(max(prediction_of(xcs, slot, False) / full, 0.0), 1.0)
        rule.error = full * (1 - _lower_bound(precision, rows, xcs.params.caution))
        if not is_right:
            fitness = max(rule.fitness * kept, MIN_FITNESS)
            lost += rule.fitness - fitness
            rule.fitness = fitness
            refresh_vote(xcs, slot)
    xcs.counters.fitness_sum -= lost
    trace_set(xcs, Happening.AFTER_SCORING, match_set, float(answer))


@inlined
def _lower_bound(precision: float, rows: float, z: float) -> float:
    """Of the score interval. It keeps a rule that is right on three rows from looking perfect."""
    spread = z * math.sqrt(rows * precision * (1 - precision) + z * z / 4)
    return min((rows * precision + z * z / 2 - spread) / (rows + z * z), 1.0)
