"""How users' text travels in a CSV file."""


def as_text(text: str) -> str:
    """Keep a spreadsheet from running a user's text as a formula."""
    starts_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    is_number = text.removeprefix("-").replace(".", "", 1).isdecimal()
    return f"'{text}" if starts_formula and not is_number else text


def from_text(cell: str) -> str:
    """Undo `as_text`, for a reader that is not a spreadsheet."""
    return cell[1:] if cell == as_text(cell[1:]) else cell
