"""Copy a run or an experiment as curl, Python or a spec file."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from xcs_dashboard.experiments.comparison import group_variants
from xcs_dashboard.experiments.running import Definition
from xcs_dashboard.server.api.dependencies import LabDep, RunDep
from xcs_dashboard.server.snippets import Address, Snippets, experiment_snippets, run_snippets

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
async def get_run_snippets(lab: LabDep, run: RunDep, address: AddressDep) -> Snippets:
    first, *_ = await lab.states.landmarks(lab.job_cache.job(run.id))
    return await asyncio.to_thread(run_snippets, run, first.problems_done, address)


@router.get("/experiments/{experiment_id}/snippets")
async def get_experiment_snippets(lab: LabDep, experiment_id: str, address: AddressDep) -> Snippets:
    spec = Definition.model_validate((await lab.groups.get(experiment_id)).definition).spec
    variants = await group_variants(lab, experiment_id)
    return await asyncio.to_thread(experiment_snippets, spec, variants, address)
