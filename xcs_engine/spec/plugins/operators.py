"""The users' functions that this process knows, each under its hook and its name."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Any

from pydantic.fields import FieldInfo

from xcs_engine.errors import PluginError
from xcs_engine.metrics import Metric
from xcs_engine.spec.plugins.hooks import Hook

NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")


@dataclass(frozen=True, eq=False)
class Operator:
    hook: Hook
    name: str
    function: Callable[..., Any]
    parameters: dict[str, FieldInfo]
    """Its own, which join the run's `params`."""
    requests: tuple[str, ...]
    """The names of all its arguments after those that its hook gives."""
    rule_values: dict[str, float]
    """The values that it keeps on each rule, with those that a covered rule starts from."""
    compile: bool

    def __str__(self) -> str:
        return word_key(self.key)

    @property
    def key(self) -> str:
        return self.hook.key_of(self.name)

    @property
    def summary(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    @property
    def origin(self) -> str:
        return f"{self.function.__module__}.{self.function.__qualname__}"


OPERATORS: dict[str, Operator] = {}
"""By key, such as `selection:fittest`."""


def word_key(key: str) -> str:
    """Such as "deletion vote 'oldest'", or "task 'equality'"."""
    what, _, name = key.partition(":")
    return f"{what.replace('_', ' ')} {name!r}"


def title_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def own_metric(name: str) -> Metric:
    """A user's metric, in the words of its docstring if it is loaded."""
    loaded = OPERATORS.get(Hook.METRIC.key_of(name))
    summary = loaded.summary if loaded else ""
    return Metric(title=title_of(name), gist="from a plugin", help=summary, from_zero=False)


def register(operator: Operator, block: CodeType) -> None:
    """`block` is the file, cell or function that is registering it."""
    for other in OPERATORS.values():
        # A definition may run again, as a notebook's cell does, but not stand twice in one block.
        code = other.function.__code__
        is_twin = code is not operator.function.__code__ and any(
            each is code for each in block.co_consts
        )
        if is_twin or (other.key, other.origin) != (operator.key, operator.origin):
            _refuse_clash(operator, other)
    OPERATORS[operator.key] = operator


def _refuse_clash(operator: Operator, other: Operator) -> None:
    if operator.key == other.key:
        raise PluginError(f"The {operator} is already defined, by {other.origin}")
    for name in operator.parameters.keys() & other.parameters.keys():
        if repr(operator.parameters[name]) != repr(other.parameters[name]):
            raise PluginError(f"The {other} has another parameter called {name!r}")
    for name in operator.rule_values.keys() & other.rule_values.keys():
        if operator.rule_values[name] != other.rule_values[name]:
            raise PluginError(f"The {other} keeps another value called {name!r} on each rule")
