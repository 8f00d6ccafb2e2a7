"""What a form needs: the spec's schema, and what a partial spec comes to."""

from functools import cache
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.dependencies import changes_nothing
from xcs_engine import RunSpec
from xcs_engine.environments.info import TaskDescription
from xcs_engine.runtime.cost import Cost, estimate
from xcs_engine.spec.relevance import idle_settings

router = APIRouter(prefix="/spec", tags=["spec"])

_schema = cache(RunSpec.model_json_schema)


class Resolved(Model):
    spec: RunSpec
    environment: TaskDescription
    estimate: Cost
    idle: list[str] = Field(description="The paths of the settings that have no effect on it.")


@router.get("/schema")
def spec_schema() -> dict[str, Any]:
    """The JSON schema of a run spec, with each parameter's symbol, meaning and range."""
    return _schema()


@router.post("/resolve")
@changes_nothing
def resolve_spec(spec: RunSpec) -> Resolved:
    """Check a spec and fill in what it leaves out, without starting it."""
    return Resolved(
        spec=spec,
        environment=spec.environment.describe(),
        estimate=estimate(spec),
        idle=idle_settings(spec),
    )
