"""Start, list and control experiments."""

from contextlib import suppress

from fastapi import APIRouter
from pydantic import Field

from xcs_dashboard.errors import ConflictError, NotFoundError
from xcs_dashboard.experiments import running
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.experiments import Experiment, ExperimentSummary
from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import LabDep, changes_nothing
from xcs_dashboard.server.api.runs.control import Labels
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.scheduler.controls import TRANSITIONS, Action
from xcs_engine.runtime.cost import estimate

router = APIRouter(prefix="/experiments", tags=["experiments"])


class Plan(Model):
    variants: list[str]
    runs: int
    problems: int
    seconds: float = Field(description="On one core. It can be off by a few times.")


@router.post("", status_code=201)
async def create_experiment(lab: LabDep, spec: ExperimentSpec) -> Experiment:
    return await running.describe(lab, (await running.start(lab, spec)).id)


@changes_nothing
def plan_experiment(spec: ExperimentSpec) -> Plan:
    """Check a spec and give its size, without starting it."""
    variants = spec.resolve()
    return Plan(
        variants=list(variants),
        runs=len(variants) * spec.seeds,
        problems=sum(variant.problems for variant in variants.values()) * spec.seeds,
        seconds=sum(estimate(variant).seconds for variant in variants.values()) * spec.seeds,
    )


router.add_api_route("/plan", plan_experiment, methods=["POST"], route_class_override=CostlyRoute)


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
    await lab.groups.edit(experiment_id, labels.name, labels.notes)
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
    return await _control(lab, experiment_id, "resume")


@router.post("/{experiment_id}/stop")
async def stop_experiment(lab: LabDep, experiment_id: str) -> Experiment:
    return await _control(lab, experiment_id, "stop")


async def _control(lab: Lab, experiment_id: str, action: Action) -> Experiment:
    counts = await lab.groups.counts(experiment_id)
    if not any(counts.get(status) for status in TRANSITIONS[action][0]):
        status = running.summarise(await lab.groups.get(experiment_id), counts).status
        raise ConflictError(f"This experiment is {status}, so it has no run to {action}.")
    await getattr(lab.groups, action)(experiment_id)
    return await running.describe(lab, experiment_id)
