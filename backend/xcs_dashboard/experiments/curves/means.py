"""Mean curves for drawing: averaged at full resolution, then thinned."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import takewhile
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from pydantic import Field

from xcs_dashboard.downsampling import kept_rows
from xcs_dashboard.errors import InvalidError
from xcs_dashboard.experiments.comparison import Comparison, Variant, stopped_at_target
from xcs_dashboard.experiments.curves.averaging import Averager, Column, MeanCurve
from xcs_dashboard.schemas.curves import Curve, Curves, SeedCurve
from xcs_dashboard.schemas.runs import ACTIVE, Count, Model, RunSummary
from xcs_engine.display.pens import pens_of
from xcs_engine.errors import suggest
from xcs_engine.limits import MAX_POINTS
from xcs_engine.metrics import MAIN_METRICS, METRICS, Metric

DRAWN_BY_DEFAULT = 16
MOST_DRAWN = 100
MOST_SINGLE_SEEDS = 200
SINGLE_SEED_POINTS = 300
MOST_POINTS_SENT = 500_000
CACHE_BYTES = 24 * 2**20


class CurveQuery(Model):
    metric: str = Field(
        default="performance", max_length=100, description="Any of the runs' columns."
    )
    variant: list[str] = Field(
        default=[],
        max_length=MOST_DRAWN,
        description=f"Only these variants. By default, the first {DRAWN_BY_DEFAULT}.",
    )
    singles: bool = Field(
        default=False, description=f"Add single seeds' curves, {MOST_SINGLE_SEEDS} at most."
    )
    start: Count = Field(default=0, description="Only from this many problems.")
    end: Count | None = Field(default=None, description="Only up to this many.")
    max_points: int = Field(
        default=1000,
        ge=2,
        le=MAX_POINTS,
        description=f"Thin each curve to this, and all together to {MOST_POINTS_SENT:,}.",
    )


def curves_of(comparison: Comparison, query: CurveQuery) -> Curves:
    chosen = [comparison.find(name) for name in query.variant] or comparison.variants[
        :DRAWN_BY_DEFAULT
    ]
    places = {variant.name: index for index, variant in enumerate(comparison.variants)}
    metrics = comparison.metrics(chosen)
    if query.metric not in metrics:
        raise InvalidError("metric", f"Unknown metric. {suggest(query.metric, metrics)}")
    optima = {variant.environment.optimum for variant in chosen}
    measures = {variant.environment.measure for variant in chosen}
    return Curves(
        measure=measures.pop() if len(measures) == 1 else None,
        active=comparison.active,
        metric=query.metric,
        label=metrics[query.metric].label,
        metrics=metrics,
        main_metrics=main_metrics(metrics),
        optimum=optima.pop() if query.metric == "performance" and len(optima) == 1 else None,
        curves=[_curve(comparison, each, places[each.name], query, len(chosen)) for each in chosen],
        missing=list(comparison.missing),
    )


def main_metrics(names: Iterable[str]) -> list[str]:
    """Those to show unasked, which include users' own."""
    return [name for name in names if name in MAIN_METRICS or name not in METRICS]


def _curve(
    comparison: Comparison, variant: Variant, index: int, query: CurveQuery, drawn: int
) -> Curve:
    curve = mean_curve(comparison, variant, query.metric)
    scale = variant.spec.metrics().get(query.metric, Metric(title=query.metric))
    max_points = min(query.max_points, MOST_POINTS_SENT // drawn)
    kept = _visible(curve.problems, curve.mean, query, max_points)
    low, high = (
        np.clip(np.where(np.isnan(edge), curve.mean, edge)[kept], scale.lowest, scale.highest)
        for edge in (curve.low, curve.high)
    )
    singles = []
    shown = variant.counted[: MOST_SINGLE_SEEDS // drawn] if query.singles else []
    for run, (problems, values) in comparison.series(variant, shown, query.metric):
        rows = _visible(problems, values, query, SINGLE_SEED_POINTS)
        singles.append(
            SeedCurve(seed=run.seed, problems=problems[rows].tolist(), values=values[rows].tolist())
        )
    return Curve(
        name=variant.name,
        index=index,
        pens=pens_of(index),
        problems=curve.problems[kept].tolist(),
        mean=curve.mean[kept].tolist(),
        low=low.tolist(),
        high=high.tolist(),
        seeds=curve.seeds[kept].tolist(),
        singles=singles,
    )


def _visible(
    problems: NDArray[np.int64], values: Column, query: CurveQuery, max_points: int
) -> NDArray[np.intp]:
    """The rows to draw, with one more at each end so that the line runs to the plot's edges."""
    first = max(int(np.searchsorted(problems, query.start, side="right")) - 1, 0)
    last = len(problems) if query.end is None else int(np.searchsorted(problems, query.end)) + 1
    return first + kept_rows([values[first:last]], max_points)


class _Settled(NamedTuple):
    """The sums of a variant's first runs, which no longer move."""

    marks: list[tuple[str, int]]
    sums: Averager

    def size(self) -> int:
        return self.sums.nbytes + 200 * len(self.marks)


_settled: LRUCache[tuple[str, str], _Settled] = LRUCache(CACHE_BYTES, getsizeof=_Settled.size)
_lock = Lock()


def mean_curve(comparison: Comparison, variant: Variant, metric: str) -> MeanCurve:
    """Reads only the runs that have moved, and always sums in seed order to get the same digits."""
    runs, key = variant.counted, (variant.runs[0].id, metric)
    settled = list(takewhile(lambda run: run.status not in ACTIVE, runs))
    marks = [(run.id, run.problems_done) for run in settled]

    def with_runs(sums: Averager, more: Sequence[RunSummary]) -> Averager:
        sums = deepcopy(sums) if more else sums
        for run, series in comparison.series(variant, more, metric):
            sums.add(series, holds=stopped_at_target(run))
        return sums

    with _lock:
        known = _settled.get(key)
    if known is None or known.marks != marks[: len(known.marks)]:
        known = _Settled([], Averager())
    known = _Settled(marks, with_runs(known.sums, settled[len(known.marks) :]))
    if marks and known.size() <= CACHE_BYTES:
        with _lock:
            _settled[key] = known
    return with_runs(known.sums, runs[len(settled) :]).curve()
