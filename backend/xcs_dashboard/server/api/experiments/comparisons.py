"""Curves, results and files of an experiment, or of any runs laid over each other."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import Field

from xcs_dashboard.experiments.comparison import (
    Comparison,
    find_runs,
    group_variants,
    reserve_for,
    single_variants,
)
from xcs_dashboard.experiments.curves.means import MOST_DRAWN, CurveQuery, curves_of
from xcs_dashboard.experiments.exports import spreadsheets
from xcs_dashboard.experiments.exports.drawing import MEDIA_TYPES, ImageFormat, draw_curves
from xcs_dashboard.experiments.exports.report import experiment_report
from xcs_dashboard.experiments.results.seeds import SeedResult, seed_results
from xcs_dashboard.experiments.results.table import (
    Results,
    ResultsQuery,
    Threshold,
    results_of,
    threshold_for,
)
from xcs_dashboard.experiments.running import Definition
from xcs_dashboard.schemas.curves import Curves
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import OVERLAY, LabDep
from xcs_dashboard.server.api.downloads import download, moment_name, short

router = APIRouter(
    prefix="/experiments/{experiment_id}", tags=["experiments"], route_class=CostlyRoute
)

CSV = "text/csv; charset=utf-8"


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


class FigureQuery(CurveQuery):
    log: bool = Field(default=False, description="Put problems on a logarithmic axis.")


class ReportQuery(ResultsQuery):
    variant: list[str] = Field(default=[], max_length=MOST_DRAWN, description="Those to draw.")


@router.get("/curves")
def get_curves(comparison: ComparisonDep, query: Annotated[CurveQuery, Query()]) -> Curves:
    """Each variant's mean over its seeds so far, with a 95% band."""
    return curves_of(comparison, query)


@router.get("/results")
def get_results(comparison: ComparisonDep, query: Annotated[ResultsQuery, Query()]) -> Results:
    return results_of(comparison, query)


@router.get("/seeds")
def get_seeds(
    comparison: ComparisonDep, variant: str, threshold: Threshold = None
) -> list[SeedResult]:
    """The result of each of a variant's runs."""
    chosen = comparison.find(variant)
    return seed_results(comparison, chosen, chosen.runs, threshold_for(chosen, threshold))


@router.get("/curves.csv", response_class=Response)
def download_curves(comparison: ComparisonDep, name: NameDep) -> Response:
    """Every point of every run."""
    return download(spreadsheets.curves_csv(comparison), f"{name} curves", "csv", CSV)


@router.get("/seeds.csv", response_class=Response)
def download_seeds(
    comparison: ComparisonDep, name: NameDep, threshold: Threshold = None
) -> Response:
    return download(spreadsheets.seeds_csv(comparison, threshold), f"{name} seeds", "csv", CSV)


@router.get("/results.csv", response_class=Response)
def download_results(
    comparison: ComparisonDep, name: NameDep, query: Annotated[ResultsQuery, Query()]
) -> Response:
    content = spreadsheets.results_csv(results_of(comparison, query))
    return download(content, f"{name} results", "csv", CSV)


@router.get("/figure.{suffix}", response_class=Response)
def download_figure(
    comparison: ComparisonDep,
    name: NameDep,
    suffix: ImageFormat,
    query: Annotated[FigureQuery, Query()],
) -> Response:
    """The curves for print: six inches wide, on white, and at 300 dpi as a PNG."""
    image = draw_curves(curves_of(comparison, query), suffix, (query.start, query.end), query.log)
    zoom = f"{query.start} to {query.end or 'end'}" if query.start or query.end else ""
    name = f"{name} {query.metric} {zoom} {'log' * query.log}"
    return download(image, name, suffix, MEDIA_TYPES[suffix])


@router.get("/report.html", response_class=Response)
def download_report(
    comparison: ComparisonDep,
    group: GroupDep,
    name: NameDep,
    query: Annotated[ReportQuery, Query()],
) -> Response:
    spec = Definition.model_validate(group.definition).spec if group else None
    notes = group.notes if group else ""
    page = experiment_report(comparison, results_of(comparison, query), spec, notes, query.variant)
    return download(page, name, "html", "text/html")
