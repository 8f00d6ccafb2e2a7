"""Start, list and control runs."""

from typing import Annotated

from fastapi import APIRouter, Body, Query
from pydantic import Field, StringConstraints

from xcs_dashboard import limits
from xcs_dashboard.schemas.runs import Count, Model, Name, Notes, Pace, RunView, Status
from xcs_dashboard.server.api.dependencies import LabDep, RunDep
from xcs_dashboard.store.runs import Selection
from xcs_engine import RunSpec
from xcs_engine.model import SpecModel

router = APIRouter(prefix="/runs", tags=["runs"])

EXAMPLES = [
    {"environment": {"kind": "woods", "map": "woods2"}, "seed": 1, "pace": "auto"},
    {"environment": {"kind": "multiplexer", "bits": 11}, "params": {"selection": "tournament"}},
]


class NewRun(RunSpec):
    """A run spec, and how to start it."""

    pace: Pace = None
    paused: bool = Field(default=False, description="Wait at problem 0 until resumed or stepped.")

    def spec(self) -> RunSpec:
        return RunSpec.model_construct(
            **{name: getattr(self, name) for name in RunSpec.model_fields}
        )


class RunPage(Model):
    total: int
    runs: list[RunView]


class Labels(SpecModel):
    name: Annotated[Name, StringConstraints(strip_whitespace=True)] | None = None
    notes: Notes | None = None


class NewPace(SpecModel):
    pace: Pace


class Step(SpecModel):
    problems: int = Field(default=1, ge=1, le=limits.MAX_STEP_PROBLEMS)


@router.post("", status_code=201)
async def create_run(lab: LabDep, request: Annotated[NewRun, Body(examples=EXAMPLES)]) -> RunView:
    return await lab.create(request.spec(), request.pace, paused=request.paused)


@router.get("")
async def list_runs(
    lab: LabDep,
    offset: Count = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    group: Annotated[str | None, Query(description="Only this experiment's runs.")] = None,
    grouped: Annotated[bool, Query(description="Include experiments' runs.")] = False,
    status: Annotated[list[Status] | None, Query()] = None,
    parent: Annotated[str | None, Query(description="Only the forks of this run.")] = None,
) -> RunPage:
    """Newest first."""
    total, runs = await lab.page(Selection(group, grouped, status or (), offset, limit, parent))
    return RunPage(total=total, runs=runs)


@router.get("/{run_id}")
async def get_run(run: RunDep) -> RunView:
    return run


@router.patch("/{run_id}")
async def label_run(lab: LabDep, run_id: str, labels: Labels) -> RunView:
    return await lab.edit(run_id, labels.name, labels.notes)


@router.delete("/{run_id}", status_code=204)
async def delete_run(lab: LabDep, run_id: str) -> None:
    await lab.delete(run_id)


@router.post("/{run_id}/pause")
async def pause_run(lab: LabDep, run_id: str) -> RunView:
    return await lab.pause(run_id)


@router.post("/{run_id}/resume")
async def resume_run(lab: LabDep, run_id: str) -> RunView:
    """Go on with a paused run, or try a failed one again from its last state."""
    return await lab.resume(run_id)


@router.post("/{run_id}/stop")
async def stop_run(lab: LabDep, run_id: str) -> RunView:
    return await lab.stop(run_id)


@router.post("/{run_id}/step")
async def step_run(lab: LabDep, run_id: str, step: Step | None = None) -> RunView:
    """Advance a paused run by one problem or a few. Answers once they are done."""
    return await lab.step(run_id, (step or Step()).problems)


@router.put("/{run_id}/pace")
async def set_pace(lab: LabDep, run_id: str, request: NewPace) -> RunView:
    return await lab.set_pace(run_id, request.pace)
