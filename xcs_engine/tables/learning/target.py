"""What is known of a target that is a number, and what its rules' formulas are made of."""

import math
from collections.abc import Sequence

import numpy as np
from pydantic import Field

from xcs_engine.encoding import GRID_STEPS, pack_reals
from xcs_engine.environments.info import Term
from xcs_engine.limits import MAX_TARGET, MIN_ERROR
from xcs_engine.model import SpecModel
from xcs_engine.tables.sheets.cells.forms import PLAIN, Form
from xcs_engine.tables.sheets.columns import Column, NumericColumn

MAX_TERMS = 63
_VALUE_DIGITS, _ERROR_DIGITS = 6, 4
_DAY = 86_400


class TermChoice(SpecModel):
    """A column's value, or else 1 for one of its slots and 0 for the others."""

    column: int = Field(ge=0)
    slot: int | None = Field(default=None, ge=0)
    centre: float = 0.0
    scale: float = Field(default=1.0, gt=0)

    def fits(self, columns: Sequence[Column]) -> bool:
        if self.column >= len(columns):
            return False
        column = columns[self.column]
        if self.slot is not None:
            return self.slot < len(column.all_slots())
        return isinstance(column, NumericColumn) and column.span is not None

    def term(self, columns: Sequence[Column]) -> Term:
        column = columns[self.column]
        if self.slot is not None:
            first, end = column.cuts()[self.slot : self.slot + 2]
            name = f"{column.name} is {column.read_value(column.all_slots()[self.slot])}"
            steps, values = np.array([first - 1, first, end - 1, end]), np.array([0.0, 1, 1, 0])
        else:
            assert isinstance(column, NumericColumn)
            places, values = column.knots()
            name, steps = column.name, pack_reals(places)
            if column.form.kind == "date":
                name += f", days after {column.form.write(float(values.min()))}"
                values = (values - values.min()) / _DAY
            elif column.form.kind == "time":
                name += " in seconds"
        on_the_grid = (steps / GRID_STEPS).tolist()
        return Term(name, self.column, on_the_grid, values.tolist(), self.centre, self.scale)


class NumberTarget(SpecModel):
    """All of this comes from the training rows alone."""

    form: Form = PLAIN
    mean: float = Field(
        ge=-MAX_TARGET, le=MAX_TARGET, description="The answer for a row that no rule matches."
    )
    spread: float = Field(
        ge=MIN_ERROR, le=MAX_TARGET, description="The mean error of always giving that answer."
    )
    noise: float = Field(
        ge=0, le=MAX_TARGET, description="An estimate of the mean error that no rules can avoid."
    )
    terms: tuple[TermChoice, ...] = Field(max_length=MAX_TERMS)

    def write(self, value: float) -> str:
        """In the target's form, without digits that are far too fine to matter."""
        decimals = _VALUE_DIGITS - math.ceil(math.log10(self.spread))
        if self.form.kind == "money" and decimals > 0 and self.spread >= 1:
            decimals = 2
        elif self.form.kind == "date" and self.spread > 10 * _DAY:
            value, decimals = round(value / _DAY) * _DAY, 0
        elif self.form.is_moment and self.spread > 60:
            decimals = 0
        return self.form.write(float(f"{round(value, decimals):.15g}") + 0.0)

    def write_error(self, error: float) -> str:
        if self.form.kind == "date":
            return f"{error / _DAY:,.4g} days"
        if self.form.kind == "time":
            return self.form.write(round(error, 0 if error > 60 else 3))
        if self.form.kind == "money" and error >= 1:
            return self.form.write(round(error, 2 if error < 1000 else 0))
        return self.form.write(float(f"{error:.{_ERROR_DIGITS}g}"))
