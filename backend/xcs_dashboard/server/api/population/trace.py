"""The step inspector's data: one step of a real problem, traced on a copy of the run."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Query
from pydantic import ValidationError

from xcs_dashboard.schemas.runs import Count
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep, RunDep
from xcs_dashboard.service.plugins import advance_here
from xcs_engine import analysis
from xcs_engine.analysis.inspector.tracing import Sought, Trace
from xcs_engine.limits import MAX_PROBLEMS

router = APIRouter(prefix="/runs/{run_id}", tags=["population"], route_class=CostlyRoute)


@router.get("/trace")
async def trace_step(
    lab: LabDep,
    run: RunDep,
    at: Annotated[Count | None, Query(description="Trace the problem after this many.")] = None,
    problem: Annotated[
        int | None,
        Query(ge=1, le=MAX_PROBLEMS, description="Or trace this one, done or still to come."),
    ] = None,
    step: Annotated[Count, Query(description="From 0, through its test problem too.")] = 0,
    seek: Annotated[Sought | None, Query(description="Go on to the next such event.")] = None,
    rule: Annotated[
        Count | None, Query(description="Work the formulas out for this id, where it takes part.")
    ] = None,
) -> Trace:
    if problem is not None:
        at = min(problem - 1, run.problems_done)
    state = await lab.state(run.id, at)
    ahead = 0 if problem is None else problem - 1 - state.problems_done

    def work() -> Trace:
        try:
            return analysis.trace(state, ahead, step, seek, rule)
        except ValidationError as refusal:
            # Its frames hold copies of the run, which a future would keep until a collection.
            raise refusal.with_traceback(None) from None

    return await to_thread.run_sync(advance_here, state.spec, work)
