"""What all real-valued functions share: uniform inputs in [0, 1), and one right answer."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from xcs_engine.encoding import GRID_STEPS
from xcs_engine.environments.base import Dealer
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.wording import Wording
from xcs_engine.environments.written import (
    PAYOFF,
    SingleStepEnvironment,
    blaming,
    right_or_wrong,
)


class _RealWording(Wording):
    def __init__(self, info: EnvironmentInfo, names: list[str], edges: list[float]) -> None:
        super().__init__(info)
        self._names, self._edges = names, edges

    def input_name(self, position: int) -> str:
        return str(self._names[position])

    def ticks(self, position: int) -> list[tuple[float, str]]:
        return [(edge, f"{edge:.3g}") for edge in (0, *self._edges, 1)]


class RealEnvironment(SingleStepEnvironment):
    record_every: ClassVar[int] = 200

    @abstractmethod
    def input_names(self) -> list[str]:
        """One for each input."""

    def edges(self) -> list[float]:
        """The values of an input at which the answer may change, to mark on a plot's axes."""
        return [0.5]

    def info(self) -> EnvironmentInfo:
        with blaming(self):
            return EnvironmentInfo(
                title=self.title(),
                input_length=len(self.input_names()),
                actions=self._count_actions(),
                payoff_range=PAYOFF,
                conditions="interval",
                action_names=self.action_names(),
            )

    def wording(self) -> Wording:
        return _RealWording(self.info(), self.input_names(), self.edges())

    def dealer(self, data: bytes | None) -> Dealer:
        info = self.info()

        def deal(rng: np.random.Generator, count: int) -> Deck:
            # NumPy would halve the same 64-bit draws itself, only more slowly.
            size = count * info.input_length
            draws = rng.integers(GRID_STEPS**2, size=(size + 1) // 2, dtype=np.uint64)
            inputs = draws.view(np.uint32)[:size].reshape(count, info.input_length)
            reals = inputs.astype(np.float64)
            reals *= 1 / GRID_STEPS
            answers = self._checked_answers(reals)
            payoffs = right_or_wrong(answers, info.actions)
            return Deck(inputs, payoffs, np.arange(count, dtype=np.int32), answers)

        return deal

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 2000, "p_hash": 0, "cover_spread": 0.5}

    def recommended_params(self) -> dict[str, Any]:
        length = self.info().input_length
        return {
            "selection": "tournament",
            "crossover": "uniform",
            "p_hash": round(max(0, 1 - 5 / length), 2),
            "mu": round(min(0.2, 0.7 / length), 3),
        }

    def recommended_problems(self) -> int:
        return max(30_000, 10_000 * self.info().input_length)
