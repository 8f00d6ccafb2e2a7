"""Maps, and the animat of a run in the woods."""

from typing import Annotated

from fastapi import APIRouter, Body, Query

from xcs_dashboard.schemas.runs import Count
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import RunDep, StateDep, changes_nothing
from xcs_engine import analysis
from xcs_engine.analysis.woods.animat import Walk
from xcs_engine.analysis.woods.maps import MapSurvey, survey, woods_of
from xcs_engine.analysis.woods.policy import Policy
from xcs_engine.environments.woods import Woods
from xcs_engine.environments.woods.grid import parse_pasted
from xcs_engine.environments.woods.maps import MAPS
from xcs_engine.limits import MAX_STEPS

router = APIRouter(tags=["woods"], route_class=CostlyRoute)


@router.get("/maps")
def list_maps() -> dict[str, tuple[str, ...]]:
    """The rows of each published map."""
    return {str(name): rows for name, rows in MAPS.items()}


@router.post("/maps/survey")
@changes_nothing
def survey_map(rows: Annotated[list[str], Body(embed=True)]) -> MapSurvey:
    """Check a map, and find its optimum, its misleading cells and the memory that it needs."""
    return survey(Woods(rows=parse_pasted(rows).rows))


@router.get("/runs/{run_id}/woods")
def survey_run_map(run: RunDep) -> MapSurvey:
    return survey(woods_of(run.spec))


@router.get("/runs/{run_id}/woods/policy")
def read_policy(state: StateDep) -> Policy:
    """The greedy move and its predicted payoff in each blank cell."""
    return analysis.policy(state)


@router.get("/runs/{run_id}/woods/walk")
def walk(
    state: StateDep,
    cell: Annotated[Count | None, Query(description="Where to start. Random if left out.")] = None,
    steps: Annotated[int | None, Query(ge=1, le=MAX_STEPS)] = None,
    seed: Annotated[Count, Query(description="Decides the start and ties between moves.")] = 0,
    situation: Annotated[Count | None, Query(description="An earlier walk's, to go on.")] = None,
) -> Walk:
    """A test problem under the current population, which is only read."""
    return analysis.walk(state, cell, steps, seed, situation)
