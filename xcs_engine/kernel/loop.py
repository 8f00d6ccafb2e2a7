"""The learning loop, in the order of Butz and Wilson's algorithmic description."""

from xcs_engine.deck import ENDED, TIMED_OUT
from xcs_engine.encoding import Words
from xcs_engine.events import Happening
from xcs_engine.kernel.covering import match_and_cover
from xcs_engine.kernel.ga.breeding import run_ga_if_due
from xcs_engine.kernel.ga.subsumption import subsume_within
from xcs_engine.kernel.io.reading import read_decision
from xcs_engine.kernel.io.recorder import Recorder, record_test
from xcs_engine.kernel.io.trace import is_tracing, trace_set, trace_value
from xcs_engine.kernel.io.world import World, act, begin
from xcs_engine.kernel.matching import list_action_set, list_match_set
from xcs_engine.kernel.numba_support.compiler import compiled, entry_point, inlined
from xcs_engine.kernel.population.slots import defragment, drop_departed, is_fragmented
from xcs_engine.kernel.prediction import acts_at_random, best_action, predict, random_action
from xcs_engine.kernel.state.learner import Learner, Slots
from xcs_engine.kernel.update import update_match_set_sizes, update_set


@entry_point
def run_problems(xcs: Learner, world: World, recorder: Recorder, first: int, stop: int) -> None:
    """Play the deck's pairs of an explore and a test problem. Returns early at the target."""
    for pair in range(first, stop):
        if is_fragmented(xcs):
            defragment(xcs)
        for problem in range(2 * pair, 2 * pair + 2):
            explore = problem % 2 == 0
            if world.rules.held_out and not explore:
                performance, error = _examine(xcs, world, begin(world, problem))
            else:
                performance, error = _play(xcs, world, begin(world, problem), explore)
        xcs.counters.problems += 1
        record_test(xcs, recorder, performance, error)
        if xcs.counters.target_reached_at == xcs.counters.problems:
            return


@inlined
def _play(xcs: Learner, world: World, row: int, explore: bool) -> tuple[float, float]:
    """Play one problem. Returns its performance and its mean prediction error."""
    params, counters = xcs.params, xcs.counters
    learns = explore or params.update_on_exploit
    trace_value(xcs, Happening.PROBLEM, 1.0 * explore)
    previous_size = previous_next_id = steps = 0
    previous_payoff = previous_prediction = total_payoff = total_error = 0.0

    while True:
        _copy(world.inputs[row], xcs.situation)
        trace_value(xcs, Happening.INPUT, float(row))
        offered = match_and_cover(xcs, xcs.situation)
        next_id = counters.next_id

        # A random first step needs only [A], which saves half the work of a single-step problem.
        at_random = explore and acts_at_random(xcs)
        match_size, best = 0, 0.0
        if steps or not at_random or _uses_match_set(xcs):
            match_size = list_match_set(xcs)
            best = predict(xcs, xcs.match_set[:match_size])
            trace_set(xcs, Happening.PREDICTION, xcs.match_set[:match_size], best)
        if learns and params.set_size_from_match_set:
            update_match_set_sizes(xcs, xcs.match_set[:match_size])

        action = random_action(xcs, offered) if at_random else best_action(xcs, best)
        size = list_action_set(xcs, action) if learns or is_tracing(xcs) else 0
        trace_set(xcs, Happening.ACTION, xcs.action_set[:size], float(action))
        payoff, next_row = act(world, row, action)
        trace_value(xcs, Happening.PAYOFF, payoff)
        total_payoff += payoff

        if steps:
            target = previous_payoff + params.gamma * best
            total_error += abs(target - previous_prediction)
            if learns:
                previous = xcs.previous_action_set[:previous_size]
                previous = previous[: drop_departed(xcs, previous, previous_next_id)]
                _learn(xcs, previous, target, xcs.previous_situation, explore)
                size = drop_departed(xcs, xcs.action_set[:size], next_id)
        if next_row == ENDED:
            total_error += abs(payoff - xcs.predictions[action])
            if learns:
                _learn(xcs, xcs.action_set[:size], payoff, xcs.situation, explore)
        if explore and params.ga_site_match_set:
            match_size = drop_departed(xcs, xcs.match_set[:match_size], next_id)
            run_ga_if_due(xcs, xcs.match_set[:match_size], xcs.situation)
        counters.clock += explore
        steps += 1
        if next_row in (ENDED, TIMED_OUT) or steps >= world.rules.max_steps:
            break

        _copy(xcs.action_set[:size], xcs.previous_action_set)
        _copy(xcs.situation, xcs.previous_situation)
        previous_size, previous_next_id = size, next_id
        previous_payoff, previous_prediction = payoff, xcs.predictions[action]
        row = next_row

    # The last step of a problem that timed out has no target to be measured against.
    error = total_error / max(steps - (next_row != ENDED), 1)
    if world.rules.scores_answers:
        return _score(world, row, action), error
    return float(steps) if world.rules.scores_steps else total_payoff, error


@compiled
def _learn(xcs: Learner, action_set: Slots, target: float, situation: Words, explore: bool) -> None:
    if not len(action_set):
        return
    trace_set(xcs, Happening.BEFORE_UPDATE, action_set, target)
    update_set(xcs, action_set, target)
    trace_set(xcs, Happening.AFTER_UPDATE, action_set, target)
    if xcs.params.action_set_subsumption:
        subsume_within(xcs, action_set)
        action_set = action_set[: drop_departed(xcs, action_set, xcs.counters.next_id)]
    if explore and xcs.params.ga_site_action_set:
        run_ga_if_due(xcs, action_set, situation)


@inlined
def _examine(xcs: Learner, world: World, row: int) -> tuple[float, float]:
    """Score a held-out row, which must leave no mark on the learner."""
    action, prediction = read_decision(xcs, world.inputs[row], world.rules.default_action)
    return _score(world, row, action), abs(world.payoffs[row, action] - prediction)


@inlined
def _score(world: World, row: int, action: int) -> float:
    return 1.0 if action == world.answers[row] else 0.0


@inlined
def _uses_match_set(xcs: Learner) -> bool:
    params = xcs.params
    return bool(params.ga_site_match_set or params.set_size_from_match_set or is_tracing(xcs))


@inlined
def _copy(source: Words, target: Words) -> None:
    for position in range(len(source)):
        target[position] = source[position]
