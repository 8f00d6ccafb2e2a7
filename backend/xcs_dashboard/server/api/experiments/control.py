"""Start, list and control experiments."""

from contextlib import suppress

from fastapi import APIRouter

from xcs_dashboard.errors import ConflictError, NotFoundError
from xcs_dashboard.experiments import growing, running
from xcs_dashboard.experiments.planning import Plan, plan
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.experiments import Experiment, ExperimentSummary
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep, changes_nothing
from xcs_dashboard.server.api.runs.control import Labels
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.scheduler.controls import Action, statuses_allowing

router = APIRouter(prefix="/experiments", tags=["experiments"])


@router.post("", status_code=201)
async def create_experiment(lab: LabDep, spec: ExperimentSpec) -> Experiment:
    return await running.describe(lab, (await running.start(lab, spec)).id)


@changes_nothing
def plan_experiment(spec: ExperimentSpec) -> Plan:
    """Check a spec, and give its size and each variant's settings, without starting it."""
    return plan(spec)


@changes_nothing
async def plan_growth(lab: LabDep, experiment_id: str, spec: ExperimentSpec) -> Plan:
    """The same for what `PUT /spec` would add."""
    return await growing.plan(lab, experiment_id, spec)


router.add_api_route("/plan", plan_experiment, methods=["POST"], route_class_override=CostlyRoute)
router.add_api_route(
    "/{experiment_id}/plan", plan_growth, methods=["POST"], route_class_override=CostlyRoute
)


@router.get("")
async def list_experiments(lab: LabDep) -> list[ExperimentSummary]:
    """Newest first."""
    summaries = []
    for group in await lab.groups.all():
        with suppress(NotFoundError):  # It was deleted meanwhile.
            summaries.append(running.summarise(group, await lab.groups.counts(group.id)))
    return summaries


@router.get("/{experiment_id}")
async def get_experiment(lab: LabDep, experiment_id: str) -> Experiment:
    return await running.describe(lab, experiment_id)


@router.patch("/{experiment_id}")
async def edit_experiment(lab: LabDep, experiment_id: str, labels: Labels) -> Experiment:
    await running.relabel(lab, experiment_id, labels.name, labels.notes)
    return await running.describe(lab, experiment_id)


@router.put("/{experiment_id}/spec")
async def grow_experiment(lab: LabDep, experiment_id: str, spec: ExperimentSpec) -> Experiment:
    """Replace the spec by one with more seeds or variants. No run is done again."""
    await growing.grow(lab, experiment_id, spec)
    return await running.describe(lab, experiment_id)


@router.delete("/{experiment_id}", status_code=204)
async def delete_experiment(lab: LabDep, experiment_id: str) -> None:
    """Delete the experiment with all its runs."""
    await lab.groups.delete(experiment_id)


@router.post("/{experiment_id}/pause")
async def pause_experiment(lab: LabDep, experiment_id: str) -> Experiment:
    return await _control(lab, experiment_id, "pause")


@router.post("/{experiment_id}/resume")
async def resume_experiment(lab: LabDep, experiment_id: str) -> Experiment:
    """Go on with the paused and the stopped runs, and try the failed ones again."""
    return await _control(lab, experiment_id, "resume")


@router.post("/{experiment_id}/stop")
async def stop_experiment(lab: LabDep, experiment_id: str) -> Experiment:
    return await _control(lab, experiment_id, "stop")


async def _control(lab: Lab, experiment_id: str, action: Action) -> Experiment:
    counts = await lab.groups.counts(experiment_id)
    if not any(counts.get(status) for status in statuses_allowing(action, in_group=True)):
        status = running.summarise(await lab.groups.get(experiment_id), counts).status
        raise ConflictError(f"This experiment is {status}, so it has no run to {action}.")
    await getattr(lab.groups, action)(experiment_id)
    return await running.describe(lab, experiment_id)
