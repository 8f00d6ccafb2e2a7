"""The seam between the learner and its environment: a deck, as the kernel sees it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words
from xcs_engine.environments import EnvironmentInfo
from xcs_engine.environments.deck import ENDED, TIMED_OUT, Deck
from xcs_engine.kernel.io.trace import trace_value
from xcs_engine.kernel.numba_support.bundle import Bundle, record_of
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.numba_support.machine import call_address
from xcs_engine.kernel.state.learner import Learner, copy_into
from xcs_engine.state.events import Happening

# What the kernel asks of a live environment.
RESET, STEP = 0, 1


@dataclass(frozen=True)
class World(Bundle):
    setup: Any
    inputs: Words
    payoffs: NDArray[np.float64]
    starts: NDArray[np.int32]
    answers: NDArray[np.int32]
    successors: NDArray[np.int32]
    pass_lengths: NDArray[np.float64]
    examples: Words


def new_world(deck: Deck, info: EnvironmentInfo, problems: int, callback: int) -> World:
    """Check all that the kernel will index with, since it has no bounds checks of its own."""
    rows = len(deck.inputs) if isinstance(deck.inputs, np.ndarray) and deck.inputs.ndim else 0
    examples = 0 if deck.examples is None else len(deck.examples)

    def checked(name: str, dtype: type, *shape: int) -> NDArray[Any]:
        array = getattr(deck, name)
        if array is None and name in ("answers", "successors", "pass_lengths", "examples"):
            return np.zeros((0,) * len(shape), dtype)
        is_array = isinstance(array, np.ndarray) and array.flags.c_contiguous
        if not is_array or array.shape != shape or array.dtype != dtype:
            raise ValueError(f"A deck's {name} should be C-ordered {np.dtype(dtype)} of {shape}")
        return array  # type: ignore[no-any-return]

    world = World(
        setup=record_of(
            max_steps=int(deck.max_steps),
            explored_moves=int(deck.explored_moves),
            callback=callback,
            held_out=bool(deck.held_out),
            scores_answers=info.measure == "accuracy",
            scores_error=info.measure == "error",
            scores_steps=info.measure == "steps",
        ),
        inputs=checked("inputs", np.uint32, rows, info.input_words),
        payoffs=checked("payoffs", np.float64, rows, info.actions),
        starts=checked("starts", np.int32, problems),
        answers=checked("answers", np.int32, rows),
        successors=checked("successors", np.int32, rows, info.actions),
        pass_lengths=checked("pass_lengths", np.float64, info.actions),
        examples=checked("examples", np.uint32, examples, info.input_words + 1),
    )
    moves = deck.explored_moves
    faults = {
        "a row": not rows,
        "starts on its rows": not deck.live and not _within(world.starts, 0, rows),
        "successors on its rows": not _within(world.successors, ENDED, rows),
        "a default action that exists": not 0 <= deck.default_action < info.actions,
        "explored moves that divide its actions": moves < 0 or info.actions % (moves or 1),
        "answers to score": info.measure == "accuracy" and deck.answers is None,
        "answers and pass lengths for held-out rows": deck.held_out
        and not (len(world.pass_lengths) and len(world.answers)),
        "answers among its actions": deck.held_out and not _within(world.answers, 0, info.actions),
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
    if world.setup.callback:
        call_address(world.setup.callback, RESET, start)
        return 0
    return start


@inlined
def perceive(xcs: Learner, world: World, row: int) -> None:
    copy_into(world.inputs[row], xcs.situation)
    trace_value(xcs, Happening.INPUT, float(row))


@inlined
def execute(xcs: Learner, world: World, row: int, action: int) -> tuple[float, int]:
    """Return the payoff, and the next row, `ENDED` or `TIMED_OUT`."""
    next_row = ENDED
    if world.setup.callback:
        next_row = call_address(world.setup.callback, STEP, action)
    elif len(world.successors):
        next_row = world.successors[row, action]
    if next_row != ENDED and xcs.step.number >= world.setup.max_steps:
        next_row = TIMED_OUT
    payoff = world.payoffs[row, action]
    trace_value(xcs, Happening.PAYOFF, payoff)
    return payoff, next_row
