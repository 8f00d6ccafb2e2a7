"""What a task says of itself: its shape, its nature, and the views that suit it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from xcs_engine.encoding import WORD_BITS, words_for
from xcs_engine.limits import MAX_ACTIONS, MAX_INPUT_LENGTH, MAX_POPULATION, MAX_POPULATION_BITS
from xcs_engine.metrics import Measure, Metric

View = Literal[
    "probe",
    "woods",
    "episode",
    "table",
    "regression",
    "regions",
    "fit",
    "graph",
    "baseline",
    "compaction",
]
"""A way to look at a run that only some tasks allow.

- `probe`: any string of bits is an input, with a known answer.
- `woods`: an animat on a map.
- `episode`: pictures of the greedy policy at play.
- `table`: a confusion matrix, and predictions for new rows.
- `regression`: the fit, and predictions for new rows.
- `regions`: rules as rectangles among sampled inputs.
- `fit`: predicted against actual values.
- `graph`: a function of one or two inputs, drawn with the rules over it.
- `baseline`: tabular Q-learning beside the curves.
- `compaction`: true payoffs are known, so the rules can be reduced to a small cover.
"""


class InputGroup(BaseModel):
    """Neighbouring inputs that belong together, such as a multiplexer's address."""

    name: str
    start: int
    length: int


def groups_of(parts: Mapping[str, int]) -> list[InputGroup]:
    """From the parts of an input in order, with their lengths."""
    starts = accumulate(parts.values(), initial=0)
    return [
        InputGroup(name=name, start=start, length=length)
        for (name, length), start in zip(parts.items(), starts, strict=False)
        if length
    ]


class EnvironmentInfo(BaseModel):
    """What follows from an environment's settings."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    title: str
    input_length: int = Field(ge=1, le=MAX_INPUT_LENGTH)
    actions: int = Field(ge=1, le=MAX_ACTIONS)
    payoff_range: float = Field(gt=0, allow_inf_nan=False)
    measure: Measure = Field(
        "accuracy",
        description="Performance is the share correct, the steps taken, the payoff, or how far "
        "off the predicted payoff is.",
    )
    single_step: bool = Field(
        True,
        description="Each problem is one input and one action. By default, with accuracy or error.",
    )
    optimum: float | None = Field(1.0, description="The best possible performance, if known.")
    conditions: Literal["ternary", "interval"] = "ternary"
    input_groups: list[InputGroup] = []
    action_names: list[str] | None = None

    @model_validator(mode="before")
    @classmethod
    def _steps_follow_the_measure(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {"single_step": fields.get("measure", "accuracy") in ("accuracy", "error")} | fields

    @property
    def input_words(self) -> int:
        return self.input_length if self.conditions == "interval" else words_for(self.input_length)

    @property
    def condition_bits(self) -> int:
        return self.input_words * WORD_BITS

    @property
    def largest_population(self) -> int:
        return min(MAX_POPULATION, MAX_POPULATION_BITS // self.condition_bits)

    def fits(self, other: "EnvironmentInfo") -> bool:
        """Whether rules and curves carry over between the two tasks."""
        shared = ("input_length", "actions", "conditions", "measure")
        return all(getattr(self, name) == getattr(other, name) for name in shared)


class TaskDescription(EnvironmentInfo):
    """All that a page needs to know of a task."""

    views: list[View] = Field(default=[], description="The main one comes first.")
    performance: Metric


class Guide(NamedTuple):
    """Where guided covering and mutation put bounds."""

    cuts: Sequence[NDArray[np.int64]]
    """For each input, the rising places that part its values."""
    appeal: NDArray[np.float64]
    """Each input is picked in proportion to this."""


class Recipe(NamedTuple):
    """What is recommended for a way of learning that needs settings of its own."""

    params: dict[str, Any]
    problems: int


@dataclass(frozen=True)
class Examples:
    """A task that is a fixed set of rows with known answers. Its `exam` has those to score."""

    scored_rows: int
    guide: Callable[[], Guide]
    supervised: Recipe | None = None
    """Only where the answers are classes."""


@dataclass(frozen=True)
class Term:
    """A number that is read off one input, for linear predictions to give a weight."""

    name: str
    input: int
    places: Sequence[float] = (0.0, 1.0)
    values: Sequence[float] = (0.0, 1.0)
    """At those rising places of the input, in the task's units. They are joined by straight lines,
    and hold beyond the ends."""
    centre: float = 0.5
    scale: float = 1.0

    def scaled(self, values: ArrayLike) -> NDArray[np.float64]:
        """What the weight multiplies, which should be around 1 in size."""
        return (np.asarray(values, np.float64) - self.centre) / self.scale


@dataclass(frozen=True)
class Target:
    """What a payoff stands for: `offset + scale * payoff` of the thing that is named."""

    name: str = "payoff"
    offset: float = 0.0
    scale: float = 1.0
    thousands: str = ","
    decimal: str = "."
    """The marks in its formulas' numbers."""

    def value(self, payoffs: ArrayLike) -> NDArray[np.float64]:
        return self.offset + self.scale * np.asarray(payoffs, np.float64)
