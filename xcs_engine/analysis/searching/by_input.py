"""Terms about a real input, such as `Discount<12%`, `Plan=Premium` or `2.4<=length<4.8`."""

import numpy as np

from xcs_engine.analysis.conditions import Mask
from xcs_engine.analysis.rules import Rules
from xcs_engine.analysis.searching.terms import OPERATORS, SIGN, plain

_MIRRORED = {"<": ">", "<=": ">="}
# Enough for a range of an input whose name has signs of its own.
_MOST_SIGNS = 6

Demand = tuple[int, str, str]
"""An input's position, a sign and a value."""


class Inputs:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._wording = rules, rules.spec.environment.wording()
        count = rules.info.input_length if rules.info.conditions == "interval" else 0
        self.names = [self._wording.input_name(position) for position in range(count)]
        exact = {plain(name): position for position, name in enumerate(self.names)}
        self._positions = {name.casefold(): at for name, at in exact.items()} | exact

    def parse_range(self, term: str) -> list[Demand]:
        """Empty unless the term is a value, a sign, an input, another sign and another value."""
        sign = SIGN.search(term)
        if sign and sign[0] in _MIRRORED and (upper := self._parse(term[sign.end() :])):
            return [(upper[0], _MIRRORED[sign[0]], term[: sign.start()]), upper]
        return []

    def parse_comparison(self, term: str) -> list[Demand]:
        """Empty unless the term begins with an input. A rule's own column hides one so named."""
        demand = self._parse(term)
        is_own = SIGN.split(term)[0] in self._rules.number_columns
        return [demand] if demand and not is_own else []

    def _parse(self, term: str) -> Demand | None:
        for sign in list(SIGN.finditer(term))[:_MOST_SIGNS]:
            name = plain(term[: sign.start()])
            position = self._positions.get(name, self._positions.get(name.casefold()))
            if position is not None:
                return position, sign[0], term[sign.end() :]
        return None

    def meet(self, demands: list[Demand]) -> Mask:
        """The rules that bound the input, and take no known value of it that fails a demand."""
        return np.asarray(np.all([self._meet(*demand) for demand in demands], axis=0))

    def _meet(self, position: int, sign: str, value: str) -> Mask:
        scale = self._wording.scale(position)
        if not scale.is_ordered and sign not in ("=", "==", "!="):
            raise ValueError(f"{self.names[position]} has no order. Compare it with = or !=")
        place = self._wording.place_of(position, value.strip('"'))
        first, last = self._rules.places[:, position].T
        first = np.maximum(first, scale.first)
        is_bounded = (first <= last) & ((first > scale.first) | (last < scale.last))
        if sign == "!=":
            return np.asarray(is_bounded & ((place < first) | (last < place)))
        return np.asarray(is_bounded & OPERATORS[sign](first, place) & OPERATORS[sign](last, place))
