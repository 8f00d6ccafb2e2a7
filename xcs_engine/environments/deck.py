"""A deck: a batch of problems in the one form that the learning loop plays."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words

# What follows a step when it is not another row.
ENDED = -1
TIMED_OUT = -2


class LiveEnvironment(Protocol):
    """Python code that writes row 0 of its deck's `inputs` and `payoffs` as the problem unfolds."""

    def reset(self, start: int) -> None:
        """Begin a problem. `start` is the deck's entry for it, which can serve as a seed."""

    def step(self, action: int) -> int:
        """Write `payoffs[0, action]` and the next input. Return 0, `ENDED` or `TIMED_OUT`."""


@dataclass(frozen=True)
class Deck:
    """Situations are rows. A problem starts on a row, and each action pays and may lead on."""

    inputs: Words
    """[row, word], packed as `xcs_engine.encoding` says."""
    payoffs: NDArray[np.float64]
    """[row, action]."""
    starts: NDArray[np.int32]
    """The first row of each problem. Even ones are explore problems, odd ones test problems."""
    answers: NDArray[np.int32] | None = None
    """Single-step: the right action on each row."""
    successors: NDArray[np.int32] | None = None
    """Multi-step: [row, action] gives the next row, or `ENDED`."""
    live: LiveEnvironment | None = None
    max_steps: int = 1
    explored_moves: int = 0
    """If set, an action is write × this + move, and an explore step draws only the move."""
    held_out: bool = False
    """The test problems are not played, since the task's `Examples` are scored in their place."""
    pass_lengths: NDArray[np.float64] | None = None
    """With `held_out`: in how many problems each row of each class comes once, on average."""
    examples: Words | None = None
    """With `held_out`: all training rows, each followed by its class, for contrast rules."""
    default_action: int = 0
    """The answer of a read-only prediction when no rule matches."""
    default_prediction: float = 0.0
    """The same where the payoff itself is what is asked for."""

    @property
    def size(self) -> int:
        """About its bytes."""
        return self.inputs.nbytes + 2 * self.payoffs.nbytes
