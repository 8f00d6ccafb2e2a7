"""The parameters that users' operators declare, which stand beside the built-in ones."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pydantic import create_model

from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.model import SpecModel
from xcs_engine.spec.plugins.operators import OPERATORS, Operator
from xcs_engine.spec.plugins.recorded import Recorded, problem_with


def known_names(recorded: Recorded) -> set[str]:
    loaded = {name for operator in OPERATORS.values() for name in operator.parameters}
    return loaded.union(*(use.parameters for use in recorded.values()))


def resolve(given: Mapping[str, Any], keys: Sequence[str], recorded: Recorded) -> dict[str, Any]:
    """The values of the chosen operators' parameters. Those of other operators are dropped."""
    values: dict[str, Any] = {}
    for key in keys:
        if key in recorded and problem_with({key: recorded[key]}):
            values |= {name: _as_stored(name, given.get(name)) for name in recorded[key].parameters}
        elif (operator := OPERATORS[key]).parameters:
            theirs = {name: given[name] for name in operator.parameters if name in given}
            values |= dict(_model_of(operator).model_validate(theirs))
    return values


def schemas() -> dict[str, Any]:
    """Each with `needs`: the choices of operator, any one of which makes it count."""
    properties: dict[str, Any] = {}
    for operator in OPERATORS.values():
        for name, schema in _model_of(operator).model_json_schema()["properties"].items():
            needs = properties.setdefault(name, schema | {"needs": []})["needs"]
            needs.append([operator.hook.parameter, operator.name])
    return properties


@lru_cache(maxsize=256)
def _model_of(operator: Operator) -> type[SpecModel]:
    fields: Any = {name: (field.annotation, field) for name, field in operator.parameters.items()}
    return create_model(operator.name, __base__=SpecModel, **fields)


def _as_stored(name: str, value: object) -> object:
    if not (isinstance(value, int | float) and abs(value) <= MAX_ESTIMATE):
        raise refusal(name, "Input should be a number", value)
    return value
