"""What the engine raises, and how its refusals are worded.

A bad spec raises Pydantic's `ValidationError` and a bad saved state `StateError`. Both are
`ValueError`s.
"""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

Location = tuple[str | int, ...]


class StateError(ValueError):
    """A saved run or a population is damaged, inconsistent or in a newer format."""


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


def describe(error: ValidationError) -> list[tuple[str, str]]:
    """Return each problem as (dotted field name, message)."""
    return [(".".join(map(str, problem["loc"])), problem["msg"]) for problem in error.errors()]


def suggest(word: object, known: Iterable[str]) -> str:
    """Word a hint that names the nearest known word, or all of them if none is near."""
    choices = list(known)
    nearest = get_close_matches(str(word)[:100].lower(), choices, n=1, cutoff=0.6)
    return f"Did you mean '{nearest[0]}'?" if nearest else f"Use one of: {', '.join(choices)}."
