"""The largest tables that are accepted, and the error that refuses a table."""

MAX_COLUMNS = 1_000
MAX_CELLS = 12_000_000
MAX_CATEGORIES = 256
MAX_NAME_LENGTH = 200
MAX_HEADER_LINE = 100
MAX_FOLDS = 100


class TableError(ValueError):
    """A table cannot be read or learned from. The message names the cause and the way out."""
