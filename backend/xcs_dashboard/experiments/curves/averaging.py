"""The mean of several seeds' curves, with a confidence band."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from xcs_dashboard.experiments.results.statistics import t_multiplier

Column = NDArray[np.float64]


class Series(NamedTuple):
    """One metric of one run."""

    problems: NDArray[np.int64]
    values: Column


class MeanCurve(NamedTuple):
    """The band is NaN wherever fewer than two seeds have a point."""

    problems: NDArray[np.int64]
    mean: Column
    low: Column
    high: Column
    seeds: NDArray[np.int64]


class Averager:
    """Welford's running sums at every problem count seen, so memory is the same for any seeds."""

    def __init__(self) -> None:
        self._problems = np.empty(0, np.int64)
        self._count = np.empty(0, np.int64)
        self._mean: Column = np.empty(0)
        self._squares: Column = np.empty(0)
        self._held: list[tuple[int, float]] = []

    @property
    def nbytes(self) -> int:
        return 4 * self._problems.nbytes

    def add(self, series: Series, holds: bool = False) -> None:
        """Count a curve as far as it goes or, if it `holds`, at its last value from there on.

        A run that stopped at its target holds. Otherwise the mean would sag each time that a good
        seed left it.
        """
        at = self._positions(series.problems)
        self._count[at] += 1
        deviation = series.values - self._mean[at]
        self._mean[at] += deviation / self._count[at]
        self._squares[at] += deviation * (series.values - self._mean[at])
        if holds and len(series.problems):
            self._held.append((series.problems[-1], series.values[-1]))

    def curve(self) -> MeanCurve:
        sums = deepcopy(self)
        for end, value in self._held:
            later = self._problems[self._problems > end]
            sums.add(Series(later, np.full(len(later), value)))
        mean, count = sums._mean, sums._count
        with np.errstate(invalid="ignore", divide="ignore"):
            standard_error = np.sqrt(sums._squares / (count - 1) / count)
        distinct, positions = np.unique(count, return_inverse=True)
        margin = t_multiplier(distinct)[positions] * standard_error
        return MeanCurve(sums._problems, mean, mean - margin, mean + margin, count)

    def _positions(self, problems: NDArray[np.int64]) -> slice | NDArray[np.intp]:
        first = int(np.searchsorted(self._problems, problems[0])) if len(problems) else 0
        stretch = slice(first, first + len(problems))
        if np.array_equal(self._problems[stretch], problems):
            return stretch
        new = np.setdiff1d(problems, self._problems, assume_unique=True)
        before = np.searchsorted(self._problems, new)
        self._problems = np.insert(self._problems, before, new)
        self._count = np.insert(self._count, before, 0)
        self._mean = np.insert(self._mean, before, 0)
        self._squares = np.insert(self._squares, before, 0)
        return np.searchsorted(self._problems, problems)
