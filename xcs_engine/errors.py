"""What the engine raises, and how its refusals are worded.

A bad spec raises Pydantic's `ValidationError` and a bad saved state `StateError`. Both are
`ValueError`s.
"""

import linecache
import traceback
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from types import FrameType
from typing import Any

from pydantic import ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

Location = tuple[str | int, ...]

_PLAIN_WORDS = {
    kind: words
    for words, kinds in {
        "This is required": ["missing"],
        "Input should be a whole number, such as 2000": ["int_parsing", "int_type"],
        "Input should be a whole number": ["int_from_float"],
        "This number is too large": ["int_parsing_size"],
        "Input should be a number, such as 0.25": ["float_parsing", "float_type", "finite_number"],
        "Input should be true or false": ["bool_parsing", "bool_type"],
        "Input should be text": ["string_type", "string_unicode"],
        "This should not be empty": ["string_too_short"],
        "Input should have at most {max_length:,} characters": ["string_too_long"],
        "Input should be a list": ["list_type", "tuple_type"],
        "Input should have at least {min_length:,} entries": ["too_short"],
        "Input should have at most {max_length:,} entries": ["too_long"],
        "Input should be an object of keys and values": [
            "dict_type",
            "model_type",
            "model_attributes_type",
        ],
    }.items()
    for kind in kinds
}


class StateError(ValueError):
    """A saved run or a population is damaged, inconsistent or in a newer format."""


class PluginError(ValueError):
    """A user's operator or task is ill-defined, has failed, or is missing or changed."""


class PluginWarning(UserWarning):
    """An operator could not be compiled, and runs as plain Python."""


def refusals(problems: Iterable[tuple[Location, str, object]]) -> ValidationError:
    """Build a validation error from (field path, message, offending value) triples."""
    return ValidationError.from_exception_data(
        "RunSpec",
        [
            InitErrorDetails(
                type=PydanticCustomError("value_error", "{reason}", {"reason": message}),
                loc=location,
                input=value,
            )
            for location, message, value in problems
        ],
    )


def refusal(field: str, message: str, value: object) -> ValidationError:
    """Build a validation error for one dotted field, for checks that span several fields."""
    return refusals([(tuple(field.split(".")), message, value)])


def word_problem(problem: Mapping[str, Any]) -> str:
    """One of Pydantic's errors, without its talk of types and parsing."""
    plain = _PLAIN_WORDS.get(problem["type"])
    if plain is None:
        return str(problem["msg"]).removeprefix("Value error, ")
    return plain.format_map(problem.get("ctx", {}))


def word_place(file: str, line: int) -> str:
    source = linecache.getline(file, line).strip()
    return f"on line {line} of {Path(file).name}" + (f" (`{source:.120}`)" if source else "")


def last_place(error: BaseException | None, counts: Callable[[FrameType], bool]) -> str | None:
    """Word the last line that led to the error, of those whose frame counts as the user's."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__ if error else None))):
        if counts(frame):
            return word_place(frame.f_code.co_filename, line)
    return None


def word_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def describe(error: ValidationError) -> list[tuple[str, str]]:
    """Return each problem as (dotted field name, message)."""
    return [(".".join(map(str, each["loc"])), word_problem(each)) for each in error.errors()]


def suggest(word: object, known: Iterable[str], before_all: str = "Use one of") -> str:
    """Word a hint that names the nearest known word, or all of them if none is near."""
    choices = list(known)
    nearest = get_close_matches(str(word)[:100].lower(), choices, n=1, cutoff=0.6)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"{before_all}: {', '.join(choices)}."
