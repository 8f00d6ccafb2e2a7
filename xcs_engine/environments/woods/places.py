"""What a person would call a cell, from its eight neighbours."""

from collections import defaultdict
from functools import lru_cache

from xcs_engine.environments.woods.grid import Grid

_SIDES = ("north", "east", "south", "west")


def name_of(grid: Grid, cells: list[int]) -> str | None:
    """Words for just these cells, if they share a shape that no others have, or else a look."""
    if name := _shapes(grid).get(tuple(cells)):
        return name
    if len(set(grid.looks[cells])) != 1:
        return None
    shape, (row, column) = [*_names(grid, cells[0]), "a cell"][0], grid.cells[cells[0]] + 1
    return f"{shape} {'as at' if len(cells) > 1 else 'at'} row {row}, column {column}"


@lru_cache(maxsize=32)
def _shapes(grid: Grid) -> dict[tuple[int, ...], str]:
    """The shortest name for each set of cells that some name picks out."""
    named = defaultdict(list)
    for cell in range(len(grid.cells)):
        for name in _names(grid, cell):
            named[name].append(cell)
    return {tuple(named[name]): name for name in sorted(named, key=len, reverse=True)}


def _names(grid: Grid, cell: int) -> list[str]:
    """The plainest comes first."""
    is_rock = [after == cell for after in grid.successors[cell].tolist()]
    walls = [side for side, rock in zip(_SIDES, is_rock[::2], strict=True) if rock]
    gaps, corners = [side for side in _SIDES if side not in walls], sum(is_rock[1::2])
    match walls:
        case [] if corners in (0, 4):
            return ["a crossing" if corners else "open ground"]
        case [wall] if corners == 4:
            return ["a junction", f"a junction with a wall to the {wall}"]
        case ["north", "south"]:
            return ["a corridor", "an east–west corridor"]
        case ["east", "west"]:
            return ["a corridor", "a north–south corridor"]
        case ["east", "south"]:
            return ["a corner", "a south-east corner"]
        case [first, second]:
            return ["a corner", f"a {first}-{second} corner"]
        case [_, _, _]:
            return ["a dead end", f"a dead end that opens {gaps[0]}"]
    return []
