"""What both ways to a Gymnasium task share: its settings, its wording and its episodes."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from xcs_engine import limits
from xcs_engine.encoding import Words
from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.deck import ENDED, TIMED_OUT, Deck
from xcs_engine.environments.info import Term
from xcs_engine.environments.wording import Wording
from xcs_engine.gym import control
from xcs_engine.gym.library import Env
from xcs_engine.gym.spaces import Senses
from xcs_engine.tables.sheets.columns import NumericColumn
from xcs_engine.tables.wording import ColumnWording

DEFAULT_MAX_STEPS = 1000
GAMMA = 0.8


def own_step_limit(declared: int | None) -> int:
    return min(declared or DEFAULT_MAX_STEPS, limits.MAX_STEPS)


def checked_reward(reward: Any) -> float:
    if not abs(float(reward)) <= limits.MAX_PAYOFF:
        raise ValueError(f"A reward should be within ±{limits.MAX_PAYOFF:g}, not {reward}")
    return float(reward)


class _BoxWording(ColumnWording):
    """A search gives an input as the learner has it, from 0 to 1."""

    def parse_values(self, values: list[str]) -> Words:
        return Wording.parse_values(self, values)


class GymTask(Environment):
    """Performance is the sum of a test episode's rewards."""

    record_every: ClassVar[int] = 10
    step_seconds: ClassVar[float] = 25e-6

    @abstractmethod
    def scales(self) -> tuple[NumericColumn, ...]:
        """Those of a Box. Other observations are bits."""

    @abstractmethod
    def control_reward(self) -> float:
        """See `control.usual_reward`."""

    @abstractmethod
    def open(self) -> Env:
        """The Gymnasium object to play."""

    def inputs(self, observation: Any) -> list[float]:
        """Turn an observation into the learner's input, as `Run.predict` takes it."""
        return list(self._senses().inputs(observation).tolist())

    def _senses(self) -> Senses:
        return Senses(self.open().observation_space, self.scales())

    def dealer(self, data: bytes | None) -> Dealer:
        episodes, max_steps = Episodes(self, self.open()), self.step_limit()

        def deal(rng: np.random.Generator, count: int) -> Deck:
            seeds = rng.integers(2**31, size=count, dtype=np.int32)
            return Deck(
                episodes.inputs, episodes.payoffs, seeds, live=episodes, max_steps=max_steps
            )

        return deal

    def wording(self) -> Wording:
        return _BoxWording(self.info(), self.scales()) if self.scales() else super().wording()

    def usual_steps(self) -> int | None:
        return 3 * self.step_limit() // 2 if self.control_reward() else None

    def terms(self) -> list[Term]:
        return [_term(position, column) for position, column in enumerate(self.scales())]

    def textbook_params(self) -> dict[str, Any]:
        # The textbook's values are for a payoff range of 1000.
        hundredth = self.info().payoff_range / 100
        return {"population_size": 2000, "epsilon_0": hundredth, "initial_prediction": hundredth}

    def recommended_params(self) -> dict[str, Any]:
        info, reward = self.info(), self.control_reward()
        return {
            "selection": "tournament",
            "crossover": "uniform",
            "population_size": 5000,
            "gamma": GAMMA,
            "epsilon_0": info.payoff_range / 200,
            # Until the first reward, a general rule that predicts 0 looks perfect and takes over.
            "p_hash": round(max(0, 1 - 10 / info.input_length), 3),
            "mu": 0.1 if info.conditions == "interval" else 0.02,
            # Values spread back slowly, so rules must not look accurate or breed too soon.
            "theta_sub": 100,
            "theta_ga": 100,
            # Otherwise a greedy episode can repeat a useless move until it is cut off.
            "update_on_exploit": True,
        } | (control.recommended_params(info, reward) if reward else {})

    def recommended_problems(self) -> int:
        return control.PROBLEMS if self.control_reward() else 2000


def _term(position: int, column: NumericColumn) -> Term:
    """A value counts as the start of its band, which is also how an input is worded."""
    edges = column.quantiles
    centre, scale = (edges[0] + edges[-1]) / 2, edges[-1] - edges[0] or 1.0
    return Term(column.name, position, column.all_slots().tolist(), edges, centre, scale)


class Episodes:
    """Plays an environment through row 0 of a deck."""

    def __init__(self, task: GymTask, env: Env) -> None:
        info = task.info()
        self._env, self._senses = env, Senses(env.observation_space, task.scales())
        self._first_action = int(getattr(env.action_space, "start", 0))
        self.inputs = np.zeros((1, info.input_words), np.uint32)
        self.payoffs = np.zeros((1, info.actions))

    def reset(self, start: int) -> None:
        self.inputs[:] = self._senses.packed(self._env.reset(seed=start)[0])

    def step(self, action: int) -> int:
        observation, reward, terminated, truncated, _ = self._env.step(self._first_action + action)
        self.payoffs[0, action] = checked_reward(reward)
        # A truncated episode could have gone on, so its last reward is not the whole return.
        if terminated or truncated:
            return ENDED if terminated else TIMED_OUT
        self.inputs[:] = self._senses.packed(observation)
        return 0
