"""The seam between the learner and its environment: a deck, as the kernel sees it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.deck import ENDED, Deck
from xcs_engine.encoding import Words
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.kernel.numba_support.bundle import Bundle, record
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.machine import call_python

# What the kernel asks of a live environment.
RESET, STEP = 0, 1

_RULES = np.dtype(
    [
        ("max_steps", np.int64),
        ("default_action", np.int64),
        ("callback", np.int64),
        ("held_out", np.bool_),
        ("scores_answers", np.bool_),
        ("scores_steps", np.bool_),
    ],
    align=True,
)


@dataclass(frozen=True)
class World(Bundle):
    rules: Any
    inputs: Words
    payoffs: NDArray[np.float64]
    starts: NDArray[np.int32]
    answers: NDArray[np.int32]
    successors: NDArray[np.int32]


def new_world(deck: Deck, info: EnvironmentInfo, problems: int, callback: int) -> World:
    """Check all that the kernel will index with, since it has no bounds checks of its own."""
    rows = len(deck.inputs)

    def checked(name: str, dtype: type, *shape: int) -> NDArray[Any]:
        array = getattr(deck, name)
        if array is None:
            return np.zeros((0,) * len(shape), dtype)
        if array.shape != shape or array.dtype != dtype or not array.flags.c_contiguous:
            raise ValueError(f"A deck's {name} should be C-ordered {np.dtype(dtype)} of {shape}")
        return array  # type: ignore[no-any-return]

    world = World(
        rules=record(
            _RULES,
            max_steps=deck.max_steps,
            default_action=deck.default_action,
            callback=callback,
            held_out=deck.held_out,
            scores_answers=info.measure == "accuracy",
            scores_steps=info.measure == "steps",
        ),
        inputs=checked("inputs", np.uint32, rows, info.input_words),
        payoffs=checked("payoffs", np.float64, rows, info.actions),
        starts=checked("starts", np.int32, problems),
        answers=checked("answers", np.int32, rows),
        successors=checked("successors", np.int32, rows, info.actions),
    )
    faults = {
        "starts on its rows": not deck.live and not _within(world.starts, 0, rows),
        "successors on its rows": not _within(world.successors, ENDED, rows),
        "a default action that exists": not 0 <= deck.default_action < info.actions,
        "answers to score": info.measure == "accuracy" and deck.answers is None,
        "answers for held-out rows": deck.held_out and deck.answers is None,
        "finite payoffs": not np.isfinite(world.payoffs).all(),
    }
    for need, is_missing in faults.items():
        if is_missing:
            raise ValueError(f"A deck needs {need}")
    return world


def _within(values: NDArray[np.int32], low: int, high: int) -> bool:
    return not values.size or bool(low <= values.min() and values.max() < high)


@inlined
def begin(world: World, problem: int) -> int:
    """Start one of the deck's problems, and return its first row."""
    start = int(world.starts[problem])
    if world.rules.callback:
        call_python(world.rules.callback, RESET, start)
        return 0
    return start


@inlined
def act(world: World, row: int, action: int) -> tuple[float, int]:
    """Return the payoff, and the next row, `ENDED` or `TIMED_OUT`."""
    next_row = ENDED
    if world.rules.callback:
        next_row = call_python(world.rules.callback, STEP, action)
    elif len(world.successors):
        next_row = world.successors[row, action]
    return world.payoffs[row, action], next_row
