"""What a column's values stand for: names of rows, numbered classes, or measurements."""

import re
from collections.abc import Iterable

import numpy as np

from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.cells.labels import FEW_CATEGORIES, Categories, too_many_categories
from xcs_engine.tables.sheets.columns import Indices, Reals
from xcs_engine.tables.sheets.values import Numbers

_ID_NAME = re.compile(r"(?i:^id[\W_]|(^|[\W_])(id|uuid)$)|[a-z](ID|Id)$")
_COUNTER_NAME = re.compile(r"(^|[\W_])(no|nr|number|index|key|row)\.?$|nummer$|#", re.IGNORECASE)
_LONGEST_ID = 64
_CLASS_NAME = re.compile(r"(^|[\W_])(class|label|category|code|id)$", re.IGNORECASE)
_MOST_GRADES = 10
_MOST_IMBALANCE = 10
# How many times more than by chance a column's means must differ, for it to have a say.
_TELLING = 4
_MAJORITY = 2


def is_id(name: str, content: Numbers | Categories, distinct: int, is_alone: bool) -> bool:
    """By its name, or by values that never repeat: short texts, or whole numbers that count up.

    A column that counts up is meant to be learned from if it is the only input.
    """
    if isinstance(content, Numbers) and (
        content.form != PLAIN or (np.floor(content.values) < content.values).any()
    ):
        return False
    rows = content.rows
    if _ID_NAME.search(name):
        return distinct == rows or distinct > FEW_CATEGORIES
    if distinct < rows or rows <= FEW_CATEGORIES:
        return False
    if isinstance(content, Categories):
        return max(map(len, content.names)) <= _LONGEST_ID
    counts_up = np.ptp(content.values) < 2 * rows and not is_alone
    return bool(counts_up or _COUNTER_NAME.search(name))


def can_be_class(count: int, rows: int) -> bool:
    return 2 <= count <= MAX_ACTIONS and not too_many_categories(count, rows)


def is_measured(name: str, numbers: Numbers, others: Iterable[Reals]) -> bool:
    """Classes are few and repeat. Many are classes only if their name or numbering says so.

    `others` are the table's other columns of numbers, which are read only if they are needed.
    """
    known = ~np.isnan(numbers.values)
    values, groups, counts = np.unique(
        numbers.values[known], return_inverse=True, return_counts=True
    )
    are_whole = numbers.form == PLAIN and not (values % 1).any()
    if len(values) <= FEW_CATEGORIES:
        seldom_repeat = 2 * len(values) > counts.sum()
        return bool(seldom_repeat and len(values) > (_MOST_GRADES if are_whole else 2))
    if not (are_whole and can_be_class(len(values), numbers.rows)):
        return True
    count_up = values[0] in (0, 1) and np.ptp(values) == len(values) - 1
    if _CLASS_NAME.search(name) or (count_up and counts.max() <= _MOST_IMBALANCE * counts.min()):
        return False
    if np.ptp(values) >= 2 * len(values):
        return True
    return sum(_vote_on_order(groups, column[known]) for column in others) > -_MAJORITY


def _vote_on_order(groups: Indices, column: Reals) -> int:
    """1 if neighbouring groups are alike in this column, and -1 if they differ as any two do.

    It is 0 if the column does not tell the groups apart.
    """
    known = np.isfinite(column)
    _, groups, sizes = np.unique(groups[known], return_inverse=True, return_counts=True)
    if not FEW_CATEGORIES <= len(sizes) < len(groups):
        return 0
    # Ranks, so that a few outliers decide nothing.
    ranks = np.searchsorted(np.sort(column[known]), column[known])
    means = np.bincount(groups, ranks) / sizes
    within = ((ranks - means[groups]) ** 2).sum() / (len(groups) - len(sizes))
    between = sizes @ (means - ranks.mean()) ** 2 / (len(sizes) - 1)
    if between <= _TELLING * within:
        return 0
    # For each pair of groups, their distance in standard errors, squared.
    apart = np.subtract.outer(means, means) ** 2 / np.add.outer(1 / sizes, 1 / sizes)
    apart -= within  # Chance alone gives this much.
    return 1 if apart.diagonal(1).mean() < apart.mean() / 2 else -1
