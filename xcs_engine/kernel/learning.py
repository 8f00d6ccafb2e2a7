"""Learning in a set: its update, then subsumption and the GA.

Each set first sheds the rules that were deleted since it was formed.
"""

from xcs_engine.encoding import Words
from xcs_engine.kernel.ga.breeding import run_ga_if_due
from xcs_engine.kernel.ga.evidence import gather_evidence
from xcs_engine.kernel.ga.subsumption import subsume_within
from xcs_engine.kernel.io.trace import trace_rule, trace_set
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_on_set, has_operator
from xcs_engine.kernel.population.deletion import delete_excess
from xcs_engine.kernel.population.slots import drop_departed, insert, release
from xcs_engine.kernel.state.learner import NO_SLOT, Learner, Slots
from xcs_engine.kernel.state.options import Mutation, Site
from xcs_engine.kernel.update import update_set
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening


@inlined
def learn_in_action_set(xcs: Learner, payoff: float) -> None:
    step, rules = xcs.step, xcs.action_sets[xcs.step.turn][: xcs.step.action_set_size]
    if step.learns:
        if step.number > 1:  # Only the previous set's GA can have come in between.
            rules = rules[: drop_departed(xcs, rules, step.next_id)]
        _learn(xcs, rules, payoff, xcs.situation)


@inlined
def learn_in_previous_action_set(xcs: Learner, payoff: float) -> None:
    step, rules = xcs.step, xcs.action_sets[1 - xcs.step.turn][: xcs.step.previous_size]
    if step.learns:
        rules = rules[: drop_departed(xcs, rules, step.previous_next_id)]
        _learn(xcs, rules, payoff, xcs.previous_situation)


@inlined
def run_ga_in_match_set(xcs: Learner) -> None:
    step, rules = xcs.step, xcs.match_set[: xcs.step.match_set_size]
    if step.explores:
        run_ga_if_due(xcs, rules[: drop_departed(xcs, rules, step.next_id)], xcs.situation)


@compiled
def _learn(xcs: Learner, action_set: Slots, payoff: float, situation: Words) -> None:
    if not len(action_set):
        return
    xcs.call.payoff = payoff
    if xcs.params.mutation == Mutation.INFORMED and xcs.step.explores:
        gather_evidence(xcs, situation, int(xcs.rules[action_set[0]].action), payoff)
    trace_set(xcs, Happening.BEFORE_UPDATE, action_set, payoff)
    update_set(xcs, action_set, payoff, situation)
    trace_set(xcs, Happening.AFTER_UPDATE, action_set, payoff)
    if has_operator(xcs, Hook.AFTER_UPDATE):
        action_set = action_set[: _act_after_update(xcs, action_set, situation)]
        if not len(action_set):
            return
    if xcs.params.action_set_subsumption:
        subsume_within(xcs, action_set)
        action_set = action_set[: drop_departed(xcs, action_set, xcs.counters.next_id)]
    if xcs.step.explores and xcs.params.ga_site == Site.ACTION_SET:
        run_ga_if_due(xcs, action_set, situation)


@compiled
def _act_after_update(xcs: Learner, action_set: Slots, situation: Words) -> int:
    """Call the user's operator, insert the rule that it may make, and return the set's length."""
    call, next_id = xcs.call, xcs.counters.next_id
    call.copied, call.inserts_copy = NO_SLOT, False
    has_ended_well = call_on_set(xcs, Hook.AFTER_UPDATE, action_set, situation)
    if call.copied != NO_SLOT:
        if has_ended_well and call.inserts_copy:
            trace_rule(xcs, Happening.ADDITION, insert(xcs, call.copied))
            delete_excess(xcs)
        else:
            release(xcs, call.copied)
    return drop_departed(xcs, action_set, next_id)
