"""What each point of a run's curves holds."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from xcs_engine.metrics import METRICS, PROBLEMS

COLUMNS: dict[str, type] = {
    name: np.int64 if metric.format == "count" else np.float64
    for name, metric in ({"problems": PROBLEMS} | METRICS).items()
}
OPTIONAL = {name for name, metric in METRICS.items() if metric.optional}
POINT = np.dtype(list(COLUMNS.items()), align=True)


def point_with(own_metrics: Iterable[str]) -> np.dtype[Any]:
    return np.dtype([*COLUMNS.items(), *((name, np.float64) for name in own_metrics)], align=True)
