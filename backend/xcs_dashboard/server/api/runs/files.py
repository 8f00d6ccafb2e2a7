"""Export a run or an experiment to one file, and import it."""

import asyncio
import tempfile
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response

from xcs_dashboard import archive, limits
from xcs_dashboard.experiments.running import Definition
from xcs_dashboard.schemas.runs import Group, Model
from xcs_dashboard.server.access.guard import MAX_BODY_BYTES
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import FILE_BODY, LabDep, RunDep
from xcs_dashboard.server.api.downloads import download_archive, moment_name, short

router = APIRouter(tags=["files"], route_class=CostlyRoute)


class Imported(Model):
    kind: Literal["run", "experiment"]
    id: str


@router.get(
    "/runs/{run_id}/export",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
async def export_run(lab: LabDep, run: RunDep) -> Response:
    """The run with its curves, its history and any table that it learns from."""
    write = partial(archive.export_run, lab, run.id)
    return download_archive(moment_name(run), write, lab.database.path.parent)


@router.get("/experiments/{experiment_id}/export", response_class=Response)
async def export_experiment(lab: LabDep, experiment_id: str) -> Response:
    """The experiment with every run, as one file for `POST /api/import`."""
    group = await lab.groups.get(experiment_id)
    write = partial(archive.export_group, lab, group.id)
    return download_archive(short(group.name), write, lab.database.path.parent)


@router.post("/import", status_code=201, openapi_extra=FILE_BODY)
async def import_file(lab: LabDep, request: Request) -> Imported:
    """Add an exported run or experiment, or a `Run.to_bytes()`. Unfinished runs arrive paused."""
    request.scope[MAX_BODY_BYTES] = limits.MAX_ARCHIVE_BYTES
    with tempfile.TemporaryFile(dir=lab.database.path.parent) as file:
        async for chunk in request.stream():
            await asyncio.to_thread(file.write, chunk)
        imported = await archive.import_archive(lab, file, Definition.model_validate)
    return Imported(kind="experiment" if isinstance(imported, Group) else "run", id=imported.id)
