"""A Gymnasium object as a task. It holds that object, so no spec file or request can name it."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, PrivateAttr

from xcs_engine import limits
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.gym.library import Env
from xcs_engine.gym.playing import GymTask, own_step_limit
from xcs_engine.gym.spaces import Observations, count_actions, scale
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
    """
    actions, observations = count_actions(env), Observations(env.observation_space)
    columns: tuple[NumericColumn, ...] = ()
    if observations.is_box:
        box: Any = observations.space
        lows, highs = (
            np.broadcast_to(np.asarray(ends, np.float64), box.shape)
            for ends in ((box.low, box.high) if bounds is None else bounds)
        )
        columns = scale(lows, highs, names)
    own_limit = own_step_limit(env.spec.max_episode_steps if env.spec else None)
    task = GymEnvironment(
        title=env.spec.id if env.spec else type(env.unwrapped).__name__,
        input_length=observations.length,
        actions=actions,
        payoff_range=payoff_range,
        max_steps=own_limit if max_steps is None else max_steps,
        columns=columns,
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

    def open(self) -> Env:
        return self._env

    def step_limit(self) -> int:
        return self.max_steps
