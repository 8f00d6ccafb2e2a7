"""Learn from a table of your own, and apply the rules to new rows."""

from xcs_engine.tables.lists.report import rule_list
from xcs_engine.tables.predicting import confusion, predict_file
from xcs_engine.tables.preparing import PreparedTable, load_table
from xcs_engine.tables.sheets.limits import TableError
from xcs_engine.tables.sheets.options import TableOptions

__all__ = [
    "PreparedTable",
    "TableError",
    "TableOptions",
    "confusion",
    "load_table",
    "predict_file",
    "rule_list",
]
