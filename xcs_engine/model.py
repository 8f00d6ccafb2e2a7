"""The base of every part of a spec: frozen, closed to unknown keys, with helpful errors."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from xcs_engine.errors import Location, refusals, suggest, word_problem

_BOUND_WORDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}
_RANGE_ERRORS = {
    "greater_than",
    "greater_than_equal",
    "less_than",
    "less_than_equal",
    "finite_number",
}

WITH_CLASSES = ("task.measure", "accuracy")
"""Among tables, this leaves out the regressions."""


def setting(
    default: Any,
    title: str,
    description: str,
    *,
    symbol: str | None = None,
    group: str | None = None,
    primary: bool = False,
    primary_with: tuple[str, Any] | None = None,
    labels: Mapping[Any, str] | None = None,
    only_with: tuple[str, Any] | None = None,
    choices_only_with: Mapping[str, tuple[str, Any]] | None = None,
    **constraints: Any,
) -> Any:
    """Declare a field with what a form needs.

    `group` is its heading, a `primary` field is not folded away, and `labels` word its choices.
    `only_with` is the path and the value of another setting, without which this one is refused.
    `choices_only_with` is the same for some of its choices, and `primary_with` for being primary.
    A path under `task` names a field of the environment's `info`. Settings that are allowed but
    have no effect are found in `spec/relevance.py`.
    """
    hints: dict[str, Any] = {"primary": primary, "symbol": symbol, "group": group, "labels": labels}
    hints |= {"only_with": only_with, "choices_only_with": choices_only_with}
    hints |= {"primary_with": primary_with}
    extra: dict[str, Any] = {name: hint for name, hint in hints.items() if hint is not None}
    return Field(
        default, title=title, description=description, json_schema_extra=extra, **constraints
    )


def hints_of(field: FieldInfo | None) -> dict[str, Any]:
    """What `setting` has declared for a form."""
    return field.json_schema_extra if field and isinstance(field.json_schema_extra, dict) else {}


class SpecModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    place: ClassVar[str] = ""
    """Where this part's keys go in a spec, to tell someone who put one elsewhere."""

    @model_validator(mode="wrap")
    @classmethod
    def _explain_errors(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            model = handler(data)
        except ValidationError as error:
            raise refusals(cls._explain(problem) for problem in error.errors()) from None
        if isinstance(data, dict):
            for name, value in data.items():
                # Pydantic would quietly read true as 1.
                if isinstance(value, bool) and not isinstance(getattr(model, name, value), bool):
                    raise refusals([((name,), "Input should be a number", value)])
        return model

    def __setstate__(self, state: dict[Any, Any]) -> None:
        """A model that was pickled before a field was added gets that field's default."""
        super().__setstate__(state)
        for name in type(self).model_fields.keys() - vars(self).keys():
            vars(self)[name] = type(self).model_fields[name].get_default(call_default_factory=True)

    def fill(self, **values: Any) -> None:
        """Set defaults that depend on other fields. Only for validators, as the model is frozen."""
        self.__dict__.update(values)
        self.__pydantic_fields_set__.update(values)

    @classmethod
    def _parts(cls) -> list[type["SpecModel"]]:
        """The topmost models that have a place in a spec."""
        if cls.place:
            return [cls]
        return [part for subclass in cls.__subclasses__() for part in subclass._parts()]

    @classmethod
    def _hint(cls, key: str, more: Iterable[str] = ()) -> str:
        """A key may be a symbol from the literature, belong to another part, or be misspelt."""
        others = [part for part in SpecModel._parts() if part.place != cls.place]
        for part in [cls, *others] if cls.place else [cls]:
            for name, field in part.model_fields.items():
                if key in (name, hints_of(field).get("symbol")):
                    where = "" if part is cls else f" {part.place}"
                    return f"Did you mean '{name}'{where}?"
        return suggest(key, [*cls.model_fields, *more])

    @classmethod
    def _explain(cls, problem: ErrorDetails) -> tuple[Location, str, object]:
        location, message = problem["loc"], word_problem(problem)
        if len(location) == 1 and problem["type"] == "extra_forbidden":
            message = f"Unknown key. {cls._hint(str(location[0]))}"
        elif len(location) == 1 and problem["type"] in _RANGE_ERRORS:
            bounds = [
                f"{words} {getattr(constraint, name):,.16g}"
                for name, words in _BOUND_WORDS.items()
                for constraint in cls.model_fields[str(location[0])].metadata
                if hasattr(constraint, name)
            ]
            if bounds:
                message = f"Input should be a number {' and '.join(bounds)}"
        return location, message, problem["input"]
