"""A Gymnasium environment as an XCS task. Needs the `gym` extra.

It lives outside `environments/` because it holds a Python object, so no spec file or request can
name it.
"""

import math
from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, MultiBinary
from numpy.typing import ArrayLike
from pydantic import Field, PrivateAttr

from xcs_engine import limits
from xcs_engine.encoding import Words, pack_inputs
from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.deck import ENDED, TIMED_OUT, Deck
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.tables.sheets.columns import QUANTILES, NumericColumn, read_conditions

__all__ = ["GymEnvironment", "from_gymnasium"]

DEFAULT_MAX_STEPS = 1000
# Gymnasium's stand-in for "no bound" is often the largest float32, not infinity.
_UNBOUNDED = 1e30


def from_gymnasium(
    env: gymnasium.Env[Any, Any],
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
    actions, observations = env.action_space, env.observation_space
    if not isinstance(actions, Discrete):
        raise ValueError(f"The action space should be Discrete, not {actions}")
    columns: list[NumericColumn] = []
    if isinstance(observations, Discrete):
        length = max(1, int(observations.n - 1).bit_length())
    elif isinstance(observations, Box | MultiBinary):
        length = math.prod(observations.shape)
        if length > limits.MAX_INPUT_LENGTH:
            raise ValueError(
                f"An observation has {length:,} values. The limit is {limits.MAX_INPUT_LENGTH:,}"
            )
        if isinstance(observations, Box):
            labels = [f"x{i}" for i in range(length)] if names is None else list(map(str, names))
            columns = _scale(observations, bounds, labels)
    else:
        raise ValueError(
            f"The observation space should be Discrete, MultiBinary or Box, not {observations}. "
            "gymnasium.wrappers.FlattenObservation turns most others into a Box"
        )
    own_limit = (env.spec and env.spec.max_episode_steps) or DEFAULT_MAX_STEPS
    task = GymEnvironment(
        title=env.spec.id if env.spec else type(env.unwrapped).__name__,
        input_length=length,
        actions=int(actions.n),
        payoff_range=payoff_range,
        max_steps=min(own_limit, limits.MAX_STEPS) if max_steps is None else max_steps,
        columns=tuple(columns),
    )
    task._env = env
    return task


def _scale(
    space: Box, bounds: tuple[ArrayLike, ArrayLike] | None, names: Sequence[str]
) -> list[NumericColumn]:
    lows, highs = (
        np.broadcast_to(np.asarray(ends, np.float64), space.shape).ravel()
        for ends in ((space.low, space.high) if bounds is None else bounds)
    )
    if len(names) != len(lows):
        raise ValueError(f"names should name each of the {len(lows)} values of an observation")
    columns = []
    for name, low, high in zip(names, lows, highs, strict=True):
        if not -_UNBOUNDED < low <= high < _UNBOUNDED:
            raise ValueError(
                f"{name} runs from {low:g} to {high:g}. Rules need a finite range: give "
                "bounds=(lows, highs) that cover the values that matter"
            )
        edges = np.linspace(low, high, QUANTILES, endpoint=False)
        # Fitting rounds the edges to numbers that are short to read.
        columns.append(NumericColumn.fit(name, edges))
    return columns


class GymEnvironment(Environment):
    """Make one with `from_gymnasium`. Performance is the sum of a test episode's rewards."""

    kind: Literal["gymnasium"] = "gymnasium"
    title: str
    input_length: int = Field(ge=1, le=limits.MAX_INPUT_LENGTH)
    actions: int = Field(ge=1, le=limits.MAX_ACTIONS)
    payoff_range: float = Field(ge=1e-6, le=limits.MAX_PAYOFF)
    max_steps: int = Field(ge=1, le=limits.MAX_STEPS)
    columns: tuple[NumericColumn, ...] = ()
    """The scales of a Box. Other observations are bits."""

    is_listed: ClassVar[bool] = False
    _env: gymnasium.Env[Any, Any] = PrivateAttr()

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

    def inputs(self, observation: Any) -> list[float]:
        """Turn an observation into the learner's input, as `Run.predict` takes it."""
        space = self._env.observation_space
        if isinstance(space, Discrete):
            number = int(observation) - int(space.start)
            if not 0 <= number < space.n:
                raise ValueError(f"The observation {observation!r} is not in {space}")
            return [number >> place & 1 for place in reversed(range(self.input_length))]
        values = np.asarray(observation, np.float64).ravel()
        if len(values) != self.input_length or np.isnan(values).any():
            raise ValueError(f"The observation {observation!r:.200} is not in {space}")
        if not self.columns:
            return list(values)
        return [column.encode(values[at : at + 1])[0] for at, column in enumerate(self.columns)]

    def dealer(self, data: bytes | None) -> Dealer:
        episodes = _Episodes(self, self._env)

        def deal(rng: np.random.Generator, count: int) -> Deck:
            seeds = rng.integers(2**31, size=count, dtype=np.int32)
            return Deck(
                episodes.inputs, episodes.payoffs, seeds, live=episodes, max_steps=self.max_steps
            )

        return deal

    def read_conditions(self, conditions: Words) -> list[str]:
        if self.columns:
            return read_conditions(self.columns, conditions)
        return super().read_conditions(conditions)

    def step_limit(self) -> int:
        return self.max_steps

    def textbook_params(self) -> dict[str, Any]:
        # The textbook's values are for a payoff range of 1000.
        hundredth = self.payoff_range / 100
        return {"population_size": 2000, "epsilon_0": hundredth, "initial_prediction": hundredth}

    def recommended_params(self) -> dict[str, Any]:
        return {
            "selection": "tournament",
            "crossover": "uniform",
            "population_size": 5000,
            "gamma": 0.8,
            "epsilon_0": self.payoff_range / 200,
            # Until the first reward, a general rule that predicts 0 looks perfect and takes over.
            "p_hash": round(max(0, 1 - 10 / self.input_length), 3),
            "mu": 0.1 if self.columns else 0.02,
            # Values spread back slowly, so rules must not look accurate or breed too soon.
            "theta_sub": 100,
            "theta_ga": 100,
            # Otherwise a greedy episode can repeat a useless move until it is cut off.
            "update_on_exploit": True,
        }

    def recommended_problems(self) -> int:
        return 2000


class _Episodes:
    """Plays the user's environment for the kernel, through row 0 of a deck."""

    def __init__(self, task: GymEnvironment, env: gymnasium.Env[Any, Any]) -> None:
        self._task, self._env = task, env
        self._first_action = int(getattr(env.action_space, "start", 0))
        self.inputs = np.zeros((1, task.info().input_words), np.uint32)
        self.payoffs = np.zeros((1, task.actions))

    def reset(self, start: int) -> None:
        self._show(self._env.reset(seed=start)[0])

    def step(self, action: int) -> int:
        observation, reward, terminated, truncated, _ = self._env.step(self._first_action + action)
        if not abs(float(reward)) <= limits.MAX_PAYOFF:
            raise ValueError(f"A reward should be within ±{limits.MAX_PAYOFF:g}, not {reward}")
        self.payoffs[0, action] = float(reward)
        # A truncated episode could have gone on, so its last reward is not the whole return.
        if terminated or truncated:
            return ENDED if terminated else TIMED_OUT
        self._show(observation)
        return 0

    def _show(self, observation: Any) -> None:
        task = self._task
        self.inputs[:] = pack_inputs(
            [task.inputs(observation)], task.input_length, bool(task.columns)
        )
