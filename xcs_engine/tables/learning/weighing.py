"""Weights for classes and rows. A row is learned from in proportion to its weight."""

import numpy as np
from numpy.typing import NDArray

from xcs_engine.tables.sheets.columns import Reals

RARE_RATIO = 8
# Fewer rows than this are more likely a slip of the keyboard than a class to learn.
_FEWEST_ROWS = 5


def rare_classes(labels: NDArray[np.integer]) -> NDArray[np.intp]:
    """Those that a learner would do well by never naming."""
    counts = np.bincount(labels)
    return np.flatnonzero((counts >= _FEWEST_ROWS) & (counts * RARE_RATIO < counts.max()))


def pass_lengths(labels: NDArray[np.integer], weights: Reals, classes: int) -> Reals:
    """For each class, the draws in which a typical one of its drawn rows comes once."""
    totals, squares = (np.bincount(labels, weights**power, classes) for power in (1, 2))
    typical = np.divide(squares, totals, out=np.ones(classes), where=totals > 0)
    return np.asarray(weights.sum() / typical)
