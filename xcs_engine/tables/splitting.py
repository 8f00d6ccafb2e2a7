"""Which of a table's rows are learned from, and which are held out to measure accuracy."""

import numpy as np

from xcs_engine.tables.sheets.columns import Indices
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import TableOptions


def split_rows(labels: Indices, options: TableOptions) -> tuple[Indices, Indices]:
    """Hold out the same share of each class, and keep at least one row of each for training.

    A row whose label is -1 is in neither part.
    """
    shuffled = np.random.default_rng(options.split_seed).permutation(np.flatnonzero(labels >= 0))
    classes = [shuffled[labels[shuffled] == label] for label in range(labels.max() + 1)]
    if options.folds:
        held_out = _fold(classes, options.fold, options.folds)
    else:
        held_out = _share(classes, options.test_share)
    return np.setdiff1d(shuffled, held_out), np.sort(held_out)


def _share(classes: list[Indices], share: float) -> Indices:
    held_out = np.concatenate(
        [rows[: min(round(len(rows) * share), len(rows) - 1)] for rows in classes]
    )
    if share and not len(held_out):
        raise TableError(
            "Too few rows to hold any out. Raise Held out (`test_share`), or set it to none."
        )
    return held_out


def _fold(classes: list[Indices], fold: int, folds: int) -> Indices:
    """Deal the rows round, class after class, so that folds differ by one row at most."""
    dealt = np.concatenate([rows if len(rows) > 1 else rows[:0] for rows in classes])
    if len(dealt) < folds:
        raise TableError(f"There are too few rows for {folds} folds.")
    return dealt[fold - 1 :: folds]
