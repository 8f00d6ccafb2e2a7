import random

import numpy as np
import pytest

from tests.engine import naive
from tests.engine.making import all_slots, assert_drawn_in_proportion, rules_in_slot_order, run_with
from xcs_engine.kernel.ga import selection
from xcs_engine.kernel.numba_support.compiler import entry_point

select_parents = entry_point(selection.select_parents)

DRAWS = 20_000
# By fitness the order is 0, 3, 1, 4, 2. By fitness per copy it is 1, 4, 3, 0, 2.
NICHE = [
    {"condition": "000", "fitness": 0.40, "numerosity": 8},
    {"condition": "00#", "fitness": 0.15, "numerosity": 1},
    {"condition": "0#0", "fitness": 0.05, "numerosity": 2},
    {"condition": "#00", "fitness": 0.28, "numerosity": 3},
    {"condition": "###", "fitness": 0.12, "numerosity": 1},
]


def draw_pairs(run):
    niche = all_slots(run)
    return np.array([select_parents(run._learner, niche) for _ in range(DRAWS)])


def test_roulette_draws_two_independent_parents_by_fitness():
    pairs = draw_pairs(run_with(NICHE))
    fitness = [rule["fitness"] for rule in NICHE]
    counts = np.bincount(pairs[:, 0] * len(NICHE) + pairs[:, 1], minlength=len(NICHE) ** 2)
    assert_drawn_in_proportion(counts, np.outer(fitness, fitness).ravel())


@pytest.mark.parametrize("form", ["independent", "fixed_size"])
@pytest.mark.parametrize("tau", [0.05, 0.2, 0.4, 1])
def test_tournaments_have_the_distribution_of_drawing_every_entrant(form, tau):
    run = run_with(NICHE, selection="tournament", tournament_form=form, tau=tau)
    niche, rng = rules_in_slot_order(run), random.Random(1)
    plain = [naive.select_parent(niche, run.spec.params, rng) for _ in range(DRAWS)]
    expected = np.bincount(plain, minlength=len(NICHE))
    for parents in draw_pairs(run).T:
        counts = np.bincount(parents, minlength=len(NICHE))
        # Both are samples, and the variance of their difference is at most their sum.
        assert np.all(np.abs(counts - expected) <= 5 * np.sqrt(counts + expected))
