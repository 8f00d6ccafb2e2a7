"""Go back to an earlier population, extend a run, or fork it."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field

from xcs_dashboard.schemas.runs import Count, Model, Pace, RunView
from xcs_dashboard.server.api.dependencies import LabDep
from xcs_engine.limits import MAX_PROBLEMS
from xcs_engine.model import SpecModel

router = APIRouter(prefix="/runs/{run_id}", tags=["history"])


class History(Model):
    points: list[int] = Field(description="Problem counts that are quick to look at with `at`.")


class Extension(SpecModel):
    problems: int = Field(ge=1, le=MAX_PROBLEMS, description="How many more explore problems.")


class Fork(SpecModel):
    at: Count | None = Field(default=None, description="Where to fork. By default, at the latest.")
    changes: dict[str, Any] = Field(
        default={},
        description="A partial spec. Its `problems` counts from the start of the original.",
        examples=[{"params": {"chi": 0, "mu": 0}}],
    )
    pace: Pace = None


@router.get("/history")
async def get_history(lab: LabDep, run_id: str) -> History:
    return History(points=await lab.history(run_id))


@router.post("/extend")
async def extend_run(lab: LabDep, run_id: str, extension: Extension) -> RunView:
    """Make the run longer. It learns as a run of that length would. Points keep their spacing."""
    return await lab.extend(run_id, extension.problems)


@router.post("/fork", status_code=201)
async def fork_run(lab: LabDep, run_id: str, fork: Fork) -> RunView:
    """Start a new run from this one's population and curves. The original is untouched."""
    return await lab.fork(run_id, fork.at, fork.changes, fork.pace)
