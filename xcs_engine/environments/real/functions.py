"""Functions to approximate: the one action's payoff is the function's value at the input."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xcs_engine.encoding import GRID_STEPS
from xcs_engine.environments.base import Dealer
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.written import WrittenEnvironment, blaming
from xcs_engine.model import setting

Reals = NDArray[np.float64]

_EXAM_ROWS = 10_000


class FunctionEnvironment(WrittenEnvironment):
    record_every: ClassVar[int] = 200

    @abstractmethod
    def input_names(self) -> list[str]:
        """One for each input."""

    @abstractmethod
    def values(self, inputs: Reals, /) -> ArrayLike:
        """The function's value for each row of inputs, which are in [0, 1)."""

    def info(self) -> EnvironmentInfo:
        return EnvironmentInfo(
            title=self.title(),
            input_length=len(self.input_names()),
            actions=1,
            payoff_range=1,
            measure="error",
            optimum=None,
            conditions="interval",
        )

    def dealer(self, data: bytes | None) -> Dealer:
        length = len(self.input_names())

        def deal(rng: np.random.Generator, count: int) -> Deck:
            inputs = rng.integers(GRID_STEPS, size=(count, length), dtype=np.uint32)
            with blaming(self):
                payoffs = np.asarray(self.values(inputs / GRID_STEPS), np.float64).reshape(count, 1)
            return Deck(inputs, np.ascontiguousarray(payoffs), np.arange(count, dtype=np.int32))

        return deal

    def exam(self, data: bytes | None) -> Deck:
        return self.dealer(data)(np.random.Generator(np.random.SFC64(0)), _EXAM_ROWS)

    def textbook_params(self) -> dict[str, Any]:
        return {
            "prediction": "linear",
            "population_size": 2000,
            "epsilon_0": 0.01,
            "alpha": 1,
            "beta": 0.1,
            "p_hash": 0,
            "initial_prediction": 0,
            "theta_ga": 50,
        }

    def recommended_problems(self) -> int:
        return 100_000


class Function(FunctionEnvironment):
    """Learn a function's values. Each rule fits a line or a plane to its own part of the inputs."""

    kind: Literal["function"] = "function"
    function: Literal["sine", "diagonal_sine", "crossed_ridge", "friedman"] = setting(
        "sine", "Function", "They have one, two, two and five inputs.", primary=True
    )

    def title(self) -> str:
        return self.function.replace("_", " ").capitalize()

    def input_names(self) -> list[str]:
        length = {"sine": 1, "friedman": 5}.get(self.function, 2)
        return [f"x{position}" for position in range(length)]

    def values(self, inputs: Reals) -> Any:
        x = inputs.T
        if self.function == "crossed_ridge":
            u, v = (2 * x - 1) ** 2
            return np.maximum(np.exp(-np.minimum(10 * u, 50 * v)), 1.25 * np.exp(-5 * (u + v)))
        if self.function == "friedman":
            bends = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2
            return (bends + 10 * x[3] + 5 * x[4]) / 30
        return np.sin(2 * np.pi * x.sum(axis=0))
