from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats

from benchmarks import false_positives
from xcs_dashboard.experiments.results.significance import (
    friedman_test,
    holm,
    least_p_of_tasks,
    log_rank_tests,
    p_text,
    rank_sum_tests,
)
from xcs_dashboard.experiments.results.statistics import Arrival

NEVER = 100


def rank_sum(first, second):
    return rank_sum_tests([(tuple(first), tuple(second))])[0]


def log_rank(*sides):
    pair = tuple(tuple(Arrival(time, time < NEVER) for time in side) for side in sides)
    return log_rank_tests([pair])[0]


def share_as_extreme(first, second, statistic):
    values = [*first, *second]
    found = [
        abs(statistic([values[i] for i in picked], np.delete(values, picked)))
        for picked in combinations(range(len(values)), len(first))
    ]
    return np.mean(np.array(found) >= found[0] - 1e-9)


def observed_less_expected(first, second):
    first, everyone = np.array(first), np.array([*first, *second])
    return sum(
        np.sum(first == time)
        - np.sum(everyone == time) * np.sum(first >= time) / np.sum(everyone >= time)
        for time in set(everyone) - {NEVER}
    )


def test_three_seeds_that_do_not_overlap_give_one_in_ten():
    assert rank_sum([1, 2, 3], [4, 5, 6]) == pytest.approx((0.1, 0))
    assert rank_sum([9, 9, 9], [4, 4, 4]) == pytest.approx((0.1, 1))
    assert log_rank([1, 2, 3], [4, 5, 6]) == pytest.approx((0.1, 0))
    assert log_rank([NEVER] * 3, [4, 5, 6]) == pytest.approx((0.1, 1))


def test_with_ties_and_censoring_p_is_the_share_of_all_arrangements():
    first, second = [10, 10, 20, 30, NEVER], [20, 40, 40, NEVER, NEVER, NEVER]
    u = stats.mannwhitneyu(first, second).statistic
    assert rank_sum(first, second) == pytest.approx(
        (
            share_as_extreme(first, second, lambda a, b: np.sign(np.subtract.outer(a, b)).sum()),
            u / 30,
        )
    )
    expected = share_as_extreme(first, second, observed_less_expected)
    assert log_rank(first, second) == pytest.approx((expected, u / 30))


def test_a_p_from_random_arrangements_depends_only_on_the_values():
    first, second, third = np.random.default_rng(0).poisson([[5], [7], [6]], (3, 12)).tolist()
    alone = rank_sum(first, second).p
    assert alone == pytest.approx(stats.mannwhitneyu(first, second).pvalue, abs=0.02)
    assert rank_sum(second[::-1], first).p == alone
    pairs = [(tuple(third), tuple(second))] * 50 + [(tuple(first), tuple(second))]
    assert rank_sum_tests(pairs)[-1].p == alone


def test_many_seeds_get_scipys_usual_tests():
    first, second = np.random.default_rng(0).geometric([[0.03], [0.02]], (2, 30)).clip(max=NEVER)
    assert rank_sum(first, second).p == stats.mannwhitneyu(first, second).pvalue
    watched = (stats.CensoredData.right_censored(side, side == NEVER) for side in (first, second))
    assert log_rank(first, second).p == stats.logrank(*watched).pvalue


def test_without_a_difference_an_arrival_or_a_second_seed():
    assert rank_sum([1, 1], [1, 1]) == log_rank([5, 5], [5, 5]) == (1, 0.5)
    assert log_rank([NEVER] * 2, [NEVER] * 2) is None
    assert rank_sum([1], [2, 3]) is log_rank([1], [2, 3]) is None


@pytest.mark.parametrize("seeds", [3, 5, 10])
@pytest.mark.parametrize(
    ("rate", "case"),
    [
        (false_positives.rank_sum_rate, "whole numbers"),
        (false_positives.log_rank_rate, "half never arrive"),
        (false_positives.log_rank_rate, "ties, and a fifth never arrive"),
    ],
)
def test_false_positives_are_at_most_one_in_twenty(rate, case, seeds):
    trials = 500
    found = rate(case, seeds, trials)
    assert found <= stats.binom.ppf(0.995, trials, 0.05) / trials
    assert (found == 0) == (seeds == 3)


def test_friedmans_p_is_exact_on_few_tasks():
    values = [[1, 2, 3], [1, 5, 5], [2, 1, 3]]
    found = friedman_test(values)
    assert found.mean_ranks == pytest.approx([4 / 3, 5.5 / 3, 8.5 / 3])
    assert found.statistic == pytest.approx(
        stats.friedmanchisquare(*np.transpose(values)).statistic
    )
    ranks = stats.rankdata(values, axis=1)
    spreads = [(np.sum(rows, axis=0) ** 2).sum() for rows in product(*map(permutations, ranks))]
    assert found.p == pytest.approx(np.mean(np.array(spreads) >= spreads[0]))


@pytest.mark.parametrize(("methods", "tasks", "p"), [(2, 3, 0.25), (2, 6, 1 / 32), (3, 3, 1 / 36)])
def test_tasks_that_agree_give_the_least_p(methods, tasks, p):
    found = friedman_test([range(methods)] * tasks)
    assert (found.p, least_p_of_tasks(tasks, methods), found.effect) == pytest.approx((p, p, 1))


def test_friedmans_test_with_only_ties_or_many_tasks():
    assert friedman_test([[1, 1], [2, 2]]) == ([1.5, 1.5], 0, 1, 0)
    values = np.random.default_rng(0).random((40, 3))
    assert friedman_test(values).p == pytest.approx(stats.friedmanchisquare(*values.T).pvalue)


def test_holm_keeps_order():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_a_p_near_the_level_shows_which_side_it_is_on():
    assert [p_text(p) for p in (0.0496, 0.123, 1e-9)] == ["p = 0.0496", "p = 0.12", "p < 0.001"]
