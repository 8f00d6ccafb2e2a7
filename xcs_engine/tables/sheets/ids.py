"""Tells a column that only names its rows, from which rules would learn the file's order."""

import re

import numpy as np

from xcs_engine.tables.sheets.cells.forms import PLAIN
from xcs_engine.tables.sheets.cells.labels import FEW_CATEGORIES, Categories
from xcs_engine.tables.sheets.values import Numbers

_ID_NAME = re.compile(r"(?i:^id[\W_]|(^|[\W_])(id|uuid)$)|[a-z](ID|Id)$")
_COUNTER_NAME = re.compile(r"(^|[\W_])(no|nr|number|index|key|row)\.?$|nummer$|#", re.IGNORECASE)
_LONGEST_ID = 64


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
