"""A woods rule in words: what it asks of the eight cells around the animat, and what it expects."""

import math
from functools import cache

import numpy as np

from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.woods.grid import BLANK, DIRECTIONS, FOOD, SENSOR_CODES, Grid
from xcs_engine.environments.woods.optimum import optimum_of
from xcs_engine.environments.wording import Wording, word_count
from xcs_engine.metrics import TESTS, Metric

_KINDS = {"blank": BLANK, "rock": "OQ", "food": FOOD}
_POINTS = {"N": "north", "E": "east", "S": "south", "W": "west"}
COMPASS = ["-".join(_POINTS[letter] for letter in direction) for direction in DIRECTIONS]


class WoodsWording(Wording):
    def __init__(self, info: EnvironmentInfo, grid: Grid) -> None:
        super().__init__(info)
        self.grid = grid

    def performance(self) -> Metric:
        steps = super().performance()
        return steps.reworded(
            title="Steps to food",
            help=f"{TESTS} This is the mean number of steps that the animat needed in recent "
            "tests. The optimum is the mean over all start cells, so a few lucky starts can dip "
            "below it." + self._word_optimum(),
        )

    def _word_optimum(self) -> str:
        if not self.grid.look_alikes:
            return ""
        words = (
            " Some cells here look alike, so it is that of an animat that forgets nothing but is "
            "not told where it starts."
        )
        bound = " This map is too large to find it exactly, and it may be higher than drawn."
        return words if optimum_of(self.grid).is_exact else words + bound

    def clauses(self, condition: str) -> list[str]:
        seen = zip(COMPASS, map(word_sensor, self.sensors(condition)), strict=True)
        return [f"the {direction} cell is {words}" for direction, words in seen if words]

    def action(self, action: int) -> str:
        return f"moving {COMPASS[action]}"

    def meaning(self, prediction: float, gamma: float) -> str:
        food = self.info.payoff_range
        if not (0 < gamma < 1 and 0 < prediction <= 1.01 * food):
            return ""
        steps = 1 + round(math.log(min(prediction / food, 1), gamma))
        return (
            f"Food pays {food:,.0f}, times γ = {gamma:g} for each step before the last, so it "
            f"expects food in {word_count(steps, 'step')}."
        )

    def reach(self, condition: str) -> str:
        return self.word_cells(self.cells(condition))

    def word_cells(self, cells: list[int]) -> str:
        return f"{len(cells):,} of the map's {word_count(len(self.grid.cells), 'blank cell')}"

    def cells(self, condition: str) -> list[int]:
        symbols = np.array(list(condition))
        fits = (symbols == "#") | (self.grid.senses == (symbols == "1"))
        return np.flatnonzero(fits.all(axis=1)).tolist()

    def sensors(self, condition: str) -> list[str]:
        width = self.grid.bits_per_cell
        return [_accepted(condition[at : at + width]) for at in range(0, len(condition), width)]


@cache
def _accepted(pattern: str) -> str:
    return "".join(
        symbol
        for symbol, code in SENSOR_CODES.items()
        if all(wanted in ("#", str(bit)) for wanted, bit in zip(pattern, code, strict=False))
    )


def word_sensor(accepted: str) -> str | None:
    """Such as "rock O or food". None if the sensor accepts every cell."""
    if len(accepted) == len(SENSOR_CODES):
        return None
    if len(accepted) == 3 and BLANK in accepted and set(accepted) & set(FOOD):
        return "neither " + " nor ".join(s for s in SENSOR_CODES if s not in accepted)
    words = []
    for kind, symbols in _KINDS.items():
        present = [symbol for symbol in symbols if symbol in accepted]
        if present:
            words.append(kind if len(present) == len(symbols) else f"{kind} {present[0]}")
    return " or ".join(words) or "something that no cell looks like"
