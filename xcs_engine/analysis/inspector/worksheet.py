"""Works formulas out for a whole set of rules, and writes them down for one of them."""

import math
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.inspector.notation import compute, rounded, typeset, write_number
from xcs_engine.environments.wording import word_count
from xcs_engine.model import hints_of
from xcs_engine.spec.params import Params

_MAX_TERMS = 4
_DIGITS = range(4, 9)

_SYMBOLS = {
    name: symbol
    for name, field in Params.model_fields.items()
    if (symbol := hints_of(field).get("symbol"))
} | {
    "prediction": "p",
    "error": "ε",
    "fitness": "F",
    "numerosity": "num",
    "experience": "exp",
    "set_size": "as",
    "time_stamp": "ts",
    "action": "a",
    "generality": "g",
    "accuracy": "κ",
    "rate": "η",
    "generality_bonus": "b",
    "offspring_error_factor": "k_ε",
    "offspring_fitness_factor": "k_F",
}


class Line(BaseModel):
    """One line of a worked example. `x_i` is a subscript, `x^{n}` a power, `{a}/{b}` a fraction."""

    label: str
    name: str = Field(description="What it works out, such as a column of the rule.")
    formula: str
    values: str = Field(description="The formula's right side, with rounded numbers put in.")
    result: bool | float | None = Field(description="From the formula, and not rounded.")
    answer: str = Field(description="The result as it is shown.")
    note: str


class Worksheet:
    """Its values are numbers, or arrays with one for each rule. `row` is the rule to write down."""

    def __init__(self, params: Params, row: int = 0, /, **given: Any) -> None:
        self.values = {name: value for name, value in params if type(value) in (int, float)} | given
        self.lines: list[Line] = []
        self._row, self._sums = row, dict[str, str]()

    def let(self, label: str, name: str, formula: str, note: str = "") -> None:
        """Give a name a new value, which later formulas then use."""
        self.values[name] = self._write(label, name, formula, note)

    def let_either(
        self, label: str, name: str, where: Any, formula: str, otherwise: str, note: str = ""
    ) -> None:
        """The same, by one formula for the rules under a mask and by another for the rest."""
        self._write(label, name, formula if self.own(where) else otherwise, note)
        self.values[name] = np.where(where, self.compute(formula), self.compute(otherwise))

    def given(self, label: str, name: str, value: Any, note: str = "") -> None:
        """Give a name a value that was seen, and that no formula here accounts for."""
        self.values[name] = value
        self._add(label, name, self._symbol(name), "", self.own(value), note)

    def check(self, label: str, comparison: str, note: str = "") -> Any:
        return self._write(label, "", comparison, note)

    def total(self, label: str, name: str, term: str) -> None:
        """Sum a term over the rules. The chosen rule's comes first."""
        terms = self.compute(term)
        rows = [self._row, *np.delete(np.arange(len(terms)), self._row)]
        spelt = rows if len(rows) <= _MAX_TERMS else rows[:1]
        parts, note = [self._fill(term, row) for row in spelt], ""
        if others := len(rows) - len(spelt):
            parts.append(write_number(np.delete(terms, self._row).sum()))
            note = f"This rule's part, plus that of the other {word_count(others, 'rule')}."
        written = typeset(term, self._symbol)
        self._sums[name] = f"Σ{written}" if term.isidentifier() else f"Σ({written})"
        self.values[name] = float(terms.sum())
        self._add(label, name, self._sums[name], " + ".join(parts), self.values[name], note)

    def state(
        self, label: str, formula: str, holds: bool | None = None, note: str = "", values: str = ""
    ) -> None:
        """Add a line that is not arithmetic. It is given in the notation of `Line`."""
        self._add(label, "", formula, values, holds, note)

    def compute(self, formula: str) -> Any:
        return compute(formula, self.values.__getitem__)

    def own(self, value: Any, row: int | None = None) -> Any:
        """One rule's value, by default the chosen rule's."""
        values = np.asarray(value)
        return (values[self._row if row is None else row] if values.ndim else values).item()

    def _write(self, label: str, name: str, formula: str, note: str) -> Any:
        result, text = self.compute(formula), typeset(formula, self._symbol)
        if name:
            text = f"{self._symbol(name)} {'←' if name in self.values else '='} {text}"
        self._add(label, name, text, self._fill(formula, self._row), self.own(result), note)
        return result

    def _add(self, label: str, name: str, text: str, values: str, result: Any, note: str) -> None:
        answer = "" if result is None else _write_answer(result)
        self.lines.append(
            Line(
                label=label,
                name=name,
                formula=text,
                values=values,
                result=result,
                answer=answer,
                note=note,
            )
        )

    def _symbol(self, name: str) -> str:
        stem, _, subscript = name.rpartition("_")
        return (self._sums | _SYMBOLS).get(name) or (
            f"{_SYMBOLS[stem]}_{subscript}" if stem in _SYMBOLS else name
        )

    def _fill(self, formula: str, row: int) -> str:
        """Put the numbers in, with enough digits for a calculator to get the result from them."""
        exact = self.own(self.compute(formula), row)

        def is_enough(digits: int) -> bool:
            near = compute(formula, lambda name: rounded(self.own(self.values[name], row), digits))
            return math.isclose(near, exact, rel_tol=1e-3)

        digits = next(filter(is_enough, _DIGITS), _DIGITS[0])
        return typeset(formula, lambda name: write_number(self.own(self.values[name], row), digits))


def _write_answer(result: bool | float) -> str:
    return ("no", "yes")[result] if isinstance(result, bool) else write_number(result)
