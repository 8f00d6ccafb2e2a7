"""What a rule holds besides its condition.

The kernel's memory, saved states, files, searches and the browser's table all follow from this.
"""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import BaseModel

from xcs_engine.limits import MAX_ACTIONS, MAX_COUNT, MAX_ESTIMATE, MAX_POPULATION


@dataclass(frozen=True)
class Column:
    title: str
    help: str
    low: float = -MAX_ESTIMATE
    high: float = MAX_ESTIMATE
    """A loaded rule must lie within these, which keeps the kernel's arithmetic finite."""
    dtype: type[np.generic] = np.float64
    start: float | str = 0
    """A covered rule's value, or the name of the parameter that gives it."""

    @property
    def is_whole(self) -> bool:
        return issubclass(self.dtype, np.integer)


class RuleValues(BaseModel):
    id: Annotated[int, Column("Id", "Stays with it for life", 0, MAX_COUNT, np.int64)]
    action: Annotated[int, Column("Action", "What the rule proposes", 0, MAX_ACTIONS, np.uint32)]
    prediction: Annotated[
        float,
        Column(
            "Prediction", "The payoff that it expects for its action", start="initial_prediction"
        ),
    ]
    error: Annotated[
        float,
        Column(
            "Error",
            "How far off that prediction tends to be",
            low=0,
            high=2 * MAX_ESTIMATE,
            start="initial_error",
        ),
    ]
    fitness: Annotated[
        float,
        Column(
            "Fitness",
            "Its accuracy compared with the rules that it competes with",
            low=0,
            high=1.001,  # Rounding can take it just past 1.
            start="initial_fitness",
        ),
    ]
    numerosity: Annotated[
        int,
        Column(
            "Numerosity",
            "How many copies of it the population holds",
            1,
            MAX_POPULATION,
            np.int32,
            1,
        ),
    ]
    experience: Annotated[
        int, Column("Experience", "How many times it has been updated", 0, MAX_COUNT, np.int64)
    ]
    set_size: Annotated[
        float,
        Column(
            "Set size",
            "The usual size of the sets that it belongs to",
            1,
            2 * MAX_POPULATION,
            start=1,
        ),
    ]
    time_stamp: Annotated[
        int,
        Column(
            "Time stamp", "The explore step on which it last met the GA", 0, MAX_COUNT, np.int64
        ),
    ]


RULE_COLUMNS: dict[str, Column] = {
    name: field.metadata[0] for name, field in RuleValues.model_fields.items()
}

ADAPTED = {
    "mutation_chance": Column(
        "Mutation chance", "Its own chance that mutation changes an input", 0, 1, start=0.5
    ),
    "mutation_step": Column(
        "Mutation step", "How far its own mutation may move a bound", 0, 1, start=0.5
    ),
}
"""What a rule holds under self-adaptive mutation."""

# What a rule has besides its columns, for an operator, a search or a file.
_OF_A_RULE = (
    "condition conditions lower upper bounds generality copy insert spec extras accurate "
    "experienced optimal sensors intervals columns check join replace take most_numerous to_dicts "
    "model models limits widest_limits is_linear formula coefficients intercept "
    "first_seen class brief kind"
)
RULE_NAMES = [*RULE_COLUMNS, *_OF_A_RULE.split()]
