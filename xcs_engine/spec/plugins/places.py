"""Says where in a user's code something went wrong."""

import linecache
import traceback
from collections.abc import Callable
from pathlib import Path


def word_place(file: str, line: int) -> str:
    source = linecache.getline(file, line).strip()
    return f"on line {line} of {Path(file).name}" + (f" (`{source:.120}`)" if source else "")


def word_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def place_of(error: BaseException, is_the_users: Callable[[str], bool]) -> str | None:
    """The last line of the user's that led to the error. Modules are told apart by name."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return word_place(error.filename, error.lineno)
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_the_users(frame.f_globals.get("__name__", "")):
            return word_place(frame.f_code.co_filename, line)
    return None
