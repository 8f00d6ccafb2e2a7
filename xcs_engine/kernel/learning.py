"""Learning in a set: its update, then subsumption and the GA.

Each set first sheds the rules that were deleted since it was formed.
"""

from xcs_engine.encoding import Words
from xcs_engine.kernel.ga.breeding import run_ga_if_due
from xcs_engine.kernel.ga.subsumption import subsume_within
from xcs_engine.kernel.io.trace import trace_set
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.population.slots import drop_departed
from xcs_engine.kernel.state.learner import Learner, Slots
from xcs_engine.kernel.state.options import Site
from xcs_engine.kernel.update import update_set
from xcs_engine.state.events import Happening


@inlined
def learn_in_action_set(xcs: Learner, payoff: float) -> None:
    step, rules = xcs.step, xcs.action_set[: xcs.step.action_set_size]
    if step.learns:
        if step.number > 1:  # Only the previous set's GA can have come in between.
            rules = rules[: drop_departed(xcs, rules, step.next_id)]
        _learn(xcs, rules, payoff, xcs.situation)


@inlined
def learn_in_previous_action_set(xcs: Learner, payoff: float) -> None:
    step, rules = xcs.step, xcs.previous_action_set[: xcs.step.previous_size]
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
    trace_set(xcs, Happening.BEFORE_UPDATE, action_set, payoff)
    update_set(xcs, action_set, payoff, situation)
    trace_set(xcs, Happening.AFTER_UPDATE, action_set, payoff)
    if xcs.params.action_set_subsumption:
        subsume_within(xcs, action_set)
        action_set = action_set[: drop_departed(xcs, action_set, xcs.counters.next_id)]
    if xcs.step.explores and xcs.params.ga_site == Site.ACTION_SET:
        run_ga_if_due(xcs, action_set, situation)
