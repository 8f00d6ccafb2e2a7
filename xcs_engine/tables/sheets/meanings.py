"""What a column's values stand for: names of rows, numbered classes, or measurements."""

import re

import numpy as np

from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.cells.labels import FEW_CATEGORIES, Categories, too_many_categories
from xcs_engine.tables.sheets.values import Numbers

_ID_NAME = re.compile(r"(?i:^id[\W_]|(^|[\W_])(id|uuid)$)|[a-z](ID|Id)$")
_COUNTER_NAME = re.compile(r"(^|[\W_])(no|nr|number|index|key|row)\.?$|nummer$|#", re.IGNORECASE)
_LONGEST_ID = 64
_CLASS_NAME = re.compile(r"(^|[\W_])(class|label|category|code|id)$", re.IGNORECASE)
_MOST_GRADES = 10
_MOST_CODES = 50
_MOST_IMBALANCE = 10


def is_id(name: str, content: Numbers | Categories, distinct: int, is_alone: bool) -> bool:
    """By its name, or by values that never repeat: short texts, or whole numbers that count up.

    A column that counts up is meant to be learned from if it is the only input.
    """
    if isinstance(content, Numbers) and (content.form != PLAIN or (content.values % 1 > 0).any()):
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


def is_measured(name: str, numbers: Numbers) -> bool:
    """Classes are few and repeat. Many are classes only if their name or numbering says so."""
    values, counts = np.unique(numbers.values[~np.isnan(numbers.values)], return_counts=True)
    are_whole = numbers.form == PLAIN and not (values % 1).any()
    if len(values) <= FEW_CATEGORIES:
        seldom_repeat = 2 * len(values) > counts.sum()
        return bool(seldom_repeat and len(values) > (_MOST_GRADES if are_whole else 2))
    if not (are_whole and can_be_class(len(values), numbers.rows)):
        return True
    count_up = values[0] in (0, 1) and np.ptp(values) == len(values) - 1 < _MOST_CODES
    are_codes = count_up and counts.max() <= _MOST_IMBALANCE * counts.min()
    return not (are_codes or _CLASS_NAME.search(name))
