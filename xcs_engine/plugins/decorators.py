"""The decorators, which read an operator's arguments and parameters from its signature."""

import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar

from pydantic.fields import FieldInfo

from xcs_engine.errors import PluginError
from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.model import setting
from xcs_engine.plugins.taken_names import check_names
from xcs_engine.spec.plugins.hooks import CONTRACTS, Hook
from xcs_engine.spec.plugins.operators import NAME, Operator, register, title_of

Function = TypeVar("Function", bound=Callable[..., Any])


class Decorator(Protocol):
    def __call__(
        self, name: str, *, rule_values: Mapping[str, float] | None = None, compile: bool = True
    ) -> Callable[[Function], Function]:
        """`rule_values` adds numbers to each rule. Without `compile`, it runs as plain Python."""


def decorator_for(hook: Hook) -> Decorator:
    def named(
        name: str, *, rule_values: Mapping[str, float] | None = None, compile: bool = True
    ) -> Callable[[Function], Function]:
        values = {key: float(start) for key, start in (rule_values or {}).items()}
        for word in (name, *values):
            _check_name(word)
        if name in CONTRACTS[hook].built_in:
            raise PluginError(f"{name!r} is built in. Choose another name")
        if not all(abs(start) <= MAX_ESTIMATE for start in values.values()):
            raise PluginError("Each of rule_values should start from a finite number")

        def decorate(function: Function) -> Function:
            plain = getattr(function, "py_func", function)  # One under `njit` lacks bounds checks.
            further = _further_arguments(hook, plain)
            parameters = {
                each.name: _declared(each) for each in further if each.default is not each.empty
            }
            requests = tuple(each.name for each in further)
            operator = Operator(hook, name, plain, parameters, requests, values, compile)
            check_names(operator)
            register(operator, sys._getframe(1).f_code)
            return function

        return decorate

    return named


def _check_name(name: object) -> None:
    if not isinstance(name, str):
        raise PluginError('Give the operator a name, as in @selection("fittest")')
    if not NAME.fullmatch(name):
        raise PluginError(f"{name!r} should be up to 40 small letters, digits and underscores")


def _further_arguments(hook: Hook, function: Callable[..., Any]) -> list[inspect.Parameter]:
    given = CONTRACTS[hook].arguments
    arguments = list(inspect.signature(function).parameters.values())
    are_plain = all(each.kind == each.POSITIONAL_OR_KEYWORD for each in arguments)
    takes_given = sum(each.default is each.empty for each in arguments) >= len(given)
    if not (inspect.isfunction(function) and are_plain and takes_given):
        raise PluginError(
            f"This should be a plain function that takes ({', '.join(given)}), and then any "
            "further arguments without * or /"
        )
    return arguments[len(given) :]


def _declared(argument: inspect.Parameter) -> FieldInfo:
    """`pressure=setting(1.5, "Pressure", "...", ge=1, le=2)`, or only `pressure=1.5`."""
    _check_name(argument.name)
    field = argument.default
    if not isinstance(field, FieldInfo):
        field = setting(field, title_of(argument.name), "")
    kind = argument.annotation if argument.annotation in (int, float) else type(field.default)
    if kind not in (int, float, bool):
        raise PluginError(f"The parameter {argument.name!r} should be a number, True or False")
    return FieldInfo.from_annotated_attribute(kind, field)
