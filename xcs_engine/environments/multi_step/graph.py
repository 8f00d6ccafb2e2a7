"""Follows every action from every start, to list a task's reachable states as a deck."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import islice
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from xcs_engine.environments.deck import ENDED, Deck
from xcs_engine.environments.info import InputGroup
from xcs_engine.environments.multi_step.sensing import sense
from xcs_engine.environments.written import fault
from xcs_engine.errors import PluginError
from xcs_engine.limits import MAX_ACTIONS, MAX_PAYOFF

if TYPE_CHECKING:
    from xcs_engine.environments.multi_step import MultiStepEnvironment

MAX_MOVES = 100_000
"""Reachable states times actions."""
_REPEATED_STATES = 100


@dataclass(frozen=True)
class Graph:
    deck: Deck
    action_names: list[str]
    groups: list[InputGroup]
    spacing: float | None
    """How far apart the values of a real input usually lie. None for bits."""


def explore(task: MultiStepEnvironment) -> Graph:
    actions = _listed(task, "actions", task.actions(), MAX_ACTIONS)
    most = MAX_MOVES // len(actions)
    rows: dict[Hashable, int] = {}
    states: list[Hashable] = []

    def row_of(state: Any, method: str) -> int:
        try:
            row = rows.setdefault(state, len(states))
        except TypeError:
            what = f"should give hashable states, such as tuples, not {state!r:.80}"
            raise fault(task, method, what) from None
        if row == most:
            raise PluginError(
                f"{type(task).__name__} reaches over {most:,} states, such as {state!r:.80}. "
                f"States times actions can be at most {MAX_MOVES:,}. Leave out of a state what "
                "does not matter, such as a count of steps, or write a Gymnasium environment"
            )
        if row == len(states):
            states.append(state)
        return row

    starts = [row_of(state, "starts") for state in _listed(task, "starts", task.starts(), most)]
    moves, successors = [], []
    for state in states:  # which grows meanwhile
        for action in actions:
            moves.append(move := _move(task, state, action))
            successors.append(ENDED if move[0] is None else row_of(move[0], "step"))
    inputs, groups, spacing = sense(task, states)

    again = states[:_REPEATED_STATES]
    repeated = [_move(task, state, action) for state in again for action in actions]
    repeats = {
        "starts": [rows.get(state) for state in islice(task.starts(), most)] == starts,
        "step": repeated == moves[: len(repeated)],
        "observe": np.array_equal(sense(task, again, bool(spacing))[0], inputs[: len(again)]),
    }
    for method, does_repeat in repeats.items():
        if not does_repeat:
            what = "should give the same each time. For chance, write a Gymnasium environment"
            raise fault(task, method, what)

    deck = Deck(
        inputs=inputs,
        payoffs=np.array([payoff for _, payoff in moves], np.float64).reshape(len(states), -1),
        starts=np.array(starts, np.int32),
        successors=np.array(successors, np.int32).reshape(len(states), -1),
    )
    return Graph(deck, list(map(str, actions)), groups, spacing)


def _listed(task: MultiStepEnvironment, method: str, given: Any, most: int) -> list[Any]:
    # A set's order differs from one process to the next, and so would the run.
    if isinstance(given, set | frozenset) or not isinstance(given, Iterable):
        raise fault(task, method, f"should return a list, not {given!r:.80}")
    items = list(islice(given, most + 1))
    if not 1 <= len(items) <= most:
        raise fault(task, method, f"should return from 1 to {most:,} {method}")
    return items


def _move(task: MultiStepEnvironment, state: Any, action: Any) -> tuple[Any, float]:
    move = task.step(state, action)
    if not isinstance(move, tuple) or len(move) != 2:
        duty = "return the next state or None, and the payoff"
    elif not (isinstance(move[1], Real | np.bool_) and abs(float(move[1])) <= MAX_PAYOFF):
        duty = f"pay a number within ±{MAX_PAYOFF:g}"
    else:
        return move
    raise fault(
        task,
        "step",
        f"should {duty}. For {state!r:.80} and {action!r:.80} it returned {move!r:.80}",
    )
