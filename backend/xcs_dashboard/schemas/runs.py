"""Runs and groups of runs, as the store, the scheduler and the API all see them."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from xcs_dashboard import limits
from xcs_engine import RunSpec
from xcs_engine.environments.info import TaskDescription
from xcs_engine.environments.registry import KINDS
from xcs_engine.limits import MAX_NAME_LENGTH, MAX_SEED
from xcs_engine.spec.plugins.recorded import TASK

Status = Literal["queued", "running", "paused", "finished", "stopped", "failed"]
ACTIVE: tuple[Status, ...] = ("queued", "running")

Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
Notes = Annotated[str, Field(max_length=limits.MAX_NOTES_LENGTH)]
Count = Annotated[int, Field(ge=0, le=MAX_SEED)]  # what JavaScript holds exactly
SLOWEST_PACE, FASTEST_PACE = 0.01, 1e9


def _explain_pace(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    """One message for the whole union, in place of one for each of its members."""
    try:
        return handler(value)
    except ValidationError:
        raise ValueError(
            f'Input should be a number from {SLOWEST_PACE} to {FASTEST_PACE:,.0f}, "auto" or null'
        ) from None


Pace = Annotated[
    Annotated[float, Field(ge=SLOWEST_PACE, le=FASTEST_PACE)] | Literal["auto"] | None,
    WrapValidator(_explain_pace),
    Field(
        description='Explore problems a second, "auto" to start slowly and last about 30 s, '
        "or null for flat out."
    ),
]


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    return datetime.now(UTC)


class Model(BaseModel):
    """A response, in which a field with a default is still always present."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Progress(Model):
    """How far a run has come. One is kept with each stored state."""

    problems_done: Count = 0
    solved_at: Count | None = None
    latest: dict[str, float] = Field(default={}, description="The last metrics point.")
    standing: dict[str, float] = Field(
        default={},
        description="`macroclassifiers` now, and `performance` over the last 1,000 test problems "
        "(100 on a multi-step task), even between two points. A table of classes also has "
        "`balanced_accuracy`.",
    )
    compute_seconds: float = Field(default=0, ge=0, allow_inf_nan=False)
    engine_version: Name = Field(description="The version that last advanced the run.")
    platform: Name = Field(description="The platform that last advanced the run.")


class RunSummary(Progress):
    """All of a run that changes as it goes. Cheap to read, since it holds no spec."""

    id: str
    number: int = Field(description="1 for the store's first run, and so on.")
    name: Name
    notes: Notes = ""
    status: Status
    message: str | None = Field(
        default=None, description="Why the run failed, was paused or waits."
    )
    notices: list[Notes] = Field(
        default=[], max_length=64, description="Which operators run as plain Python, and why."
    )
    group_id: str | None = None
    variant: Name | None = None
    seed: Count
    problems: Count
    pace: Pace = None
    rate: float | None = Field(default=None, description="Explore problems a second, now.")
    seconds_left: float | None = None
    created_at: datetime

    def progress(self) -> Progress:
        return Progress.model_construct(
            **{name: getattr(self, name) for name in Progress.model_fields}
        )

    def update(self, **changes: Any) -> None:
        for name, value in changes.items():
            setattr(self, name, value)


class Parent(Model):
    """The run that a fork was taken from, and at how many problems."""

    id: str
    problems: Count


class RunDetails(Model):
    """All of a run that stays the same as it goes."""

    spec: RunSpec
    environment: TaskDescription
    parent: Parent | None = None
    from_spec: bool = Field(
        default=True,
        description="Whether the spec alone repeats the run. It does not for a fork, "
        "or for a run that began with a given population.",
    )

    @model_validator(mode="before")
    @classmethod
    def _open_stored_spec(cls, fields: Any) -> Any:
        """Its task may be missing here, and an earlier release may have said less of it."""
        if not (isinstance(fields, dict) and isinstance(fields.get("spec"), dict)):
            return fields
        stored = fields["spec"]
        task = stored.get("environment")
        if isinstance(task, dict) and str(task.get("kind")) not in KINDS:
            # Format 1 did not record plugins in the spec.
            use = {"digest": "", "task": fields.get("environment")}
            stored = {"plugins": {f"{TASK}:{task.get('kind')}": use}} | stored
        spec = RunSpec.model_validate(stored)
        return fields | {"spec": spec, "environment": spec.environment.describe()}

    @property
    def full_state_bytes(self) -> int:
        """About how large the run's state is once its population is full."""
        return self.spec.params.population_size * (80 + self.environment.condition_bits // 4)


class RunView(RunDetails, RunSummary):
    """A run."""


class Group(Model):
    """Runs that are started and controlled as one. Its maker gives `definition` a meaning."""

    id: str
    name: Name
    notes: Notes = ""
    created_at: datetime
    definition: dict[str, JsonValue]
    order: list[str] = Field(
        default=[], description="Its variants, once it has grown and its runs are out of turn."
    )
