"""A map's geometry: what the animat senses in each cell, where it can go, and how far food is."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Bits, first_alike
from xcs_engine.environments.deck import ENDED
from xcs_engine.limits import MAX_MAP_SIDE

BLANK = "."
FOOD = "FG"
SENSOR_CODES = {BLANK: (0, 0, 0), "O": (0, 1, 0), "Q": (0, 1, 1), "F": (1, 1, 0), "G": (1, 1, 1)}
# Sensors and actions share this order. Each is (rows down, columns right).
DIRECTIONS = {
    "N": (-1, 0),
    "NE": (-1, 1),
    "E": (0, 1),
    "SE": (1, 1),
    "S": (1, 0),
    "SW": (1, -1),
    "W": (0, -1),
    "NW": (-1, -1),
}


class MapError(ValueError):
    """`place` is the row or the (row, column) at fault, if any, counted from 0."""

    def __init__(self, message: str, *place: int) -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True, eq=False)
class Grid:
    """Arrays run over the blank cells, in reading order. The map wraps at its edges."""

    rows: tuple[str, ...]
    bits_per_cell: int
    cells: NDArray[np.intp]
    """[cell, (row, column)]."""
    senses: Bits
    """[cell, input bit]."""
    successors: NDArray[np.int32]
    """[cell, action]: the next cell, the same one at a rock, or `ENDED` at food."""
    distances: NDArray[np.int32]
    """The fewest steps to food."""
    looks: NDArray[np.intp]
    """The first cell that looks the same."""

    @cached_property
    def distinct_inputs(self) -> int:
        return len(np.unique(self.looks))

    @cached_property
    def best_moves(self) -> NDArray[np.bool_]:
        """[cell, action]: whether the move begins a shortest way to food."""
        remaining = np.where(self.successors == ENDED, 0, self.distances[self.successors])
        return np.asarray(remaining < self.distances[:, None])

    @cached_property
    def look_alikes(self) -> list[tuple[int, ...]]:
        """Groups that look alike, but differ in their steps to food or share no best move."""
        shared = np.ones_like(self.best_moves)
        is_as_far = self.distances == self.distances[self.looks]
        np.logical_and.at(shared, self.looks, self.best_moves & is_as_far[:, None])
        groups: dict[int, list[int]] = {}
        for cell in np.flatnonzero(~shared[self.looks].any(axis=1)).tolist():
            groups.setdefault(self.looks[cell], []).append(cell)
        return list(map(tuple, groups.values()))


def parse_pasted(rows: Iterable[str]) -> Grid:
    """Pasted maps come indented, or with blank lines around them."""
    lines = "\n".join(rows).strip().splitlines()
    return parse_grid(tuple(line.strip() for line in lines))


@lru_cache(maxsize=32)
def parse_grid(rows: tuple[str, ...]) -> Grid:
    """Raises MapError for the first fault. Its message counts rows and columns from 1."""
    _check_layout(rows)
    symbols = np.array([list(row) for row in rows])
    cells = np.argwhere(symbols == BLANK)
    numbers = np.full(symbols.shape, -1, np.int32)
    numbers[symbols == BLANK] = np.arange(len(cells))

    around = (cells[:, None] + np.array(list(DIRECTIONS.values()))) % symbols.shape
    place = (around[..., 0], around[..., 1])
    seen = symbols[place]
    successors = np.where(seen == BLANK, numbers[place], np.arange(len(cells))[:, None])
    successors = np.where(np.isin(seen, list(FOOD)), ENDED, successors).astype(np.int32)

    bits_per_cell = 3 if np.isin(symbols, ["Q", "G"]).any() else 2
    senses = np.zeros((*seen.shape, bits_per_cell), np.uint8)
    for symbol, code in SENSOR_CODES.items():
        senses[seen == symbol] = code[:bits_per_cell]
    inputs = senses.reshape(len(cells), -1)

    distances = _distances(successors)
    if not distances.all():
        row, column = cells[distances.argmin()].tolist()
        raise MapError(
            f"No food can be reached from row {row + 1}, column {column + 1}", row, column
        )
    return Grid(rows, bits_per_cell, cells, inputs, successors, distances, first_alike(inputs))


def _check_layout(rows: tuple[str, ...]) -> None:
    if not rows:
        raise MapError("The map is empty")
    if max(len(rows), *map(len, rows)) > MAX_MAP_SIDE:
        raise MapError(f"A map has at most {MAX_MAP_SIDE} rows and {MAX_MAP_SIDE} columns")
    for number, row in enumerate(rows):
        for column, symbol in enumerate(row):
            if symbol not in SENSOR_CODES:
                raise MapError(
                    f"Unknown symbol {symbol!r} at row {number + 1}, column {column + 1}. "
                    "Use . for blank, O or Q for rock, and F or G for food",
                    number,
                    column,
                )
        if len(row) != len(rows[0]):
            raise MapError(
                f"Row {number + 1} has {len(row)} cells, but row 1 has {len(rows[0])}", number
            )
    used = set("".join(rows))
    if used.isdisjoint(FOOD):
        raise MapError("The map has no food. Put an F or a G in any row")
    if BLANK not in used:
        raise MapError("The map has no blank cell to start from. Put a . in any row")


def _distances(successors: NDArray[np.int32]) -> NDArray[np.int32]:
    """Search outward from the food, since every move can be reversed. Unreached cells get 0."""
    neighbours = successors.tolist()
    distances = [int(ENDED in around) for around in neighbours]
    frontier = deque(np.flatnonzero(distances).tolist())
    while frontier:
        cell = frontier.popleft()
        for neighbour in neighbours[cell]:
            if neighbour != ENDED and not distances[neighbour]:
                distances[neighbour] = distances[cell] + 1
                frontier.append(neighbour)
    return np.array(distances, np.int32)
