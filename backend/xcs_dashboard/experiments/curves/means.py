"""Mean curves for drawing: averaged at full resolution, then thinned."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import takewhile
from threading import Lock
from typing import Annotated, NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from pydantic import Field

from xcs_dashboard.downsampling import kept_rows
from xcs_dashboard.errors import InvalidError
from xcs_dashboard.experiments.comparison import Comparison, Variant, stopped_at_target
from xcs_dashboard.experiments.curves.averaging import Averager, Column, MeanCurve
from xcs_dashboard.experiments.design import Design, design_of
from xcs_dashboard.schemas.curves import Curve, Curves, SeedCurve
from xcs_dashboard.schemas.runs import ACTIVE, Count, Model, RunSummary
from xcs_engine.display.pens import Pens, pens_of
from xcs_engine.errors import suggest
from xcs_engine.limits import MAX_POINTS
from xcs_engine.metrics import Metric

METHODS_BY_DEFAULT = 16
TASKS_BY_DEFAULT = 12
MOST_DRAWN = 100
MOST_SINGLE_SEEDS = 200
SINGLE_SEED_POINTS = 300
MOST_POINTS_SENT = 500_000
CACHE_BYTES = 24 * 2**20

MetricName = Annotated[str, Field(max_length=100)]


class DrawingQuery(Model):
    variant: list[str] = Field(
        default=[],
        max_length=MOST_DRAWN,
        description=f"Only these variants. By default, the first {METHODS_BY_DEFAULT} of each of "
        f"the first {TASKS_BY_DEFAULT} tasks, and the overlaid runs.",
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


class CurveQuery(DrawingQuery):
    metric: MetricName = Field(default="performance", description="Any of the runs' columns.")


def curves_of(comparison: Comparison, query: CurveQuery) -> Curves:
    design = design_of(comparison.variants)
    chosen = choose_variants(comparison, design, query.variant)
    metrics = comparison.metrics(chosen)
    check_metric(query.metric, metrics)
    measures = {variant.environment.measure for variant in chosen}
    drawer = Drawer(comparison, design, design.method_of, query, len(chosen))
    return Curves(
        measure=measures.pop() if len(measures) == 1 else None,
        active=comparison.active,
        metric=query.metric,
        label=metrics[query.metric].label,
        metrics=metrics,
        optimum=shared_optimum(chosen, query.metric),
        curves=[drawer.curve(variant, query.metric) for variant in chosen],
        missing=list(comparison.missing),
    )


def choose_variants(comparison: Comparison, design: Design, names: list[str]) -> list[Variant]:
    if names:
        return [comparison.find(name) for name in dict.fromkeys(names)]
    overlaid = [variant for variant in comparison.variants if variant.overlaid]
    own = ([each for each in task if not each.overlaid] for task in design.tasks.values())
    tasks = list(filter(None, own))[:TASKS_BY_DEFAULT]
    most = min(METHODS_BY_DEFAULT, (MOST_DRAWN - len(overlaid)) // max(len(tasks), 1))
    first = {variant.name for task in tasks for variant in task[:most]}
    return [variant for variant in comparison.variants if variant.name in first] + overlaid


def check_metric(name: str, metrics: Iterable[str]) -> None:
    if name not in metrics:
        raise InvalidError("metric", f"Unknown metric. {suggest(name, metrics)}")


def shared_optimum(variants: list[Variant], metric: str) -> float | None:
    optima = {variant.environment.optimum for variant in variants}
    return optima.pop() if metric == "performance" and len(optima) == 1 else None


class Drawer:
    """Makes the `count` curves of one answer. Variants with the same label get the same pens."""

    def __init__(
        self,
        comparison: Comparison,
        design: Design,
        labels: dict[str, str],
        query: DrawingQuery,
        count: int,
    ) -> None:
        self._comparison, self._design, self._labels = comparison, design, labels
        self._query, self._count = query, count
        self._places = {variant.name: index for index, variant in enumerate(comparison.variants)}
        self._inks = {label: index for index, label in enumerate(dict.fromkeys(labels.values()))}

    def pens(self, label: str) -> Pens:
        return pens_of(self._inks[label])

    def curve(self, variant: Variant, metric: str) -> Curve:
        query, label = self._query, self._labels[variant.name]
        curve = mean_curve(self._comparison, variant, metric)
        scale = variant.spec.metrics().get(metric, Metric(title=metric))
        max_points = min(query.max_points, MOST_POINTS_SENT // self._count)
        kept = _visible(curve.problems, curve.mean, query, max_points)
        low, high = (
            np.clip(np.where(np.isnan(edge), curve.mean, edge)[kept], scale.lowest, scale.highest)
            for edge in (curve.low, curve.high)
        )
        return Curve(
            name=variant.name,
            label=label,
            task=self._design.task_of[variant.name],
            index=self._places[variant.name],
            pens=self.pens(label),
            problems=curve.problems[kept].tolist(),
            mean=curve.mean[kept].tolist(),
            low=low.tolist(),
            high=high.tolist(),
            seeds=curve.seeds[kept].tolist(),
            singles=list(self._singles(variant, metric)) if query.singles else [],
        )

    def _singles(self, variant: Variant, metric: str) -> Iterator[SeedCurve]:
        shown = variant.counted[: max(1, MOST_SINGLE_SEEDS // self._count)]
        for run, (problems, values) in self._comparison.series(variant, shown, metric):
            rows = _visible(problems, values, self._query, SINGLE_SEED_POINTS)
            yield SeedCurve(
                seed=run.seed, problems=problems[rows].tolist(), values=values[rows].tolist()
            )


def _visible(
    problems: NDArray[np.int64], values: Column, query: DrawingQuery, max_points: int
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
