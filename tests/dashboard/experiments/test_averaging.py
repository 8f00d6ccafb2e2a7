import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xcs_dashboard.experiments.curves.averaging import Averager, Series
from xcs_dashboard.experiments.results.statistics import mean_estimate


def series(points):
    problems = sorted(points)
    return Series(np.array(problems, dtype=np.int64), np.array([points[at] for at in problems]))


def mean_curve(curves):
    sums = Averager()
    for curve, holds in curves:
        sums.add(curve, holds)
    return sums.curve()


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.dictionaries(st.integers(0, 8), st.floats(0, 1e3)), st.booleans())))
def test_agrees_with_averaging_point_by_point(runs):
    curve = mean_curve((series(points), holds) for points, holds in runs)

    assert curve.problems.tolist() == sorted({at for points, _ in runs for at in points})
    for index, at in enumerate(curve.problems):
        values = [points[at] for points, _ in runs if at in points]
        values += [p[max(p)] for p, holds in runs if holds and p and at > max(p)]
        expected = mean_estimate(values)
        assert curve.seeds[index] == len(values)
        assert curve.mean[index] == pytest.approx(expected.value, abs=1e-6)
        high = np.nan if expected.high is None else expected.high
        assert curve.high[index] == pytest.approx(high, abs=1e-6, nan_ok=True)


def test_the_mean_does_not_sag_when_a_seed_stops_at_its_target():
    solved, slow = series({1: 0.5, 2: 1.0}), series({1: 0.5, 2: 0.5, 3: 0.5})
    assert mean_curve([(solved, True), (slow, False)]).mean.tolist() == [0.5, 0.75, 0.75]
