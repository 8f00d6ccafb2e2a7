"""The results table: each variant's results over its seeds, and tests against a reference."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.results import statistics
from xcs_dashboard.experiments.results.seeds import (
    SeedResult,
    default_threshold,
    means_solved,
    seed_results,
    window_of,
)
from xcs_dashboard.experiments.results.statistics import Arrival, Estimate
from xcs_dashboard.schemas.experiment_spec import MAX_VARIANTS
from xcs_dashboard.schemas.experiments import Missing
from xcs_dashboard.schemas.runs import Model
from xcs_engine.limits import MAX_PAYOFF
from xcs_engine.metrics import METRICS, PROBLEMS, Metric
from xcs_engine.spec.run_spec import SOLVED_WINDOW

SIGNIFICANT = 1 - statistics.CONFIDENCE
METHOD = (
    "Problems to the threshold is the median over seeds, in which a seed that has not reached it "
    "ranks last. The final values are means. Brackets hold 95% intervals. Each p compares a "
    "variant with the reference, by the log-rank test for problems and the Mann–Whitney test "
    "otherwise, with Holm's correction down the column."
)

Threshold = Annotated[
    float | None,
    Field(
        ge=-MAX_PAYOFF,
        le=MAX_PAYOFF,
        description="The performance to reach. By default 99%, or within 10% of the optimal steps.",
    ),
]


class ResultsQuery(Model):
    threshold: Threshold = None
    reference: str | None = Field(
        default=None, description="The variant that the others are tested against; the first."
    )


class Cell(Estimate, Model):
    text: str
    interval_text: str
    p: float | None = Field(default=None, description="Given once both variants have ended.")
    p_text: str = ""
    significant: bool = False


class ResultRow(Model):
    name: str
    settings: dict[str, str] = Field(description="Those that differ between the variants.")
    threshold: float | None
    seeds: int
    reached: int
    not_reached: int = Field(description="Seeds that finished without reaching the threshold.")
    unfinished: int = Field(description="Seeds still to finish, or stopped.")
    failures: list[SeedResult]
    problems: Cell | None
    performance: Cell | None
    macroclassifiers: Cell | None

    @property
    def cells(self) -> dict[str, Cell | None]:
        return {name: getattr(self, name) for name in _Samples._fields}


class Results(Model):
    reference: str | None
    criterion: str = Field(description="What reaching the threshold means.")
    method: str = METHOD
    active: bool = Field(description="Whether any run is still queued or running.")
    failed: int
    rows: list[ResultRow]
    missing: Missing


class _Samples(NamedTuple):
    problems: tuple[Arrival, ...]
    performance: tuple[float, ...]
    macroclassifiers: tuple[float, ...]


def results_of(comparison: Comparison, query: ResultsQuery | None = None) -> Results:
    query = query or ResultsQuery()
    differences = comparison.differences()
    rows, samples = [], {}
    for index, variant in enumerate(comparison.variants):
        settings = {path: values[index] for path, values in differences.items()}
        row, samples[variant.name] = _summarise(comparison, variant, query.threshold, settings)
        rows.append(row)
    reference = next(iter(comparison.variants), None)
    if query.reference is not None:
        reference = comparison.find(query.reference, "reference")
    if reference and not reference.active:
        _add_tests(rows, comparison.variants, samples, reference)
    criteria = map(_criterion, comparison.variants, (row.threshold for row in rows))
    return Results(
        reference=reference.name if reference else None,
        criterion="; ".join(dict.fromkeys(criteria)),
        active=comparison.active,
        failed=sum(len(row.failures) for row in rows),
        rows=rows,
        missing=list(comparison.missing),
    )


def threshold_for(variant: Variant, asked: float | None) -> float | None:
    return default_threshold(variant) if asked is None else asked


def _summarise(
    comparison: Comparison, variant: Variant, asked: float | None, settings: dict[str, str]
) -> tuple[ResultRow, _Samples]:
    threshold = threshold_for(variant, asked)
    seeds = seed_results(comparison, variant, variant.counted, threshold)
    samples = _Samples(
        tuple(each.arrival for each in seeds if threshold is not None),
        tuple(each.performance for each in seeds if each.performance is not None),
        tuple(each.macroclassifiers for each in seeds if each.macroclassifiers is not None),
    )
    failed = [run for run in variant.runs if run.status == "failed"]
    row = ResultRow(
        name=variant.name,
        settings=settings,
        threshold=threshold,
        seeds=len(variant.runs),
        reached=sum(arrival.reached for arrival in samples.problems),
        not_reached=sum(each.status == "finished" and not each.reached_at for each in seeds),
        unfinished=sum(run.status not in ("finished", "failed") for run in variant.runs),
        failures=seed_results(comparison, variant, failed, threshold),
        problems=_cell(statistics.median_arrival(samples.problems), PROBLEMS),
        performance=_cell(
            statistics.mean_estimate(samples.performance), variant.environment.performance
        ),
        macroclassifiers=_cell(
            statistics.mean_estimate(samples.macroclassifiers), METRICS["macroclassifiers"]
        ),
    )
    return row, samples


def _cell(estimate: Estimate | None, scale: Metric) -> Cell | None:
    if estimate is None:
        return None
    low, high = scale.clip(estimate.low), scale.clip(estimate.high)
    interval = ""
    if low is not None:
        interval = f"[{scale.write(low)}, {'∞' if high is None else scale.write(high)}]"
    return Cell(
        value=estimate.value,
        low=low,
        high=high,
        lower_bound=estimate.lower_bound,
        text="> " * estimate.lower_bound + scale.write(estimate.value),
        interval_text=interval,
    )


# A live page asks for the same tests again and again, and each takes SciPy milliseconds.
_remember = lru_cache(2 * MAX_VARIANTS)
_TESTS: dict[str, Callable[[Any, Any], float | None]] = {
    "problems": _remember(statistics.log_rank_p),
    "performance": _remember(statistics.rank_sum_p),
    "macroclassifiers": _remember(statistics.rank_sum_p),
}


def _add_tests(
    rows: list[ResultRow], variants: list[Variant], samples: dict[str, _Samples], reference: Variant
) -> None:
    tested = [
        row
        for row, variant in zip(rows, variants, strict=True)
        if variant is not reference
        and not variant.active
        and variant.environment.measure == reference.environment.measure
    ]
    for column, test in _TESTS.items():
        theirs = getattr(samples[reference.name], column)
        p_values = [test(getattr(samples[row.name], column), theirs) for row in tested]
        for row, p in zip(tested, statistics.holm(p_values), strict=True):
            if (cell := row.cells[column]) and p is not None:
                cell.p, cell.significant = p, p < SIGNIFICANT
                cell.p_text = "p < 0.001" if p < 0.001 else f"p = {p:.2g}"


def _criterion(variant: Variant, threshold: float | None) -> str:
    if threshold is None:
        return "none, as the optimum is unknown"
    performance = variant.environment.performance
    level = performance.phrase.replace("{}", performance.write(threshold))
    tests = SOLVED_WINDOW if means_solved(variant, threshold) else window_of(variant).tests
    return f"{level} over the last {tests:,} test problems"
