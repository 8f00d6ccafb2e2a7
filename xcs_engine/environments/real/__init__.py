"""What the real-valued built-ins share: uniform inputs in [0, 1), and one of two answers."""

from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS
from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.boolean import right_or_wrong
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.wording import Wording


class _RealWording(Wording):
    def __init__(self, info: EnvironmentInfo, edges: list[float]) -> None:
        super().__init__(info)
        self._edges = edges

    def ticks(self, position: int) -> list[tuple[float, str]]:
        return [(edge, f"{edge:.3g}") for edge in (0, *self._edges, 1)]


class RealEnvironment(Environment):
    record_every: ClassVar[int] = 200

    @abstractmethod
    def answers(self, inputs: NDArray[np.float64]) -> NDArray[np.integer[Any]]:
        """The right action for each row of inputs."""

    def edges(self) -> list[float]:
        """The values of an input at which the answer may change, to mark on a plot's axes."""
        return [0.5]

    def wording(self) -> Wording:
        return _RealWording(self.info(), self.edges())

    def dealer(self, data: bytes | None) -> Dealer:
        length = self.info().input_length

        def deal(rng: np.random.Generator, count: int) -> Deck:
            inputs = rng.integers(GRID_STEPS, size=(count, length), dtype=np.uint32)
            answers = self.answers(inputs / GRID_STEPS).astype(np.int32)
            return Deck(inputs, right_or_wrong(answers), np.arange(count, dtype=np.int32), answers)

        return deal
