"""Guided covering and mutation, by their distributions. Here a bound is the number of its cut."""

import math
from collections import Counter

import numpy as np

from tests.engine.making import assert_drawn_in_proportion
from tests.engine.tasks import orchard_table
from xcs_engine import Run
from xcs_engine.encoding import GRID_STEPS
from xcs_engine.kernel.conditions import guided
from xcs_engine.kernel.numba_support.compiler import entry_point

cover, contrast, mutate_once = map(entry_point, (guided.cover, guided.contrast, guided.mutate_once))

TABLE = orchard_table()
SLOTS, OWN_SLOT, APPEAL = 8, 3, [0.1, 0.2, 0.3, 0.4]
WIDTH = GRID_STEPS // SLOTS
SITUATION = np.full(4, OWN_SLOT * WIDTH + WIDTH // 2, np.uint32)
OPEN = ((0, SLOTS),) * 4
DRAWS = 20_000


def outcomes(operator, rule, **params):
    """Count what becomes of the rule, where each column has eight even slots."""
    xcs = Run({"environment": TABLE.environment, "params": params, "seed": 1}, TABLE.data)._learner
    xcs.cuts[:] = np.minimum(WIDTH * np.arange(xcs.cuts.shape[1]), GRID_STEPS)
    xcs.appeal_totals[:] = np.cumsum(APPEAL)
    start, results = np.multiply(rule, WIDTH) - [0, 1], np.empty((DRAWS, 4, 2), np.int64)
    for draw in range(DRAWS):
        xcs.conditions[0] = start
        operator(xcs, 0, SITUATION)
        results[draw] = xcs.conditions[0]
    return Counter(tuple(map(tuple, each)) for each in (np.add(results, [0, 1]) / WIDTH).tolist())


def with_bound(rule, column, end, cut):
    bounds = (cut, rule[column][1]) if end == 0 else (rule[column][0], cut)
    return (*rule[:column], bounds, *rule[column + 1 :])


def additions(rule):
    """A cut on either side of a random slot, and inside the range. It keeps the row in."""
    for column, appeal in enumerate(APPEAL):
        for near in [*range(SLOTS), *range(1, SLOTS + 1)]:
            cut = min(max(near, 1), SLOTS - 1)
            yield with_bound(rule, column, int(cut > OWN_SLOT), cut), appeal / (2 * SLOTS)


def moves(rule, column, end, reach):
    """One step more than `reach` times the product of two uniform draws, up or down."""
    products = [0, *(t - t * math.log(t) for t in np.arange(1, reach + 1) / reach)]
    least, most = (OWN_SLOT + 1, SLOTS) if end else (0, OWN_SLOT)
    for steps, chance in enumerate(np.diff(products), 1):
        for cut in (rule[column][end] - steps, rule[column][end] + steps):
            yield with_bound(rule, column, end, min(max(cut, least), most)), chance / 2


def assert_drawn_as(counts, chances):
    rules = list(counts | chances)
    assert_drawn_in_proportion([counts[rule] for rule in rules], [chances[rule] for rule in rules])


def test_mutation_drops_moves_or_adds_one_bound():
    rule = ((1, 6), (3, 4), (0, SLOTS), (0, 5))
    bounds = np.argwhere(np.not_equal(rule, OPEN)).tolist()
    chances = Counter()
    for column, end in bounds:
        chances[with_bound(rule, column, end, end * SLOTS)] += 0.3 / len(bounds)
        for moved, chance in moves(rule, column, end, reach=4):
            chances[moved] += 0.2 * chance / len(bounds)
    for added, chance in additions(rule):
        chances[added] += 0.5 * chance
    assert_drawn_as(outcomes(mutate_once, rule, mutation_spread=4 / SLOTS), chances)


def test_mutation_can_only_add_to_a_rule_without_bounds():
    chances = Counter()
    for added, chance in additions(OPEN):
        chances[added] += chance
    assert_drawn_as(outcomes(mutate_once, OPEN), chances)


def test_mutation_leaves_no_empty_interval_in_a_rule_that_missed_the_row():
    results = outcomes(mutate_once, ((6, 7), (1, 2)) * 2)
    assert all(low < high for rule in results for low, high in rule)


def test_covering_tries_a_bound_for_each_column_unless_it_draws_a_hash():
    results = outcomes(cover, ((3, 4),) * 4, p_hash=0.8)
    assert_drawn_in_proportion([results[OPEN], DRAWS - results[OPEN]], [0.8**4, 1 - 0.8**4])


def contrasted(*others):
    """Against rows of another class, each given as its slots."""
    rows = np.array([[*np.multiply(row, WIDTH) + WIDTH // 2, 1] for row in others], np.uint32)
    return outcomes(lambda xcs, slot, row: contrast(xcs, slot, row, rows), OPEN, p_contrast=1)


def test_a_contrast_is_drawn_where_the_rows_differ_most_of_the_columns_compared():
    missed = [(1 - sum(APPEAL[-widest:])) ** guided.COLUMNS_COMPARED for widest in (1, 2)]
    chances = {
        with_bound(OPEN, 3, 1, 5): 1 - missed[0],
        with_bound(OPEN, 2, 0, 3): missed[0] - missed[1],
        OPEN: missed[1],
    }
    assert_drawn_as(contrasted((3, 3, 2, 6)), Counter(chances))


def test_a_row_that_no_cut_can_part_from_this_one_gets_no_bound():
    assert set(contrasted((OWN_SLOT,) * 4)) == {OPEN}


def test_either_of_two_rows_may_be_shut_out_first():
    # Shutting out the first takes the second too, but seldom the other way round.
    results = contrasted((3, 3, 4, 3), (3, 3, 4, 6))
    alone = results[with_bound(OPEN, 2, 1, 4)]
    assert_drawn_in_proportion([alone, DRAWS - alone], [1, 1])
