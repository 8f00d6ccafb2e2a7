import random

import numpy as np
import pytest
from hypothesis import given, settings

from tests.engine import naive
from tests.engine.making import (
    all_slots,
    assert_drawn_in_proportion,
    assert_sound,
    populations,
    quick,
    rules_in_slot_order,
    run_with,
    usual_params,
)
from xcs_engine.kernel import update
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.population import deletion

choose_victim = entry_point(deletion.choose_victim)
delete_excess = entry_point(deletion.delete_excess)
update_set = entry_point(update.update_set)


def assert_victims_follow_votes(run, draws, group=1):
    votes = naive.deletion_votes(rules_in_slot_order(run), run.spec.params)
    victims = np.array([choose_victim(run._learner) for _ in range(draws)])
    assert_drawn_in_proportion(
        np.bincount(victims // group, minlength=len(votes) // group),
        np.reshape(votes, (-1, group)).sum(axis=1),
    )


@settings(quick, max_examples=25)
@given(populations(most=8), usual_params)
def test_victims_are_drawn_in_proportion_to_the_plain_votes(case, params):
    assert_victims_follow_votes(run_with(case[0], **params), 5000)


def test_draws_reach_every_branch_of_a_large_tree():
    rng = random.Random(1)
    rules = [
        {
            "condition": f"{number:012b}",
            "fitness": rng.uniform(0.01, 1) ** 2,
            "numerosity": rng.randint(1, 5),
            "experience": rng.randint(0, 40),
            "set_size": rng.uniform(1, 30),
        }
        for number in range(3000)
    ]
    assert_victims_follow_votes(run_with(rules), 100_000, group=30)


@pytest.mark.parametrize("updates", [1, 3, 30])
def test_draws_stay_exact_as_the_mean_fitness_moves(updates):
    # The first rule starts just fit enough to escape the penalty.
    old = {"experience": 50, "set_size": 1.5}
    rules = [
        old | {"condition": c, "fitness": f} for c, f in [("0", 0.0315), ("1", 0.4), ("#", 0.5)]
    ]
    run = run_with(rules)
    assert_victims_follow_votes(run, 20_000)
    for _ in range(updates):
        update_set(run._learner, all_slots(run)[2:], 10.0, run._learner.situation)
    assert_victims_follow_votes(run, 20_000)


def test_deletion_takes_one_copy_at_a_time_down_to_the_limit():
    run = run_with([{"condition": f"{number:04b}", "numerosity": 3} for number in range(16)])
    run._learner.params.population_size = 10
    delete_excess(run._learner)
    assert run.population().numerosity.sum() == 10
    assert run._learner.counters.deletions == 38
    assert_sound(run)
