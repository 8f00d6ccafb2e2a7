"""The points of a run's curves: what each holds, and by default how far apart and how wide."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from xcs_engine.environments import Environment
from xcs_engine.limits import MAX_WINDOW
from xcs_engine.metrics import METRICS, PROBLEMS

COLUMNS: dict[str, type] = {
    name: np.int64 if metric.format == "count" else np.float64
    for name, metric in ({"problems": PROBLEMS} | METRICS).items()
}
OPTIONAL = {name for name, metric in METRICS.items() if metric.optional}
POINT = np.dtype(list(COLUMNS.items()), align=True)

_PAPERS_WINDOW = 50
_MOST_POINTS = 20_000
# Scoring more of a table's rows than this would cost far more than the learning.
_ROWS_A_PROBLEM = 2


def point_with(own_metrics: Iterable[str]) -> np.dtype[Any]:
    return np.dtype([*COLUMNS.items(), *((name, np.float64) for name in own_metrics)], align=True)


def default_spacing(environment: Environment, problems: int) -> int:
    # A curve takes two points.
    spacing = max(min(environment.record_every, problems // 2), -(-problems // _MOST_POINTS))
    if not (examples := environment.examples()):
        return spacing
    spacing = min(max(spacing, -(-examples.scored_rows // _ROWS_A_PROBLEM)), problems)
    # The last point should be the final score.
    most = problems // spacing
    return next((problems // n for n in range(most, most // 2, -1) if problems % n == 0), spacing)


def default_window(environment: Environment, spacing: int) -> int:
    examples = environment.examples()
    # Closer points than the task's usual ones do not make a small table's scores samples.
    affordable = _ROWS_A_PROBLEM * max(spacing, environment.record_every)
    if examples and examples.scored_rows <= affordable:
        return min(examples.scored_rows, MAX_WINDOW)
    return min(max(_PAPERS_WINDOW, spacing), MAX_WINDOW)
