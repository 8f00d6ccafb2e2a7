"""The state of the server itself."""

from importlib.metadata import version
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import Field

import xcs_engine.limits
from xcs_dashboard import limits
from xcs_dashboard.schemas.runs import Model, new_id
from xcs_dashboard.server.access.guard import READ_ONLY
from xcs_dashboard.server.api.dependencies import LabDep
from xcs_dashboard.workers.protocol import EngineStatus

router = APIRouter(tags=["server"])

VERSION = version("xcs-dashboard")
INSTANCE = new_id()
LIMITS = {
    name.lower(): value
    for module in (xcs_engine.limits, limits)
    for name, value in vars(module).items()
    if name.startswith("MAX_")
}


class Health(Model):
    status: Literal["ok"] = "ok"


class ServerView(Model):
    version: str = VERSION
    engine_version: str = xcs_engine.ENGINE_VERSION
    instance: str = Field(description="Differs after each start of the server.")
    engine: EngineStatus
    workers: int = Field(description="How many slices can be computed at once.")
    read_only: bool = Field(description="Whether this request came through the read-only link.")
    view_token: str | None = Field(description="For sharing, if the server uses tokens.")
    shared_url: str | None = Field(description="Where others reach it, if it uses tokens.")
    message: str | None = Field(description="What is wrong with the disk or the workers.")
    limits: dict[str, float] = LIMITS


@router.get("/health")
async def health() -> Health:
    """Needs no token."""
    return Health()


@router.get("/server")
async def describe_server(lab: LabDep, request: Request) -> ServerView:
    workers, policy = lab.scheduler.workers, request.app.state.policy
    return ServerView(
        instance=INSTANCE,
        engine=workers.engine,
        workers=workers.capacity,
        read_only=request.scope[READ_ONLY],
        view_token=policy.tokens and policy.tokens.read_only,
        shared_url=policy.shared_url,
        message=lab.job_cache.storage_problem or workers.message,
    )
