"""The fewest steps to food for an animat that knows the map and forgets nothing.

It is not told where it starts, so all it knows is a belief: the set of cells that it may be in.
A move takes each of them one step on, and what it then sees splits the set. The search is LAO*,
which unfolds only the beliefs that the best plan so far leads to.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from xcs_engine.environments.deck import ENDED
from xcs_engine.environments.woods.grid import DIRECTIONS, Grid

Belief = tuple[int, ...]

# Cells moved and beliefs weighed. A count, not a time, so that every machine gives one answer.
_MOST_WORK = 1_000_000


@dataclass(frozen=True)
class Optimum:
    steps: float
    """The mean over the blank cells."""
    is_exact: bool
    """If not, the search was cut short, and the true optimum may be higher."""
    totals: dict[Belief, int]
    """The steps from all the cells of each look together. Empty if looks never mislead."""


@lru_cache(maxsize=32)
def optimum_of(grid: Grid) -> Optimum:
    search = _Search(grid)
    groups = search.split(range(len(grid.cells))) if grid.look_alikes else []
    roots = {group: search.number(group) for group in groups}
    is_exact = False
    while not is_exact and search.work < _MOST_WORK:
        is_exact = not search.improve(roots.values())
    totals = {group: search.totals[root] for group, root in roots.items()}
    detours = sum(total - grid.distances[list(group)].sum() for group, total in totals.items())
    return Optimum(float((grid.distances.sum() + detours) / len(grid.cells)), is_exact, totals)


class _Search:
    """Beliefs are numbered. A total starts from the shortest ways, and only ever rises."""

    def __init__(self, grid: Grid) -> None:
        self._successors, self._looks = grid.successors.T.tolist(), grid.looks.tolist()
        self._distances = grid.distances.tolist()
        self._numbers: dict[Belief, int] = {}
        self._beliefs: list[Belief] = []
        self._moves: dict[int, list[list[int]]] = {}
        self.totals: list[int] = []
        self.work = 0

    def split(self, cells: Iterable[int]) -> list[Belief]:
        """By what the animat sees there."""
        parts = defaultdict(list)
        for cell in sorted(cells):
            parts[self._looks[cell]].append(cell)
        return list(map(tuple, parts.values()))

    def number(self, belief: Belief) -> int:
        if belief not in self._numbers:
            self._numbers[belief] = len(self._beliefs)
            self._beliefs.append(belief)
            self.totals.append(sum(self._distances[cell] for cell in belief))
        return self._numbers[belief]

    def improve(self, roots: Iterable[int]) -> bool:
        """Follow the best plan and correct its totals. Returns whether any was too low."""
        plan = list(roots)
        met, has_risen = set(plan), False
        for number in plan:  # which grows meanwhile
            if self.work >= _MOST_WORK:
                return True
            rises, outcomes = self._weigh(number)
            has_risen |= rises
            # From one known cell, the shortest way is the answer.
            unsure = [after for after in outcomes if len(self._beliefs[after]) > 1]
            plan += [after for after in unsure if after not in met]
            met.update(unsure)
        for number in reversed(plan):
            self._weigh(number)
        return has_risen

    def _weigh(self, number: int) -> tuple[bool, list[int]]:
        """Whether the belief's total rises, and the beliefs that its best move may lead to."""
        belief, totals = self._beliefs[number], self.totals
        if number not in self._moves:
            self._moves[number] = self._unfold(belief)
        costs = [sum(map(totals.__getitem__, outcomes)) for outcomes in self._moves[number]]
        self.work += len(DIRECTIONS)
        before, totals[number] = totals[number], len(belief) + min(costs)
        return totals[number] > before, self._moves[number][costs.index(min(costs))]

    def _unfold(self, belief: Belief) -> list[list[int]]:
        """Cells that look alike have their rocks and food on the same sides."""
        moves = []
        for successors in self._successors:
            if successors[belief[0]] == ENDED:
                return [[]]
            if successors[belief[0]] != belief[0]:
                parts = self.split(map(successors.__getitem__, belief))
                moves.append(list(map(self.number, parts)))
                self.work += len(belief) + 4 * len(parts)
        return moves
