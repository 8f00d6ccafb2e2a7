"""What an observer of a run is told, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.state.population import Population


class Happening(IntEnum):
    """Each says what its event's `rules` and `value` are."""

    PROBLEM = 1
    """A problem begins. The value is 1 to explore and 0 to test. Held-out rows are not traced."""
    INPUT = 2
    """A step begins. The value is the deck's row: in the woods, the cell."""
    MATCH = 3
    """[M], before covering."""
    COVERING = 4
    """The rule that covering added."""
    DELETION = 5
    """The rule that is about to lose a copy."""
    PREDICTION = 6
    """[M], after covering. The event's `predictions` hold from here to the next input."""
    ACTION = 7
    """[A]. The value is the action."""
    PAYOFF = 8
    """The value is what the environment paid."""
    BEFORE_UPDATE = 9
    """This step's [A] or the previous one's. The value is the update's target."""
    AFTER_UPDATE = 10
    """The same rules and value."""
    SET_SUBSUMPTION = 11
    """A subsumer, and the rule that it is about to absorb."""
    GA = 12
    """The set in which the GA is about to run."""
    PARENTS = 13
    """The two parents, which may be one rule."""
    CROSSOVER = 14
    """The two offspring, if they were crossed. Offspring have numerosity 0."""
    MUTATION = 15
    """The two offspring as they end up, mutated or not."""
    SUBSUMPTION = 16
    """A subsumer, and the offspring that it is about to absorb."""
    INSERTION = 17
    """An offspring in the population. Numerosity above 1 means that it joined its twin."""
    ADDITION = 18
    """The same for a rule that a user's operator made after an update."""
    BEFORE_SCORING = 19
    """Supervised learning: [M], whose rules are about to learn the class. That is the value."""
    AFTER_SCORING = 20
    """The same rules and value."""
    CONTRAST = 21
    """Supervised learning: the rule that was made to part this row from other classes' rows."""


@dataclass(frozen=True)
class Event:
    happening: Happening
    rules: Population
    value: float
    clock: int
    """The explore steps done so far, in which time stamps are counted."""
    situation: Words
    """The current input, packed."""
    predictions: NDArray[np.float64]
    """NaN for an action that no rule offers."""
    terms: NDArray[np.float64]
    """With linear predictions: what the weights multiplied in the latest prediction or update."""


Observer = Callable[[Event], None]
