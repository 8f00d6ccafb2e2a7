"""The gallery of the papers' figures, with the verdicts of their latest runs."""

from contextlib import suppress
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query, Response
from pydantic import Field

from xcs_dashboard.errors import ConflictError, NotFoundError
from xcs_dashboard.experiments import running
from xcs_dashboard.experiments.comparison import off_loop
from xcs_dashboard.experiments.exports.drawing import MEDIA_TYPES, ImageFormat
from xcs_dashboard.limits import MAX_FIGURE_SEEDS, PAPERS_SEEDS
from xcs_dashboard.reproduction.catalog import Figure, figures, find_figure
from xcs_dashboard.reproduction.scaling import draw_fit
from xcs_dashboard.reproduction.verdicts import Judgement, judge
from xcs_dashboard.schemas.experiments import Experiment, ExperimentSummary
from xcs_dashboard.schemas.runs import Group, Model
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep
from xcs_dashboard.server.api.downloads import download
from xcs_dashboard.service.lab import Lab

router = APIRouter(prefix="/figures", tags=["figures"], route_class=CostlyRoute)

Seeds = Annotated[int, Query(ge=1, le=MAX_FIGURE_SEEDS)]


class Exhibit(Model):
    figure: Figure
    experiment: ExperimentSummary | None = Field(description="The latest run of the figure.")
    judgement: Judgement


@router.get("")
async def list_figures(lab: LabDep) -> list[Exhibit]:
    groups = await lab.groups.all()
    gallery = await to_thread.run_sync(figures)
    return [await _exhibit(lab, figure, groups) for figure in gallery.values()]


@router.post("/run", status_code=201)
async def run_all_figures(lab: LabDep, seeds: Seeds = PAPERS_SEEDS) -> list[Experiment]:
    """Start each figure that has not been run."""
    groups = await lab.groups.all()
    missing = [figure for figure in figures().values() if not _attempts(figure, groups)]
    lab.intake.check_room(seeds * sum(len(figure.experiment.variants) for figure in missing))
    return [await run_figure(lab, figure.id, seeds) for figure in missing]


@router.get("/{figure_id}")
async def get_figure(lab: LabDep, figure_id: str) -> Exhibit:
    return await _exhibit(lab, find_figure(figure_id), await lab.groups.all())


@router.post("/{figure_id}/run", status_code=201)
async def run_figure(lab: LabDep, figure_id: str, seeds: Seeds = PAPERS_SEEDS) -> Experiment:
    """Start the figure as an ordinary experiment."""
    group = await running.start(lab, find_figure(figure_id).with_seeds(seeds), figure_id)
    return await running.describe(lab, group.id)


@router.get("/{figure_id}/fit.{suffix}", response_class=Response)
async def download_fit(lab: LabDep, figure_id: str, suffix: ImageFormat) -> Response:
    """The fitted scaling law, for print."""
    fit = (await get_figure(lab, figure_id)).judgement.fit
    if fit is None:
        raise ConflictError("This figure has no fitted law yet.")
    image = await to_thread.run_sync(draw_fit, fit, suffix)
    return download(image, figure_id, suffix, MEDIA_TYPES[suffix])


async def _exhibit(lab: Lab, figure: Figure, groups: list[Group]) -> Exhibit:
    with suppress(NotFoundError):  # It was deleted meanwhile.
        if group := await _shown(lab, _attempts(figure, groups)):
            comparison = await running.comparison_of(lab, group)
            summary = running.summarise(group, await lab.groups.counts(group.id))
            judgement = await off_loop(lambda: judge(figure, comparison))
            return Exhibit(figure=figure, experiment=summary, judgement=judgement)
    judgement = await off_loop(lambda: judge(figure, None))
    return Exhibit(figure=figure, experiment=None, judgement=judgement)


def _attempts(figure: Figure, groups: list[Group]) -> list[Group]:
    """The experiments with just this figure's settings. An import may have others."""
    return [
        group
        for group in groups
        if group.definition.get("figure") == figure.id
        and figure.experiment.is_same_but_for_seeds(
            running.Definition.model_validate(group.definition).spec
        )
    ]


async def _shown(lab: Lab, attempts: list[Group]) -> Group | None:
    """The newest, but one that was stopped does not take the place of an earlier verdict."""
    for group in attempts:
        if running.summarise(group, await lab.groups.counts(group.id)).status != "stopped":
            return group
    return next(iter(attempts), None)
