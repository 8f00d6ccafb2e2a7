"""Covering: make rules for an input that the population does not yet handle."""

from xcs_engine.encoding import Words
from xcs_engine.kernel.conditions import cover, guided
from xcs_engine.kernel.io.trace import is_tracing, trace_rule, trace_set
from xcs_engine.kernel.matching import is_offered, list_match_set, list_offered_actions, match
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_on_pair, fail, has_operator
from xcs_engine.kernel.population.deletion import delete_excess
from xcs_engine.kernel.population.slots import draft, insert
from xcs_engine.kernel.prediction import mean_prediction, prediction_of, start_prediction
from xcs_engine.kernel.state.learner import Learner, copy_into
from xcs_engine.kernel.state.options import Covering, CoveringRule
from xcs_engine.kernel.state.random import below
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening

_MOST_ROUNDS = 10_000


@compiled
def match_and_cover(xcs: Learner, situation: Words) -> int:
    """Form [M], and return how many actions it offers. They are in `xcs.offered_actions`."""
    _match_in_view(xcs, situation)
    offered = list_offered_actions(xcs)

    trigger = xcs.params.covering
    needed = xcs.task.actions if trigger == Covering.MISSING_ACTIONS else 1
    wanting = offered < needed or (trigger == Covering.LOW_PREDICTION and _predicts_little(xcs))
    rounds = 0
    while wanting:
        rounds += 1
        _cover(xcs, situation, offered)
        _make_room_and_match(xcs, situation, rounds)
        offered = list_offered_actions(xcs)
        wanting = offered < needed
    return offered


@inlined
def match_and_cover_class(xcs: Learner, situation: Words, answer: int) -> None:
    """Supervised learning needs a rule in [M] only for the right class."""
    _match_in_view(xcs, situation)
    rounds = 0
    while not is_offered(xcs, answer):
        rounds += 1
        _add_covering_rule(xcs, situation, answer)
        _make_room_and_match(xcs, situation, rounds)


@inlined
def _match_in_view(xcs: Learner, situation: Words) -> None:
    match(xcs, situation)
    if is_tracing(xcs):
        trace_set(xcs, Happening.MATCH, xcs.match_set[: list_match_set(xcs)], 0.0)


@inlined
def _make_room_and_match(xcs: Learner, situation: Words, rounds: int) -> None:
    """Deletion may take a rule out of [M] again. With the built-in votes, that soon ends."""
    if rounds == _MOST_ROUNDS and has_operator(xcs, Hook.DELETION_VOTE):
        fail(xcs, Hook.DELETION_VOTE.value)
    delete_excess(xcs)
    match(xcs, situation)


@compiled
def _predicts_little(xcs: Learner) -> bool:
    total = 0.0
    for slot in xcs.match_set[: list_match_set(xcs)]:
        total += prediction_of(xcs, slot, False) * xcs.rules[slot].numerosity
    return bool(total <= xcs.params.phi * mean_prediction(xcs))


@inlined
def _cover(xcs: Learner, situation: Words, offered: int) -> None:
    if xcs.params.covering != Covering.MISSING_ACTIONS:
        _add_covering_rule(xcs, situation, below(xcs.rng, xcs.task.actions))
        return
    # `matched` goes stale as rules are added, so the list of offered actions is read instead.
    passed = 0
    for action in range(xcs.task.actions):
        if passed < offered and xcs.offered_actions[passed] == action:
            passed += 1
        else:
            _add_covering_rule(xcs, situation, action)


@compiled
def draft_new_rule(xcs: Learner, action: int) -> int:
    """It has a covered rule's estimates, but no condition yet."""
    slot = draft(xcs)
    start_prediction(xcs, slot)
    copy_into(xcs.starting_extras, xcs.extras[slot])
    rule = xcs.rules[slot]
    rule.action = action
    rule.error = xcs.params.initial_error
    rule.fitness = xcs.params.initial_fitness
    rule.set_size = 1.0
    return slot


@compiled
def _add_covering_rule(xcs: Learner, situation: Words, action: int) -> None:
    slot = draft_new_rule(xcs, action)
    if not call_on_pair(xcs, Hook.COVERING_RULE, slot, action, situation):
        if xcs.params.covering_rule == CoveringRule.GUIDED:
            guided.cover(xcs, slot, situation)
        else:
            cover(xcs, slot, situation)
        xcs.rules[slot].action = action
    xcs.counters.coverings += 1
    trace_rule(xcs, Happening.COVERING, insert(xcs, slot))
