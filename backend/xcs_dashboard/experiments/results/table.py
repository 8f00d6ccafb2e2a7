"""The results table: each variant's results over its seeds, and the tests between them."""

from pydantic import Field

from xcs_dashboard.errors import InvalidError
from xcs_dashboard.experiments.comparison import Comparison, differences
from xcs_dashboard.experiments.design import Design, design_of
from xcs_dashboard.experiments.repeats import find_repeats
from xcs_dashboard.experiments.results.content import METHOD, Content, content_of
from xcs_dashboard.experiments.results.rows import ResultRow, summarise
from xcs_dashboard.experiments.results.testing import Ranking, add_tests, rankings_of, rivals
from xcs_dashboard.experiments.results.thresholds import (
    Scale,
    ThresholdQuery,
    criterion_of,
    scales_of,
    thresholds_of,
)
from xcs_dashboard.schemas.experiments import Missing
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.schemas.settings import exact_text
from xcs_engine.errors import suggest


class ResultsQuery(ThresholdQuery):
    reference: str | None = Field(
        default=None,
        description="The method, or any of its variants, that the others are tested against on "
        "each task. By default, and on a task without it, the task's first variant.",
    )


class Results(Model):
    reference: str | None = Field(description="The first variant of the reference method.")
    methods: list[str] = Field(description="Those that can be the reference.")
    criterion: str = Field(description="What reaching the threshold means.")
    scales: list[Scale]
    method: str = METHOD
    active: bool = Field(description="Whether any run is still queued or running.")
    failed: int
    rows: list[ResultRow]
    rankings: list[Ranking] = Field(description="Across tasks, once all their runs have ended.")
    table: Content
    missing: Missing


def results_of(comparison: Comparison, query: ResultsQuery | None = None) -> Results:
    query = query or ResultsQuery()
    variants = comparison.variants
    design, differing = design_of(variants), differences(variants)
    thresholds = thresholds_of(variants, query)
    asked = None if query.reference is None else _find_method(design, query.reference)
    summaries = {}
    for index, variant in enumerate(variants):
        settings = {path: exact_text(values[index]) for path, values in differing.items()}
        threshold = thresholds[variant.name]
        summaries[variant.name] = summarise(comparison, design, variant, threshold, settings)
    rows = [summary.row for summary in summaries.values()]
    repeats = find_repeats({each.name: each.spec for each in variants if not each.overlaid})
    for name, original in repeats.originals.items():
        summaries[name].row.repeats = original
    tasks = [[summaries[each.name] for each in task] for task in design.tasks.values()]

    methods = list(dict.fromkeys(each.row.method for task in tasks for each in rivals(task)))
    method = asked if asked in methods else next(iter(methods or design.methods), None)
    add_tests(tasks, method)
    rankings = rankings_of(tasks)
    criteria = map(criterion_of, variants, thresholds.values())
    return Results(
        reference=next((row.name for row in rows if row.method == method), None),
        methods=methods,
        criterion="; ".join(dict.fromkeys(criteria)),
        scales=scales_of(variants),
        active=comparison.active,
        failed=sum(len(row.failures) for row in rows),
        rows=rows,
        rankings=rankings,
        table=content_of(tasks, rankings, repeats.warning),
        missing=list(comparison.missing),
    )


def _find_method(design: Design, name: str) -> str:
    known = {method: method for method in design.methods} | design.method_of
    if name not in known:
        hint = suggest(name, list(known)[:20])
        raise InvalidError("reference", f"There is no such variant or method. {hint}")
    return known[name]
