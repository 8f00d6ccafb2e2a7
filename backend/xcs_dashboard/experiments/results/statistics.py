"""Means and medians over seeds. SciPy loads on first use, to keep start-up quick."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, Field

CONFIDENCE = 0.95
_TAIL = (1 - CONFIDENCE) / 2


class Estimate(BaseModel):
    """A mean or a median over seeds, with its 95% interval."""

    value: float
    low: float | None = Field(description="Absent where there are too few seeds.")
    high: float | None = Field(description="Absent with too few seeds, or too few that arrived.")
    lower_bound: bool = Field(
        default=False, description="The true value is larger: too many seeds have not arrived."
    )


class Arrival(NamedTuple):
    """When a seed reached a threshold or, if it has not, how far it got (a censored time)."""

    problems: int
    reached: bool

    def within(self, problems: int) -> "Arrival":
        """What would be known had the run been no longer than this."""
        return self if self.problems <= problems else Arrival(problems, reached=False)


def t_multiplier(count: ArrayLike) -> NDArray[np.float64]:
    """Standard errors from the mean to either end of its interval; NaN for a single seed."""
    from scipy.special import stdtrit

    return np.asarray(stdtrit(np.asarray(count, dtype=np.float64) - 1, 1 - _TAIL))


def mean_estimate(values: Sequence[float]) -> Estimate | None:
    """The mean with Student's interval."""
    if not values:
        return None
    mean = float(np.mean(values))
    if len(values) == 1:
        return Estimate(value=mean, low=None, high=None)
    margin = float(t_multiplier(len(values)) * np.std(values, ddof=1) / np.sqrt(len(values)))
    return Estimate(value=mean, low=mean - margin, high=mean + margin)


def median_arrival(arrivals: Sequence[Arrival]) -> Estimate | None:
    """The median time, with the distribution-free interval between two order statistics.

    A seed that has not arrived could do so at its next problem or never. The estimate holds for
    both, so no seed is dropped and nothing is assumed about it.
    """
    from scipy.special import bdtr

    if not arrivals:
        return None
    soonest = np.sort([float(arrival.problems) for arrival in arrivals])
    latest = np.sort([arrival.problems if arrival.reached else np.inf for arrival in arrivals])
    count = len(arrivals)
    rank = int(np.count_nonzero(bdtr(np.arange(count), count, 0.5) <= _TAIL))
    median = float(np.median(soonest))
    return Estimate(
        value=median,
        low=float(soonest[rank - 1]) if rank else None,
        high=float(latest[-rank]) if rank and np.isfinite(latest[-rank]) else None,
        lower_bound=bool(np.median(latest) > median),
    )
