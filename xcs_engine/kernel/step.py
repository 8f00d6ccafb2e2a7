"""What one step works on: [M], the prediction array, [A], and the previous step's [A].

[M] is listed and the prediction array formed only when something asks for them. A random first
step needs neither, which saves half the work of a single-step problem.
"""

from xcs_engine.kernel.covering import match_and_cover
from xcs_engine.kernel.io.trace import is_tracing, trace_set, trace_value
from xcs_engine.kernel.matching import list_action_set, list_match_set
from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.prediction import fill_prediction_array
from xcs_engine.kernel.state.learner import Learner, copy_into
from xcs_engine.kernel.state.options import Site
from xcs_engine.kernel.update import update_match_set_sizes
from xcs_engine.state.events import Happening


@inlined
def begin_problem(xcs: Learner, explores: bool) -> None:
    step = xcs.step
    step.number = 1
    step.explores = explores
    step.learns = explores or xcs.params.update_on_exploit
    trace_value(xcs, Happening.PROBLEM, 1.0 * explores)


@inlined
def generate_match_set(xcs: Learner) -> None:
    step, params = xcs.step, xcs.params
    step.offered_actions = match_and_cover(xcs, xcs.situation)
    step.next_id = xcs.counters.next_id
    step.has_predictions = False
    sizes_here = step.learns and params.set_size_from == Site.MATCH_SET
    # These need [M] as it is now, before any update changes the population.
    if sizes_here or params.ga_site == Site.MATCH_SET or is_tracing(xcs):
        _generate_prediction_array(xcs)
    if sizes_here:
        update_match_set_sizes(xcs, xcs.match_set[: step.match_set_size])


@inlined
def reveal_match_set(xcs: Learner) -> None:
    """For a step that only an observer needs the prediction array of."""
    if is_tracing(xcs):
        _generate_prediction_array(xcs)


@compiled
def _generate_prediction_array(xcs: Learner) -> None:
    step = xcs.step
    step.match_set_size = list_match_set(xcs)
    rules = xcs.match_set[: step.match_set_size]
    step.highest_prediction = fill_prediction_array(xcs, rules, xcs.situation)
    step.has_predictions = True
    trace_set(xcs, Happening.PREDICTION, rules, step.highest_prediction)


@inlined
def highest_prediction(xcs: Learner) -> float:
    """From here on, `xcs.predictions` holds this step's prediction array."""
    if not xcs.step.has_predictions:
        _generate_prediction_array(xcs)
    highest: float = xcs.step.highest_prediction
    return highest


@inlined
def discounted_payoff(xcs: Learner) -> float:
    """What the previous step's action has turned out to be worth."""
    worth: float = xcs.step.previous_payoff + xcs.params.gamma * highest_prediction(xcs)
    return worth


@inlined
def generate_action_set(xcs: Learner, action: int) -> None:
    step, rules = xcs.step, xcs.action_sets[xcs.step.turn]
    is_needed = step.learns or is_tracing(xcs)
    step.action_set_size = list_action_set(xcs, action, rules) if is_needed else 0
    trace_set(xcs, Happening.ACTION, rules[: step.action_set_size], float(action))


@inlined
def keep_as_previous(xcs: Learner, payoff: float) -> None:
    step = xcs.step
    copy_into(xcs.situation, xcs.previous_situation)
    step.turn = 1 - step.turn
    step.previous_size = step.action_set_size
    step.previous_next_id = step.next_id
    step.previous_payoff = payoff
    step.number += 1
