"""What a regression adds to a row's reasons: each rule's formula, and what that gives for it."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from xcs_engine.encoding import Words
from xcs_engine.state.formulas import Formulas
from xcs_engine.tables.environment import Table
from xcs_engine.tables.explaining.doubts import Doubts
from xcs_engine.tables.explaining.reasons import DecidingRule, Reasons
from xcs_engine.tables.learning.target import NumberTarget
from xcs_engine.tables.sheets.columns import NumericColumn
from xcs_engine.tables.sheets.sheet import Sheet
from xcs_engine.tables.sheets.values import require_numbers

if TYPE_CHECKING:
    from xcs_engine import Run


def add_formulas(reasons: Reasons, run: Run, target: NumberTarget, inputs: Words) -> None:
    rules, formulas = run.population(), Formulas(run.spec.environment)
    if rules.is_linear:
        weights = rules.models[:, 0]
    else:
        weights = np.pad(rules.prediction[:, None], ((0, 0), (0, len(formulas.terms))))
    texts = formulas.write(weights, rules.conditions)
    places = {id_: at for at, id_ in enumerate(rules.id.tolist())}
    used = [(row, places[rule.id]) for row, each in enumerate(reasons.rules) for rule in each]
    rows, picks = np.reshape(used, (-1, 2)).astype(np.intp).T
    values = (formulas.scaled_terms(inputs)[rows] * weights[picks]).sum(axis=1)
    limits = rules.widest_limits() or (-np.inf, np.inf)
    worked = zip(picks.tolist(), values.tolist(), np.clip(values, *limits).tolist(), strict=True)

    def with_formula(rule: DecidingRule) -> DecidingRule:
        pick, value, held = next(worked)
        gives = target.write(held) + " (the limit of the training targets)" * (held != value)
        return replace(rule, prediction=held, formula=texts[pick], gives=gives)

    reasons.rules[:] = [tuple(map(with_formula, each)) for each in reasons.rules]


def add_held_values(
    doubts: Doubts, table: Table, target: NumberTarget, sheet: Sheet, rows: int
) -> None:
    """Say where a formula is given another number than the row's own."""
    for column in (table.columns[term.column] for term in target.terms if term.slot is None):
        assert isinstance(column, NumericColumn)
        assert column.span
        values = require_numbers(sheet, column)[:rows]
        held = np.nan_to_num(values, nan=column.usual).clip(column.span[0], column.span[1])
        # A blank that training never had is owned up to already.
        for row in np.flatnonzero((held != values) & (column.gaps | ~np.isnan(values))).tolist():
            words = f"formulas take {column.name} as {column.form.write(float(held[row]))}"
            doubts.held[row].append(words)
