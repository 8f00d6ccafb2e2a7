"""The mean of several seeds' curves, with a confidence band."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcs_dashboard.experiments.statistics import t_multiplier

Column = NDArray[np.float64]


class Series(NamedTuple):
    """One metric of one run."""

    problems: Column
    values: Column


class MeanCurve(NamedTuple):
    """The band is NaN wherever fewer than two seeds have a point."""

    problems: Column
    mean: Column
    low: Column
    high: Column
    seeds: NDArray[np.int64]


def mean_curve(curves: Iterable[tuple[Series, bool]]) -> MeanCurve:
    """Average curves, each given with whether its last value holds beyond its end.

    A run that stopped at its target holds its last value; without that, the mean would sag each
    time a good seed left. Any other run counts only as far as it has got. Curves are taken one at
    a time, so memory does not grow with the number of seeds.
    """
    sums = _Sums()
    held = []
    for series, holds in curves:
        sums.add(series)
        if holds and len(series.problems):
            held.append((series.problems[-1], series.values[-1]))
    for end, value in held:
        later = sums.problems[sums.problems > end]
        sums.add(Series(later, np.full(len(later), value)))

    with np.errstate(invalid="ignore", divide="ignore"):
        standard_error = np.sqrt(sums.squares / (sums.count - 1) / sums.count)
    counts, positions = np.unique(sums.count, return_inverse=True)
    margin = t_multiplier(counts)[positions] * standard_error
    return MeanCurve(sums.problems, sums.mean, sums.mean - margin, sums.mean + margin, sums.count)


class _Sums:
    """Welford's running mean and sum of squared deviations, at every problem count seen."""

    def __init__(self) -> None:
        self.problems: Column = np.empty(0)
        self.count: NDArray[np.int64] = np.empty(0, dtype=np.int64)
        self.mean: Column = np.empty(0)
        self.squares: Column = np.empty(0)

    def add(self, series: Series) -> None:
        at = self._positions(series.problems)
        self.count[at] += 1
        deviation = series.values - self.mean[at]
        self.mean[at] += deviation / self.count[at]
        self.squares[at] += deviation * (series.values - self.mean[at])

    def _positions(self, problems: Column) -> slice | NDArray[np.intp]:
        if np.array_equal(self.problems[: len(problems)], problems):
            return slice(len(problems))
        new = np.setdiff1d(problems, self.problems, assume_unique=True)
        before = np.searchsorted(self.problems, new)
        self.problems = np.insert(self.problems, before, new)
        self.count = np.insert(self.count, before, 0)
        self.mean = np.insert(self.mean, before, 0)
        self.squares = np.insert(self.squares, before, 0)
        return np.searchsorted(self.problems, problems)
