"""What each point of a run's curves holds."""

from collections.abc import Iterable
from typing import Any

import numpy as np

METRICS: dict[str, type] = {
    "problems": np.int64,
    "performance": np.float64,
    "error": np.float64,
    "macroclassifiers": np.int64,
    "generality": np.float64,
    "optimal_share": np.float64,
    "coverings": np.int64,
    "ga_runs": np.int64,
    "subsumptions": np.int64,
    "deletions": np.int64,
}
POINT = np.dtype(list(METRICS.items()), align=True)


def point_with(own_metrics: Iterable[str]) -> np.dtype[Any]:
    return np.dtype([*METRICS.items(), *((name, np.float64) for name in own_metrics)], align=True)
