"""Copy a run or an experiment as curl, Python or a spec file."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from xcs_dashboard.api.dependencies import LabDep, RunDep
from xcs_dashboard.experiments.running import Definition
from xcs_dashboard.snippets import Address, Snippets, experiment_snippets, run_snippets

router = APIRouter(tags=["snippets"])


async def _address(
    request: Request,
    url: Annotated[
        str | None,
        Query(max_length=2000, pattern=r"^https?://\S+$", description="How you reach this server."),
    ] = None,
) -> Address:
    needs_token = request.app.state.policy.tokens is not None
    return Address((url or str(request.base_url)).rstrip("/"), needs_token)


AddressDep = Annotated[Address, Depends(_address)]


@router.get("/runs/{run_id}/snippets")
def get_run_snippets(run: RunDep, address: AddressDep) -> Snippets:
    return run_snippets(run, address)


@router.get("/experiments/{experiment_id}/snippets")
async def get_experiment_snippets(lab: LabDep, experiment_id: str, address: AddressDep) -> Snippets:
    group = await lab.groups.get(experiment_id)
    return experiment_snippets(Definition.model_validate(group.definition).spec, address)
