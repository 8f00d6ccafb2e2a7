"""Random mazes like those that people draw: a walled box of 7 to 12 cells a side, with one food."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from xcs_engine.environments.woods.grid import MapError, parse_grid

Rocks = NDArray[np.bool_]
_LEAST_CELLS = 12


def _stroke(rng: np.random.Generator, start: NDArray[np.intp]) -> tuple[slice, ...]:
    """A straight line of 2 to 8 cells through `start`, as far as it fits."""
    along, length = rng.integers(2), rng.integers(2, 9)
    low = start.copy()
    low[along] = max(start[along] - rng.integers(length), 0)
    return tuple(slice(low[axis], low[axis] + (length if axis == along else 1)) for axis in (0, 1))


def scattered(rng: np.random.Generator, shape: NDArray[np.intp]) -> Rocks:
    """Single rocks, on 15% to 35% of the floor."""
    return rng.random(tuple(shape)) < rng.uniform(0.15, 0.35)


def walls(rng: np.random.Generator, shape: NDArray[np.intp]) -> Rocks:
    """Straight walls in a room, until they cover 15% to 35% of it."""
    rocks, share = np.zeros(shape, np.bool_), rng.uniform(0.15, 0.35)
    while rocks.mean() < share:
        rocks[_stroke(rng, rng.integers(shape))] = True
    return rocks


def corridors(rng: np.random.Generator, shape: NDArray[np.intp]) -> Rocks:
    """Joined corridors on every other row and column, until 30% to 55% of the rock is dug out."""
    rocks, share = np.ones(shape, np.bool_), rng.uniform(0.3, 0.55)
    rocks[0, 0] = False
    while 1 - rocks.mean() < share:
        rocks[_stroke(rng, 2 * rng.choice(np.argwhere(~rocks[::2, ::2])))] = False
    return rocks


STYLES = (scattered, walls, corridors)


def _mazes(rng: np.random.Generator) -> Iterator[tuple[str, ...]]:
    for number in count():
        rows = None
        while rows is None:
            rocks = STYLES[number % len(STYLES)](rng, rng.integers(5, 11, 2))
            symbols = np.where(np.pad(rocks, 1, constant_values=True), "O", ".")
            blanks = np.argwhere(symbols == ".")
            symbols[tuple(rng.choice(blanks))] = "F"
            with suppress(MapError):  # Some cell is walled in.
                grid = parse_grid(tuple(map("".join, symbols)))
                rows = grid.rows if len(grid.cells) >= _LEAST_CELLS else None
        yield rows


def drawn_mazes(seed: int, how_many: int) -> list[tuple[str, ...]]:
    """The styles take turns."""
    return list(islice(_mazes(np.random.default_rng(seed)), how_many))
