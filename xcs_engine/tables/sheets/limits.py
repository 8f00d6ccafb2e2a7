"""The largest tables that are accepted, and the error that refuses a table."""

MAX_COLUMNS = 1_000
MAX_CELLS = 12_000_000
MAX_CATEGORIES = 256
MAX_NAME_LENGTH = 200
MAX_HEADER_LINE = 100
MAX_FOLDS = 100
# A workbook is zipped, and holds a text once however many cells show it.
MAX_UNPACKED_BYTES = 2**30
MAX_WORKBOOK_CHARACTERS = 2**28


class TableError(ValueError):
    """A table cannot be read or learned from. The message names the cause and the way out.

    It names an option by its label on the page and then by its key, as in: Sheet (`sheet`).
    """


def check_size(cells: int, most_cells: int) -> None:
    if cells > most_cells:
        raise TableError(f"The table has more than {most_cells:,} cells, which is the limit.")
