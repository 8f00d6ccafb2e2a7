"""What the engine needs to know of a task."""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.environments import registry
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import (
    EnvironmentInfo,
    Examples,
    Recipe,
    TaskDescription,
    Term,
    View,
)
from xcs_engine.environments.wording import Wording
from xcs_engine.errors import PluginError
from xcs_engine.limits import MAX_STEPS
from xcs_engine.model import SpecModel

Dealer = Callable[[np.random.Generator, int], Deck]
"""Deals that many problems, explore and test ones by turns, using only the given generator."""


class Environment(SpecModel):
    """A task's settings, and from them its problems, its optimum and parameters that suit it."""

    kind: str

    place: ClassVar[str] = "under environment"
    record_every: ClassVar[int] = 50
    """The default number of problems between points of the curves."""
    step_seconds: ClassVar[float] = 0
    """About how long the task itself takes over a step, if that is not played from a table."""
    is_listed: ClassVar[bool] = True
    """Whether a spec can name it by its kind."""

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        super().__pydantic_init_subclass__(**options)
        if cls.is_listed and not inspect.isabstract(cls):
            registry.register(cls)
        elif cls.is_listed and "kind" in inspect.get_annotations(cls):
            lacking = ", ".join(sorted(cls.__abstractmethods__))
            raise PluginError(f"The task {cls.__name__} should also define {lacking}")

    @classmethod
    def kept_under(cls, settings: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        """The settings without those that the changes replace under other names."""
        return settings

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

    def informed(self) -> Recipe | None:
        """If informed mutation suits this task, what is recommended unless a spec names another."""
        return None

    def examples(self) -> Examples | None:
        return None

    def terms(self) -> list[Term]:
        """What a linear prediction is made of, besides a constant. Only real inputs have any."""
        name = self.wording().input_name
        return [Term(name(position), position) for position in range(self.info().input_length)]

    def idle_settings(self) -> set[str]:
        """Those of its own settings that have no effect, given the others."""
        return set()

    def under_preset(self, is_recommended: bool) -> Self:
        """The task with those of its own settings filled in that depend on the preset."""
        return self

    @property
    def has_memory(self) -> bool:
        """Whether part of the input is what the learner remembers."""
        return False

    def state_of(self, row: int) -> int:
        """The task's own state on a row of its deck, whatever is remembered there."""
        return row

    def explored_moves(self) -> int:
        """As a deck's."""
        return 0

    def data_hash(self) -> str | None:
        """The SHA-256 of a large constant that the task needs and a spec does not hold."""
        return None

    def not_settings(self) -> set[str]:
        """The paths of fields that follow from that constant, or that say nothing of this task."""
        return set()

    def check_available(self) -> None:
        """Raise PluginError if something that playing needs is missing here."""

    def step_limit(self) -> int:
        return 1 if self.info().single_step else MAX_STEPS

    def usual_steps(self) -> int | None:
        """About how many an explore problem and its test take, if no optimum tells."""
        return None

    def without_noise(self) -> Self:
        return self

    def as_task(self) -> Self:
        """Without those settings that only say how it is learnt, which methods may differ in."""
        return self

    def as_saved(self, stored: Mapping[str, Any]) -> Self:
        """For a task that is given again to a saved run: with what was found out about it then."""
        return self

    def exam(self, data: bytes | None) -> Deck | None:
        """Deal every problem once, without noise, or None if there are too many."""
        return None

    def true_payoffs(self, gamma: float, most_inputs: int) -> Deck | None:
        """Every input, with what each action is worth there in the long run, if that is known."""
        return None

    def optimal_conditions(self) -> list[str] | None:
        """The conditions of [O], each of which goes with every action. None if unknown or vast."""
        return None

    def table_size(self) -> int:
        """The entries of a Q-table for this task, or as many as a population can hold."""
        info = self.info()
        return min(info.actions << info.input_length, info.largest_population)

    def views(self) -> list[View]:
        info = self.info()
        if not info.single_step:
            return []
        if info.measure == "error":
            return ["fit"]
        return ["regions", "compaction"] if info.conditions == "interval" else ["compaction"]

    def wording(self) -> Wording:
        """How its inputs, actions and rules are put into words."""
        return Wording(self.info())

    def read_conditions(self, conditions: Words) -> list[str]:
        """Word packed conditions for people."""
        return self.wording().conditions(conditions)

    def describe(self) -> TaskDescription:
        performance = self.wording().performance()
        return TaskDescription(**dict(self.info()), views=self.views(), performance=performance)
