"""What follows from a map alone: its best moves, and the cells that mislead the animat."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.conditions import Mask
from xcs_engine.encoding import row_bytes
from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.woods import Woods
from xcs_engine.environments.woods.grid import Grid


class MapSurvey(BaseModel):
    """Blank cells are numbered in reading order, and the lists run over them."""

    rows: list[str]
    optimum: float = Field(description="The fewest steps to food, averaged over the blank cells.")
    distinct_inputs: int
    cells: list[list[int]] = Field(description="Each cell's row and column, from 0.")
    inputs: list[str] = Field(description="What the animat senses there.")
    distances: list[int] = Field(description="The fewest steps to food.")
    aliases: list[list[int]] = Field(
        description="Groups of cells that look alike although no one move is best in all of them."
    )


def survey_map(rows: Sequence[str] | str) -> MapSurvey:
    """Check a map, given as rows or as one text. A fault raises a ValidationError saying where."""
    return survey(Woods(rows=(rows,) if isinstance(rows, str) else tuple(rows)).grid)


def survey(grid: Grid) -> MapSurvey:
    inputs = row_bytes(grid.senses + np.uint8(ord("0")))
    looks = np.unique(inputs, return_inverse=True)[1]
    best_in_all = np.ones((grid.distinct_inputs, grid.successors.shape[1]), np.bool_)
    np.logical_and.at(best_in_all, looks, best_moves(grid))
    aliases: dict[int, list[int]] = {}
    for cell in np.flatnonzero(~best_in_all[looks].any(axis=1)).tolist():
        aliases.setdefault(looks[cell], []).append(cell)
    return MapSurvey(
        rows=list(grid.rows),
        optimum=grid.distances.mean(),
        distinct_inputs=grid.distinct_inputs,
        cells=grid.cells.tolist(),
        inputs=inputs.astype(str).tolist(),
        distances=grid.distances.tolist(),
        aliases=list(aliases.values()),
    )


def best_moves(grid: Grid) -> Mask:
    """[cell, action]: whether the move begins a shortest way to food."""
    remaining = np.where(grid.successors == ENDED, 0, grid.distances[grid.successors])
    return np.asarray(remaining < grid.distances[:, None])
