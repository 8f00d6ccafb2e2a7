"""The values of new rows that are blank, or that training never saw, and what they count as."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Words, pack_reals
from xcs_engine.tables.environment import Table
from xcs_engine.tables.sheets import values
from xcs_engine.tables.sheets.cells.labels import OTHER
from xcs_engine.tables.sheets.columns import CategoricalColumn, Column, Reals
from xcs_engine.tables.sheets.sheet import Sheet

Mask = NDArray[np.bool_]


@dataclass
class Doubts:
    blanks: dict[int, tuple[str, ...]] = field(default_factory=lambda: defaultdict(tuple))
    """By row, those that rules can speak of, since training had such blanks too."""
    stand_ins: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """By row and column, those that count as another value."""
    notes: list[str] = field(default_factory=list)
    """The latter for the whole file."""
    held: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """By row, the numbers that a regression's formulas take in place of its own."""

    def of_row(self, row: int) -> list[str]:
        stand_ins = self.stand_ins[row].values() if row in self.stand_ins else ()
        return [*stand_ins, *self.blanks.get(row, ()), *self.held.get(row, ())]


def read_inputs(table: Table, sheet: Sheet, rows: int | None) -> tuple[Words, Doubts]:
    """The first `rows`, or all. The whole sheet is checked, and counts for the notes."""
    inputs, doubts = [], Doubts()
    for position, (positions, blank, unseen) in enumerate(_read_columns(table, sheet)):
        column = table.columns[position]
        name, usual = column.name, _usual(column)
        inputs.append(pack_reals(positions[:rows]))
        cells = list(sheet.columns[sheet.find(name)]) if unseen.any() else []
        unseen[unseen] = [text != OTHER for text in compress(cells, unseen)]
        taken = {at: column.read_value(at) for at in np.unique(positions[unseen]).tolist()}
        is_pooled = OTHER in taken.values()
        if taken:
            first = unseen.argmax()
            doubts.notes.append(
                f"The column {name!r} has values that training {'seldom or ' * is_pooled}never "
                f"saw, such as {cells[first]!r:.60}. "
                f"{'They count' if len(taken) == 1 else 'That counts'} as "
                f"{taken[positions[first]]!r}."
            )
        why = "rare or never seen" if is_pooled else "never seen"
        for row in np.flatnonzero(unseen[:rows]).tolist():
            words = f"{name} is {cells[row]:.60} ({why}, so taken as {taken[positions[row]]})"
            doubts.stand_ins[row][position] = words

        if column.gaps:
            words = f"{name} is blank"
            for row in np.flatnonzero(blank[:rows]).tolist():
                doubts.blanks[row] += (words,)
        elif blank.any():
            doubts.notes.append(
                f"The column {name!r} has blanks, and training had none. They count as {usual!r}."
            )
            for row in np.flatnonzero(blank[:rows]).tolist():
                doubts.stand_ins[row][position] = f"{name} is blank (taken as {usual})"
    return np.stack(inputs, axis=1), doubts


def _usual(column: Column) -> str:
    if isinstance(column, CategoricalColumn):
        return column.categories[column.usual]
    return column.form.write(column.usual)


def _read_columns(table: Table, sheet: Sheet) -> Iterator[tuple[Reals, Mask, Mask]]:
    """Parsing and searching release the GIL, so two columns go at once."""
    with ThreadPoolExecutor(2) as threads:
        yield from threads.map(partial(_read_column, sheet), table.columns)


def _read_column(sheet: Sheet, column: Column) -> tuple[Reals, Mask, Mask]:
    """Each row's place on the column's scale, and whether it is blank, or was never seen."""
    if not isinstance(column, CategoricalColumn):
        numbers = values.require_numbers(sheet, column)
        return column.encode(numbers), np.isnan(numbers), column.is_misread(numbers)
    found, known = values.require_labels(sheet, column), set(column.categories) - {OTHER}
    is_new = np.array([*(each not in known for each in found.names), False])
    return column.encode(found.names, found.codes), found.codes < 0, is_new[found.codes]
