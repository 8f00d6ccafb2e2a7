"""`XCSRegressor` beside a random forest, both with defaults: `python -m benchmarks.regression`.

None of these tables had a part in choosing the defaults. With `tuning`, it runs those that had.
"""

import sys
import time
from typing import Any

import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import KFold
from threadpoolctl import threadpool_limits

from benchmarks.accuracy import print_with_mean
from benchmarks.real_tables import REGRESSION_HELD_OUT, REGRESSION_TUNING
from xcs_engine import warm_up
from xcs_engine.estimator import XCSRegressor

FOLDS = KFold(5, shuffle=True, random_state=0)
# Past this many rows, one fold is as sure a measure as five of a small table.
LARGE = 10_000


def timed_r2(model: Any, rows: pd.DataFrame, targets: Any, train: Any, test: Any) -> list[float]:
    started = time.process_time()
    model.fit(rows.iloc[train], targets.iloc[train])
    seconds = time.process_time() - started
    return [model.score(rows.iloc[test], targets.iloc[test]), seconds]


def measure(rows: pd.DataFrame, targets: Any, train: Any, test: Any) -> dict[str, float]:
    xcs = timed_r2(XCSRegressor(random_state=0), rows, targets, train, test)
    numbers = pd.get_dummies(rows)
    forest = timed_r2(RandomForestRegressor(random_state=0), numbers, targets, train, test)
    return {
        "R²": xcs[0],
        "Forest's R²": forest[0],
        "Difference": xcs[0] - forest[0],
        "Seconds": xcs[1],
        "Forest's seconds": forest[1],
    }


def main() -> None:
    means = {}
    for name, load in (REGRESSION_TUNING if "tuning" in sys.argv else REGRESSION_HELD_OUT).items():
        rows, targets = load()
        splits = list(FOLDS.split(rows))[: 1 if len(rows) > LARGE else None]
        folds = pd.DataFrame(measure(rows, targets, *split) for split in splits)
        means["{}, {:,} × {}".format(name, *rows.shape)] = folds.mean()
    print_with_mean(means)


if __name__ == "__main__":
    warm_up()
    with threadpool_limits(1):
        main()
