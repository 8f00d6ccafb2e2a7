"""What a form needs: the spec's schema, and what a partial spec comes to."""

import json
from functools import cache
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import Field

from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.dependencies import changes_nothing
from xcs_engine import RunSpec
from xcs_engine.environments.info import TaskDescription
from xcs_engine.runtime.cost import Cost, estimate
from xcs_engine.spec.defaults import defaults_of
from xcs_engine.spec.relevance import idle_settings

router = APIRouter(prefix="/spec", tags=["spec"])

_schema = cache(RunSpec.model_json_schema)


class Resolved(Model):
    spec: RunSpec
    environment: TaskDescription
    estimate: Cost
    idle: list[str] = Field(description="The paths of the settings that have no effect on it.")
    defaults: dict[str, Any] = Field(
        description="What the lengths and each built-in parameter would be if left out."
    )


async def _as_sent(request: Request) -> bytes:
    return await request.body()


@router.get("/schema")
def spec_schema() -> dict[str, Any]:
    """The JSON schema of a run spec, with each parameter's symbol, meaning and range."""
    return _schema()


@router.post("/resolve")
@changes_nothing
def resolve_spec(spec: RunSpec, sent: Annotated[bytes, Depends(_as_sent)]) -> Resolved:
    """Check a spec and fill in what it leaves out, without starting it."""
    return Resolved(
        spec=spec,
        environment=spec.environment.describe(),
        estimate=estimate(spec),
        idle=idle_settings(spec),
        defaults=defaults_of(spec, json.loads(sent).get("params") or {}),
    )
