"""The animat under a population that is only read: its policy, and its walks."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.conditions import Floats
from xcs_engine.analysis.probing import offered
from xcs_engine.analysis.rules import View
from xcs_engine.analysis.woods.maps import best_moves
from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.evaluation import greedy_actions
from xcs_engine.environments.woods import Woods
from xcs_engine.errors import refusal
from xcs_engine.spec.run_spec import RunSpec

if TYPE_CHECKING:
    from xcs_engine import Run

Outcome = Literal["food", "stuck", "walking"]


class Policy(View):
    """The lists run over the map's blank cells, with null where no rule matches."""

    actions: list[int | None] = Field(description="The move with the highest prediction.")
    values: list[float | None] = Field(description="That prediction.")
    optimal: list[bool] = Field(description="Whether the move begins a shortest way to food.")


class Move(BaseModel):
    cell: int = Field(description="The blank cell that the animat moves from.")
    predictions: list[float | None] = Field(description="Null for a move that no rule offers.")
    action: int
    to: int | None = Field(description="The next cell: the same one at a rock, null at food.")


class Walk(View):
    moves: list[Move]
    outcome: Outcome = Field(description="A stuck animat would repeat the same moves for ever.")


def woods_of(spec: RunSpec) -> Woods:
    if not isinstance(spec.environment, Woods):
        raise refusal("environment", "This run is not in the woods", spec.environment.kind)
    return spec.environment


def policy(run: Run) -> Policy:
    grid = woods_of(run.spec).grid
    predictions = run.predict(grid.senses)
    cells, actions = np.arange(len(predictions)), greedy_actions(predictions)
    values = predictions[cells, actions]
    known = ~np.isnan(values)
    return Policy(
        problems_done=run.problems_done,
        actions=[int(action) if ok else None for action, ok in zip(actions, known, strict=True)],
        values=offered(values),
        optimal=(known & best_moves(grid)[cells, actions]).tolist(),
    )


def walk(run: Run, cell: int | None = None, steps: int | None = None, seed: int = 0) -> Walk:
    """Play a test problem from `cell`, or a random one, without covering or updating any rule."""
    woods, rng = woods_of(run.spec), np.random.default_rng(seed)
    grid = woods.grid
    here = int(rng.integers(len(grid.cells))) if cell is None else cell
    if not 0 <= here < len(grid.cells):
        raise refusal("cell", f"The map's blank cells are 0 to {len(grid.cells) - 1}", cell)

    @cache  # A lost animat meets the same inputs again and again.
    def look(seen: bytes) -> tuple[list[float | None], list[int]]:
        predictions = run.predict(np.frombuffer(seen, grid.senses.dtype)[None])[0]
        return offered(predictions), _best_actions(predictions, run.spec)

    moves: list[Move] = []
    outcome: Outcome = "walking"
    without_choice: set[int] = set()
    while outcome == "walking" and len(moves) < (woods.max_steps if steps is None else steps):
        predictions, best = look(grid.senses[here].tobytes())
        action = int(rng.choice(best))
        following = int(grid.successors[here, action])
        to = None if following == ENDED else following
        moves.append(Move(cell=here, predictions=predictions, action=action, to=to))
        without_choice = without_choice | {here} if len(best) == 1 else set()
        outcome = "food" if to is None else "stuck" if to in without_choice else "walking"
        here = following
    return Walk(problems_done=run.problems_done, moves=moves, outcome=outcome)


def _best_actions(predictions: Floats, spec: RunSpec) -> list[int]:
    # A real problem would cover each missing move, with the initial prediction.
    params = spec.params
    missing = params.initial_prediction if params.covering == "missing_actions" else -np.inf
    values = np.where(np.isnan(predictions), missing, predictions)
    return [int(action) for action in np.flatnonzero(np.isclose(values, values.max(), 1e-12, 0))]
