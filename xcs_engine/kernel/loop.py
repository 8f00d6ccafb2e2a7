"""The learning loop, in the order of Butz and Wilson's algorithmic description."""

from xcs_engine.environments.deck import ENDED, TIMED_OUT
from xcs_engine.kernel.actions import select_action
from xcs_engine.kernel.io.recorder import Recorder, record_test
from xcs_engine.kernel.io.scoring import score_step
from xcs_engine.kernel.io.world import World, begin, execute, perceive
from xcs_engine.kernel.learning import (
    learn_in_action_set,
    learn_in_previous_action_set,
    run_ga_in_match_set,
)
from xcs_engine.kernel.numba_support.compiler import compiled, entry_point, inlined
from xcs_engine.kernel.population.slots import defragment, is_fragmented
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.state.options import Site
from xcs_engine.kernel.step import (
    begin_problem,
    discounted_payoff,
    generate_action_set,
    generate_match_set,
    keep_as_previous,
)
from xcs_engine.kernel.supervised import generate_correct_set, score_match_set


@entry_point
def run_problems(xcs: Learner, world: World, recorder: Recorder, first: int, stop: int) -> None:
    """Play the deck's pairs of an explore and a test problem. It may have to stop early."""
    for pair in range(first, stop):
        if is_fragmented(xcs):
            defragment(xcs)
        # A table's test problems are scored by `Run`, on all of its held-out rows at once.
        for problem in range(2 * pair, 2 * pair + (1 if world.setup.held_out else 2)):
            row = begin(world, problem)
            if world.setup.held_out and xcs.params.supervised:
                _study(xcs, world, row)
            else:
                _play(xcs, world, recorder, row, problem % 2 == 0)
        xcs.counters.problems += 1
        record_test(xcs, recorder)
        if xcs.counters.target_reached_at == xcs.counters.problems or xcs.call.has_failed:
            return


@inlined
def _play(xcs: Learner, world: World, recorder: Recorder, row: int, explores: bool) -> None:
    """Play one problem, from its first row to its end."""
    begin_problem(xcs, explores)
    while True:
        perceive(xcs, world, row)
        generate_match_set(xcs)
        action = select_action(xcs, world.setup.explored_moves)
        generate_action_set(xcs, action)
        payoff, next_row = execute(xcs, world, row, action)
        if not explores:
            score_step(xcs, world, recorder, row, action, payoff, next_row == ENDED)

        if xcs.step.number > 1:
            learn_in_previous_action_set(xcs, discounted_payoff(xcs))
        if next_row == ENDED:
            learn_in_action_set(xcs, payoff)
        if xcs.params.ga_site == Site.MATCH_SET:
            run_ga_in_match_set(xcs)

        xcs.counters.clock += explores
        if next_row in (ENDED, TIMED_OUT):
            return
        keep_as_previous(xcs, payoff)
        row = next_row


@compiled
def _study(xcs: Learner, world: World, row: int) -> None:
    """Learn from a row and its class, in place of trying an action on it."""
    begin_problem(xcs, True)
    perceive(xcs, world, row)
    answer = world.answers[row]
    generate_correct_set(xcs, world, answer)
    score_match_set(xcs, world, answer)
    learn_in_action_set(xcs, xcs.task.payoff_range)
    xcs.counters.clock += 1
