"""How well a run's rules fit the values that they are to predict."""

from typing import Annotated

from fastapi import APIRouter, Query

from xcs_dashboard.schemas.runs import Count
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import StateDep
from xcs_engine import analysis
from xcs_engine.analysis.fitting.agreement import Agreement

router = APIRouter(prefix="/runs/{run_id}", tags=["population"], route_class=CostlyRoute)

Picked = Annotated[Count | None, Query(description="The id of a rule to single out.")]


@router.get("/fit")
def get_fit(state: StateDep, rule: Picked = None) -> Agreement:
    """Predicted against actual values, with their mean error and R²."""
    return analysis.fit(state, rule)
