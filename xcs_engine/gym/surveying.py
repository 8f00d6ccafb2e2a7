"""Finds out what a task needs besides its id or object, from its spaces and from random play."""

import operator
import threading
from contextlib import closing, suppress
from decimal import ROUND_CEILING, Context
from typing import Annotated, Any, Self

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from pydantic import Field, model_validator

from xcs_engine import limits
from xcs_engine.errors import PluginError, word_error
from xcs_engine.gym import control, library
from xcs_engine.gym.playing import GAMMA, checked_reward, own_step_limit
from xcs_engine.gym.spaces import UNBOUNDED, Observations, count_actions
from xcs_engine.model import SpecModel

STEPS = 2000
_REPEATED_STEPS = 100
# A policy that has learned goes further than random play does.
_MARGIN = 0.25

_Ends = Annotated[
    tuple[Annotated[float, Field(gt=-UNBOUNDED, lt=UNBOUNDED)], ...],
    Field(max_length=limits.MAX_INPUT_LENGTH),
]
Bounds = Annotated[tuple[_Ends, ...], Field(min_length=2, max_length=2)]
Floats = NDArray[np.float64]
ControlReward = Annotated[
    float,
    Field(
        ge=-limits.MAX_PAYOFF,
        le=limits.MAX_PAYOFF,
        exclude_if=operator.not_,
        description="What a step usually pays, if this is a control task. Otherwise 0.",
    ),
]


class Survey(SpecModel):
    """A spec keeps this, so that its run opens without Gymnasium and repeats with a later one."""

    id: str = Field(max_length=limits.MAX_NAME_LENGTH)
    actions: int = Field(ge=1, le=limits.MAX_ACTIONS)
    widths: tuple[Annotated[int, Field(ge=1)], ...] = Field(
        min_length=1, description="How many inputs each part of an observation takes."
    )
    bounds: Bounds | None = Field(description="A Box's lows and highs.")
    payoff_range: float = Field(ge=1e-6, le=limits.MAX_PAYOFF)
    max_steps: int = Field(ge=1, le=limits.MAX_STEPS)
    control_reward: ControlReward = 0.0
    draws: bool
    digest: str = Field(default="", max_length=64, description="Of its code, if that is a user's.")

    @model_validator(mode="after")
    def _is_not_vast(self) -> Self:
        if sum(self.widths) > limits.MAX_INPUT_LENGTH:
            raise ValueError(f"An input has at most {limits.MAX_INPUT_LENGTH:,} values")
        return self

    def fits(self, env: library.Env) -> bool:
        seen = Observations(env.observation_space)
        shape = count_actions(env), tuple(seen.widths), seen.is_box
        return shape == (self.actions, self.widths, self.bounds is not None)


def workable_ids() -> list[str]:
    """The registered tasks that can be made here, and whose spaces the learner can use."""
    found = []
    with suppress(PluginError):
        for task_id in sorted(library.load().registry):
            with suppress(ValueError), closing(library.make(task_id)) as env:
                count_actions(env), Observations(env.observation_space)
                found.append(task_id)
    return found


def survey(task_id: str) -> Survey:
    """Raises ValueError if the task cannot be used."""
    try:
        return _survey(library.entry_of(task_id))[1]
    except ValueError:
        raise
    except Exception as error:
        raise PluginError(f"{task_id} failed. {word_error(error)}") from error


# An id may be registered anew. The entry is kept, so that no other can take its address.
@cached(LRUCache(64), key=id, lock=threading.Lock())
def _survey(entry: Any) -> tuple[Any, Survey]:
    max_steps = own_step_limit(entry.max_episode_steps)
    with closing(library.make(entry.id)) as env, closing(library.make(entry.id)) as other:
        actions, observations = count_actions(env), Observations(env.observation_space)
        if env.unwrapped is other.unwrapped:
            raise ValueError(f"The entry point of {entry.id} should make a new object each time")
        values, rewards, ends = _play_at_random(env, STEPS, max_steps)
        again = _play_at_random(env, _REPEATED_STEPS, max_steps)
        if not all(map(_begins_with, (values, rewards, ends), again)):
            raise ValueError(
                f"{entry.id} plays differently from the same seed, so a run could not be repeated. "
                "It should call super().reset(seed=seed), and draw only from self.np_random"
            )
        bounds, reward = None, 0.0
        if observations.is_box:
            bounds, reward = _read_box(env, max_steps, values, rewards, ends)
        return entry, Survey(
            id=entry.id,
            actions=actions,
            widths=tuple(observations.widths),
            bounds=bounds,
            payoff_range=_payoff_range(rewards, ends, control.gamma(reward) if reward else GAMMA),
            max_steps=max_steps,
            control_reward=reward,
            draws="rgb_array" in env.metadata.get("render_modes", ()),
            digest=library.digest_of_entry(entry) if library.users_maker(entry) else "",
        )


def survey_box(env: library.Env, max_steps: int) -> tuple[Bounds, float]:
    """The bounds and the control reward of an object whose observations are a Box."""
    return _read_box(env, max_steps, *_play_at_random(env, STEPS, max_steps))


def _read_box(
    env: library.Env, max_steps: int, values: Floats, rewards: Floats, ends: NDArray[np.bool_]
) -> tuple[Bounds, float]:
    reward = control.usual_reward(values.shape[1], max_steps, rewards, ends)
    return _bounds(env.observation_space, values), reward


def _begins_with(whole: NDArray[Any], first: NDArray[Any]) -> bool:
    return np.array_equal(whole[: len(first)], first)


def _play_at_random(
    env: library.Env, steps: int, max_steps: int
) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """For each step: the values observed before it, its reward, and whether it was the last."""
    observations, first = Observations(env.observation_space), getattr(env.action_space, "start", 0)
    # NumPy keeps a bit generator's raw stream the same in every release.
    actions = np.random.SFC64(0).random_raw(steps) % count_actions(env)
    values, rewards, ends, left = [], [], [], 0
    for number, action in enumerate(actions.tolist()):
        if not left:
            observation, left = env.reset(seed=number)[0], max_steps
        values.append(observations.values(observation).copy())
        observation, reward, terminated, truncated, _ = env.step(int(first) + action)
        left = 0 if terminated or truncated else left - 1
        rewards.append(checked_reward(reward))
        ends.append(not left)
    return np.array(values), np.array(rewards), np.array(ends)


def _bounds(box: Any, values: Floats) -> Bounds:
    """The Box's own, and where it has none, somewhat beyond what was seen."""
    own_lows, own_highs = (np.ravel(ends).astype(np.float64) for ends in (box.low, box.high))
    values = np.where(np.abs(values) < UNBOUNDED, values, 0)
    spread = np.ptp(values, axis=0)
    margin = np.where(spread > 0, _MARGIN * spread, 1)
    lows = np.where(own_lows > -UNBOUNDED, own_lows, values.min(axis=0) - margin)
    highs = np.where(own_highs < UNBOUNDED, own_highs, values.max(axis=0) + margin)
    # Seven digits are all of a float32, and hide the last bits in which machines may differ.
    return tuple(tuple(float(f"{end:.7g}") for end in ends) for ends in (lows, highs))


def _payoff_range(rewards: Floats, ends: NDArray[np.bool_], gamma: float) -> float:
    """The spread of discounted returns, rounded up. It is 1 if random play was never paid."""
    returns = [0.0]
    for reward, is_last in zip(rewards[::-1].tolist(), ends[::-1].tolist(), strict=True):
        returns.append(reward + (0 if is_last else gamma * returns[-1]))
    spread = Context(2, ROUND_CEILING).create_decimal(f"{max(returns) - min(returns):.6g}")
    return min(max(float(spread) or 1.0, 1e-6), limits.MAX_PAYOFF)
