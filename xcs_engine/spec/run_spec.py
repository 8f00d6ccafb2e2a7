"""The run spec: everything that decides a run."""

import math
import operator
import secrets
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from xcs_engine import limits
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.parsing import AnyEnvironment, stand_in
from xcs_engine.environments.registry import KINDS, is_built_in
from xcs_engine.errors import PluginError, refusal
from xcs_engine.metrics import METRICS, PERFORMANCE, Metric
from xcs_engine.model import SpecModel, setting
from xcs_engine.spec.params import Params
from xcs_engine.spec.plugins.digest import digest_of
from xcs_engine.spec.plugins.installed import load_installed
from xcs_engine.spec.plugins.operators import OPERATORS, own_metric, title_of
from xcs_engine.spec.plugins.recorded import TASK, PluginUse, problem_with, use_of
from xcs_engine.spec.point import default_spacing, default_window
from xcs_engine.spec.presets import (
    PRESET_LABELS,
    Preset,
    enough_problems,
    preset_environment,
    preset_params,
)
from xcs_engine.spec.rule_columns import ADAPTED, RULE_COLUMNS, Column
from xcs_engine.spec.supervision import FIRST_SEEN, ONLY_FOR_TRIAL_AND_ERROR, check_supervision

# A run has solved a single-step task when this many test problems are first this accurate.
SOLVED_WINDOW = 1000
SOLVED_ACCURACY = 0.99
# A multi-step task is often learnt within a few hundred problems, so it is judged over fewer.
MULTI_STEP_WINDOW = 100


def _resolved(title: str, description: str, *, primary: bool = False, **bounds: Any) -> Any:
    """Declare a whole number whose default depends on other fields; 0 stands for "left out"."""
    return Field(
        default_factory=int,
        title=title,
        description=description,
        json_schema_extra={"primary": primary},
        **bounds,
    )


class RunSpec(SpecModel):
    """Only `environment` is required. Validation fills in the rest, a drawn seed included."""

    place: ClassVar[str] = "at the top level of the spec"

    plugins: dict[str, PluginUse] = Field(
        default={},
        max_length=64,
        exclude_if=operator.not_,
        description="Filled in: the users' code that the run needs. Leave it out to use what is "
        "loaded now.",
    )
    name: str = setting(
        "", "Name", "A label for the run.", primary=True, max_length=limits.MAX_NAME_LENGTH
    )
    environment: AnyEnvironment = Field(title="Environment", description="The task to learn.")
    preset: Preset = setting(
        "recommended",
        "Preset",
        "Where parameters that are left out come from: settings tuned for the environment, the "
        "textbook's, a published system, or tabular Q-learning.",
        primary=True,
        labels=PRESET_LABELS,
    )
    params: Params = Field(default_factory=Params, title="Parameters")
    problems: int = _resolved(
        "Problems",
        "How many explore problems to run. One test problem follows each.",
        primary=True,
        ge=1,
        le=limits.MAX_PROBLEMS,
    )
    record_every: int = _resolved(
        "Record every", "Problems between points of the curves.", ge=1, le=limits.MAX_PROBLEMS
    )
    window: int = _resolved(
        "Window",
        "How many test problems each point averages, or held-out rows it scores.",
        ge=1,
        le=limits.MAX_WINDOW,
    )
    target_performance: float | None = setting(
        None,
        "Stop at performance",
        "Finish early once the last 1,000 test problems are this good on average.",
        ge=-limits.MAX_TARGET,
        le=limits.MAX_TARGET,
    )
    seed: int = Field(
        default_factory=lambda: secrets.randbelow(10**9),
        title="Seed",
        description="The same spec and seed give the same run. Drawn at random if left out.",
        json_schema_extra={"primary": True},
        ge=0,
        le=limits.MAX_SEED,
    )

    @field_validator("name")
    @classmethod
    def _trim_name(cls, name: str) -> str:
        return name.strip()

    @field_validator("environment", mode="before")
    @classmethod
    def _stand_in_for_a_missing_task(cls, value: Any, info: ValidationInfo) -> Any:
        key = f"{TASK}:{value.get('kind')}" if isinstance(value, dict) else ""
        use = info.data.get("plugins", {}).get(key)
        problem = use and use.task and problem_with({key: use})
        return stand_in(value, use.task, problem) if problem else value

    @model_validator(mode="before")
    @classmethod
    def _null_means_left_out(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = cls.model_fields
        return {key: value for key, value in data.items() if value is not None or key not in known}

    @field_validator("params", mode="wrap")
    @classmethod
    def _fill_params(cls, value: Any, _: ValidatorFunctionWrapHandler, info: Any) -> Any:
        given = value.model_dump(exclude_unset=True) if isinstance(value, Params) else value
        if isinstance(given, dict) and {"environment", "preset"} <= info.data.keys():
            given = preset_params(info.data["preset"], info.data["environment"], given) | given
        return Params.model_validate(given, context=info.data.get("plugins"))

    @model_validator(mode="after")
    def _resolve(self) -> Self:
        environment = preset_environment(self.preset, self.environment)
        params = self.params
        if "params" not in self.model_fields_set:
            params = Params(**preset_params(self.preset, environment))
        check_supervision(params, environment)
        problems = self.problems or enough_problems(environment, params)
        record_every = self.record_every or default_spacing(environment, problems)
        self.fill(
            environment=environment,
            seed=self.seed,
            params=params,
            problems=problems,
            record_every=record_every,
            window=self.window or default_window(environment, record_every),
        )
        self.fill(plugins=self._plugins_in_use())
        self._check_fit()
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _look_for_installed_plugins(
        cls, data: Any, handler: ModelWrapValidatorHandler[Self]
    ) -> Self:
        """Only where something is unknown, since looking takes a while."""
        try:
            return handler(data)
        except ValidationError:
            if not load_installed():
                raise
        return handler(data)

    def _plugins_in_use(self) -> dict[str, PluginUse]:
        uses = {
            key: self.plugins.get(key) or use_of(OPERATORS[key])
            for key in self.params.operator_keys()
        }
        task, key = self.environment, f"{TASK}:{self.environment.kind}"
        if key in self.plugins or (task.is_listed and not is_built_in(type(task))):
            digest = self.plugins[key].digest if key in self.plugins else digest_of(type(task))
            uses[key] = PluginUse(digest=digest, task=task.info())
        return uses

    def __hash__(self) -> int:
        # Pydantic's own would stop at `plugins`, which is a dict.
        return hash(tuple(value for name, value in self if name != "plugins"))

    def check_plugins(self) -> None:
        """Raise PluginError if code that the run needs is missing here, or has changed."""
        if problem := problem_with(self.plugins):
            raise PluginError(problem)
        self.environment.check_available()

    def _check_fit(self) -> None:
        info, size = self.environment.info(), self.params.population_size
        if size < info.actions:
            raise refusal(
                "params.population_size",
                f"Input should be at least {info.actions}, to cover each action",
                size,
            )
        if self.params.prediction == "linear" and info.conditions != "interval":
            raise refusal("params.prediction", "A linear prediction needs real inputs", "linear")
        if self.params.is_informed:
            _check_informed_mutation(info)
        if self.params.is_self_adaptive:
            _check_self_adaptation(info, self.users_columns())
        weights = self.weights_a_rule()
        largest = limits.MAX_POPULATION_BITS // (info.condition_bits + 64 * weights * (weights + 1))
        if size > largest:
            raise refusal(
                "params.population_size",
                f"With {info.input_length:,} inputs, this should be at most {largest:,}",
                size,
            )
        if self.problems // self.record_every > limits.MAX_POINTS:
            least = -(-self.problems // limits.MAX_POINTS)
            raise refusal(
                "record_every",
                f"A run holds at most {limits.MAX_POINTS:,} points, so with {self.problems:,} "
                f"problems this should be at least {least:,}",
                self.record_every,
            )
        if self.target_performance is not None:
            _check_target(self.target_performance, PERFORMANCE[info.measure])

    def check_room_for_points(self, held: int, problems_done: int) -> None:
        """Refuse to go on from curves that are denser than this spec's, if they would overflow."""
        every, room = self.record_every, limits.MAX_POINTS - held
        most = (problems_done // every + room + 1) * every - 1
        if self.problems > most:
            raise refusal(
                "problems",
                f"A run holds at most {limits.MAX_POINTS:,} points. With the {held:,} so far and "
                f"one more each {every:,} problems, it can be at most {most:,} problems long",
                self.problems,
            )

    def metrics(self) -> dict[str, Metric]:
        """The curves that this run may have, users' last."""
        own = {name: own_metric(name) for name in self.params.metrics}
        return METRICS | {"performance": self.environment.wording().performance()} | own

    def weights_a_rule(self) -> int:
        """In its linear model, if it has one."""
        return 1 + len(self.environment.terms()) if self.params.prediction == "linear" else 0

    def extra_columns(self) -> dict[str, Column]:
        """Further numbers that each rule of this run holds. Offspring inherit them."""
        adapted = ADAPTED if self.params.is_self_adaptive else {}
        return self.users_columns() | adapted | (FIRST_SEEN if self.params.supervised else {})

    def users_columns(self) -> dict[str, Column]:
        return {
            name: Column(title_of(name), f"Kept by {key}", start=start)
            for key, use in self.plugins.items()
            for name, start in use.rule_values.items()
        }

    def rule_columns(self) -> dict[str, Column]:
        return RULE_COLUMNS | self.extra_columns()

    def starting_values(self) -> dict[str, float]:
        """What a covered rule holds in each column."""
        return {
            name: getattr(self.params, start) if isinstance(start := column.start, str) else start
            for name, column in self.rule_columns().items()
        }

    @property
    def judging_window(self) -> int:
        """How many of the latest test problems a final performance averages."""
        return SOLVED_WINDOW if self.environment.info().single_step else MULTI_STEP_WINDOW

    @property
    def longest_window(self) -> int:
        """How many of the latest test problems a run must remember."""
        return max(self.window, SOLVED_WINDOW)

    def changed(self, changes: dict[str, Any]) -> "RunSpec":
        """Return this spec with `changes`, whose `params` and `environment` may be partial.

        Another preset replaces all the parameters that `changes` does not give, and turning
        `supervised` on resets those that it has no use for.
        """
        fields = dict(self) | {"params": dict(self.params)}
        if changes.get("preset", self.preset) != self.preset:
            del fields["params"]
        elif isinstance(given := changes.get("params"), dict) and given.get("supervised") is True:
            fields["params"] |= ONLY_FOR_TRIAL_AND_ERROR
        if isinstance(changes.get("environment"), dict):
            fields["environment"] = dict(self.environment)
        return RunSpec.model_validate(overlay(fields, changes))


def _check_self_adaptation(info: EnvironmentInfo, users_columns: dict[str, Column]) -> None:
    if info.conditions != "interval":
        message = "Self-adaptive mutation needs real inputs"
        raise refusal("params.mutation", message, "self_adaptive")
    if taken := users_columns.keys() & ADAPTED:
        message = f"Self-adaptive mutation keeps {min(taken)} on each rule, and so does a plugin"
        raise refusal("params.mutation", message, "self_adaptive")


def _check_informed_mutation(info: EnvironmentInfo) -> None:
    if info.conditions != "ternary":
        raise refusal("params.mutation", "Informed mutation needs bits as inputs", "informed")
    longest = math.isqrt(limits.MAX_PAIR_SUMS // info.actions)
    if info.input_length > longest:
        message = f"With {info.actions} actions, informed mutation takes at most {longest:,} bits"
        raise refusal("params.mutation", message, "informed")


def _check_target(target: float, performance: Metric) -> None:
    if performance.format == "share" and not 0 < target <= 1:
        raise refusal("target_performance", "Input should be a share above 0 and at most 1", target)
    if performance.lowest is not None and target < performance.lowest:
        number = f"a number of {performance.unit}," if performance.unit else "a number"
        allowed = f"{number} at least {performance.lowest:g}"
        raise refusal("target_performance", f"Input should be {allowed}", target)


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Lay one partial spec over another. Another kind of task, map or table replaces the old."""
    merged = dict(base)
    for key, new in changes.items():
        old = merged.get(key)
        if isinstance(old, dict) and isinstance(new, dict):
            kind = new.get("kind", old.get("kind"))
            if old.get("kind", kind) != kind:
                old = {}
            elif task := KINDS.get(str(kind)):
                old = task.kept_under(old, new)
            new = old | new
        merged[key] = new
    return merged
