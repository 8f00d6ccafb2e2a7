"""A Gymnasium object as a task. It holds that object, so no spec file or request can name it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, PrivateAttr

from xcs_engine import limits
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.gym.library import Env
from xcs_engine.gym.playing import GymTask, own_step_limit
from xcs_engine.gym.spaces import UNBOUNDED, Observations, count_actions, scale
from xcs_engine.gym.surveying import ControlReward, survey_box
from xcs_engine.tables.sheets.columns import NumericColumn


def from_gymnasium(
    env: Env,
    *,
    payoff_range: float,
    bounds: tuple[ArrayLike, ArrayLike] | None = None,
    names: Sequence[str] | None = None,
    max_steps: int | None = None,
) -> "GymEnvironment":
    """Wrap `env` for `Run({"environment": ...})`.

    `payoff_range` is the spread of discounted returns, which scales the error threshold. For a
    Box, `bounds` is (lows, highs) in place of the space's own, and `names` labels its values in
    rules. An episode is cut off after `max_steps`: the environment's own limit, or else 1,000.
    An `env` with a Box is first played at random, to find missing bounds and suitable parameters.
    """
    actions, observations = count_actions(env), Observations(env.observation_space)
    if max_steps is None:
        max_steps = own_step_limit(env.spec.max_episode_steps if env.spec else None)
    columns: tuple[NumericColumn, ...] = ()
    reward = 0.0
    if observations.is_box:
        box: Any = observations.space
        found, reward = survey_box(env, max_steps)
        if bounds is None:
            # The Box's own are kept to the last digit, which a survey's are not.
            own = np.array([box.low, box.high], np.float64)
            bounds = tuple(np.where(np.abs(own) < UNBOUNDED, own, np.reshape(found, own.shape)))
        lows, highs = (np.broadcast_to(np.asarray(ends, np.float64), box.shape) for ends in bounds)
        columns = scale(lows, highs, names)
    task = GymEnvironment(
        title=env.spec.id if env.spec else type(env.unwrapped).__name__,
        input_length=observations.length,
        actions=actions,
        payoff_range=payoff_range,
        max_steps=max_steps,
        columns=columns,
        step_reward=reward,
    )
    task._env = env
    return task


class GymEnvironment(GymTask):
    """Make one with `from_gymnasium`."""

    kind: Literal["gymnasium"] = "gymnasium"
    title: str
    input_length: int = Field(ge=1, le=limits.MAX_INPUT_LENGTH)
    actions: int = Field(ge=1, le=limits.MAX_ACTIONS)
    payoff_range: float = Field(ge=1e-6, le=limits.MAX_PAYOFF)
    max_steps: int = Field(ge=1, le=limits.MAX_STEPS)
    columns: tuple[NumericColumn, ...] = ()
    step_reward: ControlReward = 0.0

    is_listed: ClassVar[bool] = False
    _env: Env = PrivateAttr()

    def info(self) -> EnvironmentInfo:
        return EnvironmentInfo(
            title=self.title,
            input_length=self.input_length,
            actions=self.actions,
            payoff_range=self.payoff_range,
            measure="return",
            optimum=None,
            conditions="interval" if self.columns else "ternary",
        )

    def scales(self) -> tuple[NumericColumn, ...]:
        return self.columns

    def control_reward(self) -> float:
        return self.step_reward

    def as_saved(self, stored: Mapping[str, Any]) -> Self:
        return self.model_copy(update={"step_reward": float(stored.get("step_reward", 0))})

    def open(self) -> Env:
        return self._env

    def step_limit(self) -> int:
        return self.max_steps
