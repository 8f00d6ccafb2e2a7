"""The results table: each variant's results over its seeds, and tests against a reference."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.results import statistics
from xcs_dashboard.experiments.results.content import METHOD, Content, content_of
from xcs_dashboard.experiments.results.rows import ResultRow, Samples, summarise
from xcs_dashboard.experiments.results.seeds import default_threshold, means_solved, window_of
from xcs_dashboard.schemas.experiment_spec import MAX_VARIANTS
from xcs_dashboard.schemas.experiments import Missing
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.schemas.settings import exact_text
from xcs_engine.limits import MAX_PAYOFF
from xcs_engine.spec.run_spec import SOLVED_WINDOW

SIGNIFICANT = 1 - statistics.CONFIDENCE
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


class Results(Model):
    reference: str | None
    criterion: str = Field(description="What reaching the threshold means.")
    method: str = METHOD
    active: bool = Field(description="Whether any run is still queued or running.")
    failed: int
    rows: list[ResultRow]
    table: Content
    missing: Missing


def results_of(comparison: Comparison, query: ResultsQuery | None = None) -> Results:
    query = query or ResultsQuery()
    differences = comparison.differences()
    rows, samples = [], {}
    for index, variant in enumerate(comparison.variants):
        threshold = threshold_for(variant, query.threshold)
        settings = {path: exact_text(values[index]) for path, values in differences.items()}
        row, samples[variant.name] = summarise(comparison, variant, threshold, settings)
        rows.append(row)
    reference = next(iter(comparison.variants), None)
    if query.reference is not None:
        reference = comparison.find(query.reference, "reference")
    if reference and not reference.active:
        _add_tests(rows, comparison.variants, samples, reference)
    criteria = map(_criterion, comparison.variants, (row.threshold for row in rows))
    criterion = "; ".join(dict.fromkeys(criteria))
    return Results(
        reference=reference.name if reference else None,
        criterion=criterion,
        active=comparison.active,
        failed=sum(len(row.failures) for row in rows),
        rows=rows,
        table=content_of(comparison.variants, rows, differences, criterion),
        missing=list(comparison.missing),
    )


def threshold_for(variant: Variant, asked: float | None) -> float | None:
    return default_threshold(variant) if asked is None else asked


# A live page asks for the same tests again and again, and each takes SciPy milliseconds.
_remember = lru_cache(2 * MAX_VARIANTS)
_TESTS: dict[str, Callable[[Any, Any], float | None]] = {
    "problems": _remember(statistics.log_rank_p),
    "performance": _remember(statistics.rank_sum_p),
    "macroclassifiers": _remember(statistics.rank_sum_p),
}


def _add_tests(
    rows: list[ResultRow], variants: list[Variant], samples: dict[str, Samples], reference: Variant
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
