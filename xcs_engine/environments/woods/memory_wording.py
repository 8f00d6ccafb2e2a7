"""A woods rule in words, where the animat remembers: where it came from, and where it is."""

from collections import defaultdict

import numpy as np

from xcs_engine.encoding import pack_ternary
from xcs_engine.environments.memory.decks import Remembering
from xcs_engine.environments.memory.layout import Layout
from xcs_engine.environments.memory.wording import MemoryWording
from xcs_engine.environments.woods.places import name_of
from xcs_engine.environments.woods.wording import COMPASS, WoodsWording, word_sensor
from xcs_engine.environments.wording import word_list


class WoodsMemoryWording(MemoryWording):
    bare: WoodsWording

    def __init__(self, bare: WoodsWording, layout: Layout, remembering: Remembering) -> None:
        super().__init__(bare, layout)
        self._remembering = remembering

    def present(self, pattern: str) -> list[str]:
        return [f"it is in {self._place(pattern)}"] if pattern.strip("#") else []

    def past(self, pattern: str, moves: list[int], age: int) -> str:
        heading = word_list([COMPASS[move] for move in moves], "or")
        words = ["before that" if age == 1 else f"{age + 1} views ago" if age else "", "it came"]
        return " ".join(filter(None, [*words, heading, "from", self._place(pattern)]))

    def _place(self, pattern: str) -> str:
        if not pattern.strip("#"):
            return "another view"
        if name := name_of(self.bare.grid, self.bare.cells(pattern)):
            return name
        sides = defaultdict(list)
        for direction, accepted in zip(COMPASS, self.bare.sensors(pattern), strict=True):
            sides[word_sensor(accepted)].append(direction)
        listed = [f"{seen} to the {word_list(where)}" for seen, where in sides.items() if seen]
        return f"a cell with {', and '.join(listed)}"

    def reach(self, condition: str) -> str:
        return self.bare.word_cells(self.cells(condition))

    def cells(self, condition: str) -> list[int]:
        """Those that it matches with some memory that the animat can have there."""
        care, value = pack_ternary([condition], self.info.input_length)[0].T
        fits = (self._remembering.deck.inputs & care == value).all(axis=1)
        return [int(cell) for cell in np.unique(self._remembering.states[fits])]

    def sensors(self, condition: str) -> list[str]:
        views = [view.pattern for view in self.layout.views(condition)]
        return self.bare.sensors("".join([self.layout.present(condition), *views]))
