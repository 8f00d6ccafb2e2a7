"""What one seed came to: when it reached the threshold, and how it ended."""

import math
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison, Variant, stopped_at_target
from xcs_dashboard.experiments.curves.averaging import Column, Series
from xcs_dashboard.experiments.results.statistics import Arrival
from xcs_dashboard.schemas.experiment_spec import MAX_RUNS
from xcs_dashboard.schemas.runs import Model, RunSummary, Status
from xcs_engine.spec.run_spec import SOLVED_ACCURACY


class SeedResult(Model):
    run_id: str
    seed: int
    status: Status
    message: str | None
    problems_done: int
    reached_at: int | None = Field(description="Absent if the threshold has not been reached.")
    reached_text: str
    performance: float | None = Field(
        description="Over the last window, or on a table's held-out rows."
    )
    performance_text: str
    balanced_accuracy: float | None = Field(description="Only on a table of classes.")
    macroclassifiers: float | None
    own: dict[str, float] = Field(description="The last point of each of a plugin's metrics.")

    @property
    def arrival(self) -> Arrival:
        return Arrival(self.reached_at or self.problems_done, self.reached_at is not None)


class Window(NamedTuple):
    """The points that a threshold is judged over.

    Each point is already a moving average, so only those whose windows do not overlap are used.
    """

    points: int
    stride: int
    tests: int
    """How many test problems those points average."""


def window_of(variant: Variant) -> Window:
    spec = variant.spec
    if spec.environment.examples():  # Each point is a score of the rules, and no moving average.
        return Window(points=1, stride=1, tests=spec.window)
    stride = math.ceil(spec.window / spec.record_every)
    points = max(1, spec.judging_window // (stride * spec.record_every))
    return Window(points, stride, points * spec.window)


def means_solved(variant: Variant, threshold: float) -> bool:
    """Whether the engine itself has noted when this threshold was reached."""
    return variant.environment.measure == "accuracy" and threshold == SOLVED_ACCURACY


_arrivals: LRUCache[tuple[str, int, float], int | None] = LRUCache(3 * MAX_RUNS)
_lock = Lock()


def seed_results(
    comparison: Comparison, variant: Variant, runs: list[RunSummary], threshold: float | None
) -> list[SeedResult]:
    reached_at = {} if threshold is None else _reached_at(comparison, variant, runs, threshold)
    own = variant.spec.params.metrics
    return [
        SeedResult(
            run_id=run.id,
            seed=run.seed,
            status=run.status,
            message=run.message,
            problems_done=run.problems_done,
            reached_at=reached_at.get(run.id),
            reached_text="–" if threshold is None else _word_arrival(run, reached_at[run.id]),
            performance=(final := run.standing.get("performance")),
            performance_text="–" if final is None else variant.environment.performance.write(final),
            balanced_accuracy=run.standing.get("balanced_accuracy"),
            macroclassifiers=run.standing.get("macroclassifiers"),
            own={name: run.latest[name] for name in own if name in run.latest},
        )
        for run in runs
    ]


def _word_arrival(run: RunSummary, reached_at: int | None) -> str:
    return f"not by {run.problems_done:,}" if reached_at is None else f"{reached_at:,}"


def _reached_at(
    comparison: Comparison, variant: Variant, runs: list[RunSummary], threshold: float
) -> dict[str, int | None]:
    if means_solved(variant, threshold):
        return {run.id: run.solved_at for run in runs}
    keys = {run.id: (run.id, run.problems_done, threshold) for run in runs}
    with _lock:
        found = {run_id: _arrivals[key] for run_id, key in keys.items() if key in _arrivals}
    unread = [run for run in runs if run.id not in found]
    for run, series in comparison.series(variant, unread, "performance"):
        found[run.id] = _read_off_curve(variant, run, series, threshold)
        with _lock:
            _arrivals[keys[run.id]] = found[run.id]
    return found


def _read_off_curve(
    variant: Variant, run: RunSummary, series: Series, threshold: float
) -> int | None:
    window = window_of(variant)
    means = _trailing_means(series, window)
    good = direction(variant) * (means - threshold) >= 0
    is_full = np.arange(len(means)) >= window.points * window.stride - 1
    times = series.problems[good & is_full]
    if len(times):
        return int(times[0])
    # A run that stops at its target does so between two points of its curve.
    target = variant.spec.target_performance
    past = target is not None and direction(variant) * (target - threshold) >= 0
    return run.problems_done if past and stopped_at_target(run) else None


def _trailing_means(series: Series, window: Window) -> Column:
    """At each point, the mean over the window that ends there, or over as much of it as exists."""
    count = len(series.values)
    strides = np.pad(series.values, (0, -count % window.stride)).reshape(-1, window.stride)
    sums = np.cumsum(strides, axis=0)
    sums[window.points :] = sums[window.points :] - sums[: -window.points]
    terms = np.minimum(np.arange(1, len(sums) + 1), window.points)
    # The sums' rounding error must not hide a threshold that is met exactly.
    return np.asarray(sums / terms[:, None]).ravel()[:count].round(9)


def direction(variant: Variant) -> int:
    """1 if a higher performance is better, and -1 if a lower one is."""
    return -1 if variant.environment.performance.lower_is_better else 1
