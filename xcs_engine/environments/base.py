"""What the engine needs to know of a task."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.deck import Deck
from xcs_engine.encoding import WORD_BITS, Words, unpack_intervals, unpack_ternary, words_for
from xcs_engine.limits import MAX_POPULATION, MAX_POPULATION_BITS
from xcs_engine.model import SpecModel

Measure = Literal["accuracy", "steps", "return"]

Dealer = Callable[[np.random.Generator, int], Deck]
"""Deals that many problems, explore and test ones by turns, using only the given generator."""


class InputGroup(BaseModel):
    """Neighbouring inputs that belong together, such as a multiplexer's address."""

    name: str
    start: int
    length: int


class EnvironmentInfo(BaseModel):
    """What follows from an environment's settings."""

    title: str
    input_length: int
    actions: int
    payoff_range: float
    measure: Measure = Field(
        "accuracy", description="Performance is the share correct, the steps taken or the payoff."
    )
    optimum: float | None = Field(1.0, description="The best possible performance, if known.")
    conditions: Literal["ternary", "interval"] = "ternary"
    input_groups: list[InputGroup] = []
    action_names: list[str] | None = None

    @property
    def input_words(self) -> int:
        return self.input_length if self.conditions == "interval" else words_for(self.input_length)

    @property
    def condition_bits(self) -> int:
        return self.input_words * WORD_BITS


class Environment(SpecModel):
    """A task's settings, and from them its problems, its optimum and parameters that suit it."""

    kind: str

    place: ClassVar[str] = "under environment"
    record_every: ClassVar[int] = 50
    """The default number of problems between points of the curves."""

    @abstractmethod
    def info(self) -> EnvironmentInfo: ...

    @abstractmethod
    def dealer(self, data: bytes | None) -> Dealer:
        """Prepare to deal problems. `data` is the constant that `data_hash` names, if any."""

    @abstractmethod
    def recommended_problems(self) -> int: ...

    def textbook_params(self) -> dict[str, Any]:
        """What the literature varies by task, such as N. Every preset starts from these."""
        return {}

    def recommended_params(self) -> dict[str, Any]:
        """Changes to the textbook's parameters that learn this task more quickly or surely."""
        return {}

    def data_hash(self) -> str | None:
        """The SHA-256 of a large constant that the task needs and a spec does not hold."""
        return None

    def exam(self, data: bytes | None) -> Deck | None:
        """Deal every problem once, without noise, or None if there are too many."""
        return None

    def optimal_conditions(self) -> list[str] | None:
        """The conditions of [O], each of which goes with every action. None if unknown or vast."""
        return None

    def table_size(self) -> int:
        """The entries of a Q-table for this task, or as many as a population can hold."""
        info = self.info()
        room = min(MAX_POPULATION, MAX_POPULATION_BITS // info.condition_bits)
        return min(info.actions << info.input_length, room)

    def read_conditions(self, conditions: Words) -> list[str]:
        """Word packed conditions for people."""
        info = self.info()
        if info.conditions == "ternary":
            return unpack_ternary(conditions, info.input_length)
        return [
            " and ".join(
                f"{low:.3f} ≤ x{position} < {high:.3f}"
                for position, (low, high) in enumerate(intervals)
                if high - low < 1
            )
            or "anything"
            for intervals in unpack_intervals(conditions).tolist()
        ]
