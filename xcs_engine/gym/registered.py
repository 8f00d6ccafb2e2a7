"""A Gymnasium task by its id. A spec can name it, and each run plays an object of its own."""

from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from xcs_engine import limits
from xcs_engine.environments.info import EnvironmentInfo, View, groups_of
from xcs_engine.errors import PluginError, refusal
from xcs_engine.gym import library
from xcs_engine.gym.playing import GymTask
from xcs_engine.gym.spaces import Senses, scale
from xcs_engine.gym.surveying import Bounds, Survey, survey, workable_ids
from xcs_engine.model import setting
from xcs_engine.spec.plugins.recorded import CHANGED
from xcs_engine.tables.sheets.columns import NumericColumn

_scale = lru_cache(32)(scale)
_kept_senses = lru_cache(8)(GymTask._senses)


def _offer_ids(schema: dict[str, Any]) -> None:
    schema["primary"] = True
    if ids := workable_ids():
        schema |= {"enum": ids, "labels": dict(zip(ids, ids, strict=True))}


class Gymnasium(GymTask):
    """A task from Gymnasium's registry, with discrete actions. Performance is its reward."""

    kind: Literal["gymnasium"] = "gymnasium"
    id: str = Field(
        "FrozenLake-v1",
        title="Task",
        description="An id that is registered with Gymnasium.",
        max_length=limits.MAX_NAME_LENGTH,
        json_schema_extra=_offer_ids,
    )
    max_steps: int | None = setting(
        None,
        "Step limit",
        "An episode is cut off after this many steps. If left out, the task's own limit, or 1,000.",
        ge=1,
        le=limits.MAX_STEPS,
    )
    payoff_range: float | None = setting(
        None,
        "Payoff range",
        "The spread of discounted returns, which scales ε₀. If left out, that of random play.",
        ge=1e-6,
        le=limits.MAX_PAYOFF,
    )
    bounds: Bounds | None = setting(
        None,
        "Bounds",
        "For real values: a line of lows and a line of highs, with commas. If left out, the "
        "task's own, and where it has none, a little more than random play sees.",
    )
    found: Survey | None = Field(
        default=None,
        description="Filled in: what the task's spaces and random play have shown.",
        json_schema_extra={"readOnly": True},
    )

    @model_validator(mode="before")
    @classmethod
    def _is_not_a_wrapped_object(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "columns" in fields:
            raise ValueError(
                "This task was made by xcs_engine.gym.from_gymnasium(env, ...). Give it so again"
            )
        return fields

    @field_validator("bounds", mode="before")
    @classmethod
    def _read_lines(cls, bounds: Any) -> Any:
        if not isinstance(bounds, list | tuple):
            return bounds
        return [ends.split(",") if isinstance(ends, str) else ends for ends in bounds]

    @model_validator(mode="after")
    def _resolve(self) -> Self:
        if self.found is None or self.found.id != self.id:
            try:
                self.fill(found=survey(self.id))
            except ValueError as error:
                raise refusal("id", str(error), self.id) from error
        if self.bounds and not self._survey.bounds:
            raise refusal("bounds", f"{self.id} has no real values to bound", self.bounds)
        if bounds := self.bounds or self._survey.bounds:
            length = sum(self._survey.widths)
            if {*map(len, bounds)} != {length} or any(map(float.__gt__, *bounds)):
                message = f"Give {length:,} lows, and then {length:,} highs that are no lower"
                raise refusal("bounds", message, bounds)
        return self

    @property
    def _survey(self) -> Survey:
        assert self.found
        return self.found

    @property
    def digest(self) -> str:
        """Empty unless the task is a user's own."""
        return self._survey.digest

    def info(self) -> EnvironmentInfo:
        found = self._survey
        parts = {f"x{position}": width for position, width in enumerate(found.widths)}
        return EnvironmentInfo(
            title=self.id,
            input_length=sum(found.widths),
            actions=found.actions,
            payoff_range=self.payoff_range or found.payoff_range,
            measure="return",
            optimum=None,
            conditions="interval" if found.bounds else "ternary",
            input_groups=groups_of(parts) if len(parts) > 1 else [],
        )

    def idle_settings(self) -> set[str]:
        return set() if self._survey.bounds else {"bounds"}

    def scales(self) -> tuple[NumericColumn, ...]:
        bounds = self.bounds or self._survey.bounds
        return _scale(*bounds) if bounds else ()

    def control_reward(self) -> float:
        return self._survey.control_reward

    def open(self, **options: Any) -> library.Env:
        env = library.make(self.id, **options)
        if not self._survey.fits(env):
            raise PluginError(f"{self.id} has other spaces than when the run began")
        return env

    def _senses(self) -> Senses:
        return _kept_senses(self)

    def check_available(self) -> None:
        entry = library.entry_of(self.id)
        if self.digest and self.digest != library.digest_of_entry(entry):
            raise PluginError(f"This run's Gymnasium task {self.id!r} {CHANGED}")

    def step_limit(self) -> int:
        return self.max_steps or self._survey.max_steps

    def views(self) -> list[View]:
        return ["episode"] if self._survey.draws else []
