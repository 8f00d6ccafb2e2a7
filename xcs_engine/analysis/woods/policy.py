"""The moves that a population rates best on a map, and which of them are right."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.conditions import Mask
from xcs_engine.analysis.probing import offered
from xcs_engine.analysis.rules import View
from xcs_engine.analysis.woods.maps import woods_of
from xcs_engine.environments.memory.walks import Walks, greedy_walks
from xcs_engine.environments.woods.grid import DIRECTIONS, Grid
from xcs_engine.environments.woods.optimum import optimum_of

if TYPE_CHECKING:
    from xcs_engine import Run


class LaterMove(BaseModel):
    cell: int
    action: int
    optimal: bool


class Policy(View):
    """The first lists run over the blank cells, with an empty memory. Null if no rule matches."""

    actions: list[int | None] = Field(description="The move with the highest prediction.")
    values: list[float | None] = Field(description="That prediction.")
    optimal: list[bool] = Field(
        description="Whether the move begins a shortest way to food, or is as good a guess as "
        "there is among cells that look alike."
    )
    later: list[LaterMove] = Field(
        description="Other moves that the animat makes on its walks, because of what it remembers."
    )


def policy(run: Run) -> Policy:
    woods = woods_of(run.spec)
    grid, remembering = woods.grid, woods.remembering()
    walks, count = greedy_walks(remembering.deck, run.predict_packed), len(grid.cells)
    cells, moves = remembering.states[walks.rows], walks.actions % len(DIRECTIONS)
    values = walks.predictions[np.arange(len(moves)), walks.actions]
    known = ~np.isnan(values)
    optimal = known & (grid.best_moves[cells, moves] | _on_best_plan(grid, walks))

    later: dict[tuple[int, int], bool] = {}
    for at in np.flatnonzero(known & ((moves != moves[cells]) | ~known[cells])):
        move = int(cells[at]), int(moves[at])
        later[move] = later.get(move, True) and bool(optimal[at])
    return Policy(
        problems_done=run.problems_done,
        actions=[int(moves[cell]) if known[cell] else None for cell in range(count)],
        values=offered(values[:count]),
        optimal=optimal[:count].tolist(),
        later=[LaterMove(cell=c, action=move, optimal=ok) for (c, move), ok in later.items()],
    )


def _on_best_plan(grid: Grid, walks: Walks) -> Mask:
    """On a walk from look-alike cells that together take no more steps than they must."""
    steps, totals = walks.steps_left(), optimum_of(grid).totals
    starts = [
        cell
        for group, total in totals.items()
        if steps[list(group)].sum() <= total
        for cell in group
    ]
    return walks.onward_from(np.array(starts, np.intp))
