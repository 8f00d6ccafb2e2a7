"""The animat under a population that is only read: its walks, and what it remembers on them."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.conditions import Floats
from xcs_engine.analysis.probing import offered
from xcs_engine.analysis.rules import View
from xcs_engine.analysis.woods.maps import woods_of
from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.memory.decks import NOTHING
from xcs_engine.environments.woods.grid import DIRECTIONS
from xcs_engine.errors import refusal
from xcs_engine.spec.run_spec import RunSpec

if TYPE_CHECKING:
    from xcs_engine import Run

Outcome = Literal["food", "stuck", "walking"]


class RememberedView(BaseModel):
    cell: int = Field(description="The first of the blank cells that look like this.")
    action: int = Field(description="The move that left it.")


class Move(BaseModel):
    cell: int = Field(description="The blank cell that the animat moves from.")
    predictions: list[float | None] = Field(
        description="For each move, with its best write if any. Null if no rule offers it."
    )
    action: int
    to: int | None = Field(description="The next cell: the same one at a rock, null at food.")
    views: list[RememberedView] = Field(description="What it remembers here, the latest first.")
    bits: str = Field(description="What the register holds here, if there is one.")


class Walk(View):
    moves: list[Move]
    outcome: Outcome = Field(description="A stuck animat would repeat the same moves for ever.")
    situation: int | None = Field(description="Its last cell and memory, from which to walk on.")


def walk(
    run: Run,
    cell: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    situation: int | None = None,
) -> Walk:
    """Play a test problem without covering or updating any rule.

    It begins on `cell` or a random one with an empty memory, or goes on from a walk's `situation`.
    """
    woods, rng = woods_of(run.spec), np.random.default_rng(seed)
    remembering = woods.remembering()
    deck, states = remembering.deck, remembering.states
    assert deck.successors is not None
    if cell is not None and not 0 <= cell < len(deck.starts):
        raise refusal("cell", f"The map's blank cells are 0 to {len(deck.starts) - 1}", cell)
    if situation is not None and (cell is not None or not 0 <= situation < len(states)):
        raise refusal("situation", "Give that of an earlier walk, and no cell", situation)
    row = cell if situation is None else situation
    row = int(rng.integers(len(deck.starts))) if row is None else row

    @cache  # A lost animat meets the same inputs again and again.
    def look(seen: bytes) -> tuple[list[float | None], list[int]]:
        predictions = run.predict_packed(np.frombuffer(seen, np.uint32)[None])[0]
        by_move = np.fmax.reduce(predictions.reshape(-1, len(DIRECTIONS)))
        return offered(by_move), _best_actions(predictions, run.spec)

    moves: list[Move] = []
    outcome: Outcome = "walking"
    without_choice: set[int] = set()
    while outcome == "walking" and len(moves) < (woods.max_steps if steps is None else steps):
        predictions, best = look(deck.inputs[row].tobytes())
        action, held = int(rng.choice(best)), remembering.held[row].tolist()
        following = int(deck.successors[row, action])
        moves.append(
            Move(
                cell=states[row],
                predictions=predictions,
                action=action % len(DIRECTIONS),
                to=None if following == ENDED else states[following],
                views=_views(held) if woods.memory == "views" else [],
                bits="" if woods.memory == "views" else "".join(map(str, held)),
            )
        )
        without_choice = without_choice | {row} if len(best) == 1 else set()
        row = following
        outcome = "food" if row == ENDED else "stuck" if row in without_choice else "walking"
    last = None if row == ENDED else row
    return Walk(problems_done=run.problems_done, moves=moves, outcome=outcome, situation=last)


def _views(held: list[int]) -> list[RememberedView]:
    pairs = (divmod(view, len(DIRECTIONS)) for view in held if view != NOTHING)
    return [RememberedView(cell=cell, action=action) for cell, action in pairs]


def _best_actions(predictions: Floats, spec: RunSpec) -> list[int]:
    # A real problem would cover each missing move, with the initial prediction.
    params = spec.params
    missing = params.initial_prediction if params.covering == "missing_actions" else -np.inf
    values = np.where(np.isnan(predictions), missing, predictions)
    return [int(action) for action in np.flatnonzero(np.isclose(values, values.max(), 1e-12, 0))]
