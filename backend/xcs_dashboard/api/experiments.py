"""Start, list and control experiments."""

from functools import partial

from fastapi import APIRouter, Response
from pydantic import Field

from xcs_dashboard import archive
from xcs_dashboard.api.dependencies import LabDep, archive_response, changes_nothing
from xcs_dashboard.api.runs import Labels
from xcs_dashboard.errors import ConflictError
from xcs_dashboard.experiments import running
from xcs_dashboard.experiments.running import Experiment, ExperimentSummary
from xcs_dashboard.experiments.spec import ExperimentSpec
from xcs_dashboard.lab import Lab
from xcs_dashboard.models import Model
from xcs_dashboard.scheduler.controls import TRANSITIONS, Action
from xcs_engine.cost import estimate

router = APIRouter(prefix="/experiments", tags=["experiments"])


class Plan(Model):
    variants: list[str]
    runs: int
    problems: int
    seconds: float = Field(description="On one core. It can be off by a few times.")


@router.post("", status_code=201)
async def create_experiment(lab: LabDep, spec: ExperimentSpec) -> Experiment:
    return await running.describe(lab, (await running.start(lab, spec)).id)


@router.post("/plan")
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


@router.get("")
async def list_experiments(lab: LabDep) -> list[ExperimentSummary]:
    """Newest first."""
    groups = await lab.groups.all()
    return [running.summarise(group, await lab.groups.counts(group.id)) for group in groups]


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


@router.get("/{experiment_id}/export", response_class=Response)
async def export_experiment(lab: LabDep, experiment_id: str) -> Response:
    """The experiment with every run, as one file for `POST /api/import`."""
    group = await lab.groups.get(experiment_id)
    return await archive_response(group.name, partial(archive.export_group, lab, group.id))
