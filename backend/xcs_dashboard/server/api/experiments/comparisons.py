"""Curves, results and files of an experiment, or of any runs laid over each other."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response

from xcs_dashboard.experiments.comparison import (
    Comparison,
    find_runs,
    group_variants,
    reserve_for,
    single_variants,
)
from xcs_dashboard.experiments.curves.chart import ChartQuery, chart_of
from xcs_dashboard.experiments.curves.means import MOST_DRAWN, CurveQuery, curves_of
from xcs_dashboard.experiments.exports import spreadsheets
from xcs_dashboard.experiments.exports.drawing import (
    MEDIA_TYPES,
    FigureQuery,
    ImageFormat,
    draw_curves,
)
from xcs_dashboard.experiments.exports.latex import results_tex
from xcs_dashboard.experiments.exports.report import experiment_report, report_images
from xcs_dashboard.experiments.results.seeds import SeedResult, seed_results
from xcs_dashboard.experiments.results.table import Results, ResultsQuery, results_of
from xcs_dashboard.experiments.results.thresholds import ThresholdQuery, thresholds_of
from xcs_dashboard.experiments.running import Definition
from xcs_dashboard.reproduction.catalog import figures
from xcs_dashboard.reproduction.reporting import figure_report
from xcs_dashboard.schemas.curves import Chart, Curves
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import OVERLAY, LabDep
from xcs_dashboard.server.api.downloads import download, moment_name, short
from xcs_dashboard.server.api.population.baseline import with_baseline

router = APIRouter(
    prefix="/experiments/{experiment_id}", tags=["experiments"], route_class=CostlyRoute
)

CSV = "text/csv; charset=utf-8"
PIECES_TOGETHER = 8


async def _group(
    lab: LabDep,
    experiment_id: Annotated[str, Path(description=f"Or `{OVERLAY}`, for only the given runs.")],
) -> Group | None:
    return None if experiment_id == OVERLAY else await lab.groups.get(experiment_id)


GroupDep = Annotated[Group | None, Depends(_group)]


async def _comparison(
    lab: LabDep,
    group: GroupDep,
    run: Annotated[
        list[str] | None, Query(max_length=MOST_DRAWN, description="Runs to lay over the others.")
    ] = None,
) -> Comparison:
    variants = await group_variants(lab, group.id) if group else []
    overlaid, missing = await find_runs(lab, run or [])
    variants += single_variants(overlaid, beside=variants)
    await reserve_for(variants)
    alone = overlaid[0].name if len(overlaid) == 1 else "Comparison"
    return Comparison(lab, group.name if group else alone, variants, missing)


ComparisonDep = Annotated[Comparison, Depends(_comparison)]


async def _file_name(comparison: ComparisonDep, group: GroupDep) -> str:
    """The experiment's name, or else which runs these are."""
    if group:
        return short(group.name)
    runs = [variant.runs[0] for variant in comparison.variants]
    if len(runs) == 1:
        return moment_name(runs[0])
    return f"Comparison of runs {short(' '.join(str(run.number) for run in runs))}"


NameDep = Annotated[str, Depends(_file_name)]


async def _drawn(
    lab: LabDep,
    comparison: ComparisonDep,
    baseline: Annotated[bool, Query(description="Draw Q-learning beside the one run.")] = False,
) -> Comparison:
    return await with_baseline(lab, comparison) if baseline else comparison


class SeedsQuery(ThresholdQuery):
    variant: str


class ReportQuery(ResultsQuery, FigureQuery):
    pass


ResultsAsked = Annotated[ResultsQuery, Query()]


@router.get("/curves")
def get_curves(comparison: ComparisonDep, query: Annotated[CurveQuery, Query()]) -> Curves:
    """Each variant's mean over its seeds so far, with a 95% band."""
    return curves_of(comparison, query)


@router.get("/chart")
def get_chart(comparison: ComparisonDep, query: Annotated[ChartQuery, Query()]) -> Chart:
    """The same curves in panels, by task and metric, as the page and the figures draw them."""
    return chart_of(comparison, query)


@router.get("/results")
def get_results(comparison: ComparisonDep, query: ResultsAsked) -> Results:
    return results_of(comparison, query)


@router.get("/seeds")
def get_seeds(comparison: ComparisonDep, query: Annotated[SeedsQuery, Query()]) -> list[SeedResult]:
    """The result of each of a variant's runs."""
    chosen = comparison.find(query.variant)
    threshold = thresholds_of(comparison.variants, query)[chosen.name]
    return seed_results(comparison, chosen, chosen.runs, threshold)


@router.get("/curves.csv", response_class=Response)
def download_curves(comparison: ComparisonDep, name: NameDep) -> Response:
    """Every point of every run."""
    pieces = spreadsheets.curves_csv(comparison)
    # Each piece passes between threads twice, so they go several at a time.
    joined = iter(lambda: b"".join(islice(pieces, PIECES_TOGETHER)), b"")
    return download(joined, f"{name} curves", "csv", CSV)


@router.get("/seeds.csv", response_class=Response)
def download_seeds(
    comparison: ComparisonDep, name: NameDep, query: Annotated[ThresholdQuery, Query()]
) -> Response:
    return download(spreadsheets.seeds_csv(comparison, query), f"{name} seeds", "csv", CSV)


@router.get("/results.csv", response_class=Response)
def download_results(comparison: ComparisonDep, name: NameDep, query: ResultsAsked) -> Response:
    content = spreadsheets.results_csv(results_of(comparison, query))
    return download(content, f"{name} results", "csv", CSV)


@router.get("/ranks.csv", response_class=Response)
def download_ranks(comparison: ComparisonDep, name: NameDep, query: ResultsAsked) -> Response:
    """Each method's mean ranks across the tasks."""
    content = spreadsheets.ranks_csv(results_of(comparison, query))
    return download(content, f"{name} ranks", "csv", CSV)


@router.get("/results.tex", response_class=Response)
def download_latex(comparison: ComparisonDep, name: NameDep, query: ResultsAsked) -> Response:
    """The results and the ranks as LaTeX tables."""
    content = results_tex(comparison.name, results_of(comparison, query))
    return download(content, f"{name} results", "tex", "text/x-tex; charset=utf-8")


@router.get("/figure.{suffix}", response_class=Response)
def download_figure(
    comparison: Annotated[Comparison, Depends(_drawn)],
    name: NameDep,
    suffix: ImageFormat,
    query: Annotated[FigureQuery, Query()],
) -> Response:
    """The curves for print: six inches wide, on white, and at 300 dpi as a PNG."""
    image = draw_curves(comparison, query, suffix)
    zoom = f"{query.start} to {query.end or 'end'}" if query.start or query.end else ""
    name = f"{name} {short(' '.join(query.metric))} {zoom} {'log' * query.log}"
    return download(image, name, suffix, MEDIA_TYPES[suffix])


@router.get("/report.html", response_class=Response)
def download_report(
    comparison: ComparisonDep,
    group: GroupDep,
    name: NameDep,
    query: Annotated[ReportQuery, Query()],
) -> Response:
    """With the paper's claims and their verdicts, if this is a figure of the gallery."""
    results, images = results_of(comparison, query), report_images(comparison, query)
    definition = group and Definition.model_validate(group.definition)
    spec, notes = definition.spec if definition else None, group.notes if group else ""
    figure = figures().get(definition.figure) if definition and definition.figure else None
    if figure and spec and figure.experiment.is_same_but_for_seeds(spec):
        page = figure_report(figure, comparison, results, spec, notes, images)
    else:
        page = experiment_report(comparison, results, spec, notes, images)
    return download(page, name, "html", "text/html")
