"""Inputs, actions and rules in words, where a part of each is memory."""

import re

from xcs_engine.encoding import Words
from xcs_engine.environments.memory.layout import Layout
from xcs_engine.environments.wording import Wording, word_count, word_list
from xcs_engine.metrics import Metric


class MemoryWording(Wording):
    """`bare` words the same task without memory. It is meant for inputs that are bits."""

    def __init__(self, bare: Wording, layout: Layout) -> None:
        super().__init__(layout.info())
        self.bare, self.layout = bare, layout

    def performance(self) -> Metric:
        return self.bare.performance()

    def meaning(self, prediction: float, gamma: float) -> str:
        return self.bare.meaning(prediction, gamma)

    def cases(self, count: int, is_complete: bool) -> str:
        return f"the {word_count(count, 'input')} that its best play meets"

    def clauses(self, condition: str) -> list[str]:
        return [*self._recalled(condition), *self.present(self.layout.present(condition))]

    def present(self, pattern: str) -> list[str]:
        """What must hold of the present view."""
        return self.bare.clauses(pattern)

    def past(self, pattern: str, moves: list[int], age: int) -> str:
        """What must hold of a remembered view, and of the move that left it."""
        held = word_list(self.bare.clauses(pattern)) or "anything was seen"
        by = word_list([self.bare.action(move) for move in moves], "or")
        return f"{_ago(age)} {held}" + (f", until {by}" if by else "")

    def action(self, action: int) -> str:
        move, write = self.layout.split_action(action)
        return self.bare.action(move) + (f" and writing {write}" if write else "")

    def remembered(self, situation: Words) -> str:
        return f"Part of it is memory: {'; '.join(self._recalled(self.input(situation)))}."

    def _recalled(self, condition: str) -> list[str]:
        clauses: list[str] = []
        for age, view in enumerate(self.layout.views(condition)):
            if view.is_seen == "0":
                return [*clauses, "it has seen nothing " + ("before that" if age else "else yet")]
            if (symbols := "".join(view)).strip("#"):
                # An empty place is all zeros, so only a 1 rules it out.
                unless = "" if "1" in symbols else " (if it remembers that much)"
                clauses.append(self.past(view.pattern, self._moves(view.move), age) + unless)
        register = self.layout.register(condition)
        return [*clauses, f"the register holds {register}"] if register.strip("#") else clauses

    def _moves(self, pattern: str) -> list[int]:
        """Those that a pattern of bits accepts. Empty if it asks nothing."""
        fits, moves = re.compile(pattern.replace("#", ".")).fullmatch, self.layout.bare.actions
        return [m for m in range(moves) if pattern.strip("#") and fits(f"{m:0{len(pattern)}b}")]


def _ago(age: int) -> str:
    return f"{age + 1} views ago" if age else "in the last view"
