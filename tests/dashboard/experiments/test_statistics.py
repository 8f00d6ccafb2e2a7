import numpy as np
import pytest
from scipy import stats

from xcs_dashboard.experiments.results.statistics import Arrival, mean_estimate, median_arrival


def arrived(*times):
    return [Arrival(time, reached=True) for time in times]


def censored(*times):
    return [Arrival(time, reached=False) for time in times]


def test_mean_has_students_interval():
    values = [3.0, 5.0, 4.0, 9.0]
    estimate = mean_estimate(values)
    assert estimate.value == 5.25
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx(expected)


def test_one_seed_has_no_interval_and_none_has_no_estimate():
    assert mean_estimate([2.0]).low is None
    assert median_arrival(arrived(5)).high is None
    assert mean_estimate([]) is None
    assert median_arrival([]) is None


def test_median_of_ten_lies_between_the_second_and_the_ninth():
    estimate = median_arrival(arrived(*range(10, 101, 10)))
    assert (estimate.value, estimate.low, estimate.high) == (55, 20, 90)
    assert not estimate.lower_bound


def test_median_interval_covers_the_true_median():
    samples = np.random.default_rng(0).exponential(1e6, size=(1000, 15)).astype(int)
    estimates = [median_arrival(arrived(*sample)) for sample in samples]
    assert np.mean([e.low <= 1e6 * np.log(2) <= e.high for e in estimates]) >= 0.95


def test_seeds_that_never_arrive_raise_the_median_and_open_its_interval():
    estimate = median_arrival(arrived(10, 20, 30, 40, 50, 60, 70) + censored(100, 100, 100))
    assert (estimate.value, estimate.high, estimate.lower_bound) == (55, None, False)


def test_median_is_only_a_bound_when_most_seeds_never_arrive():
    estimate = median_arrival(arrived(10) + censored(100, 100))
    assert (estimate.value, estimate.lower_bound) == (100, True)


def test_a_seed_stopped_early_leaves_the_median_open():
    assert median_arrival(arrived(50, 60) + censored(5)).lower_bound
