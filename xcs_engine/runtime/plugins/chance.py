"""Refuses users' code that draws from another generator than the run's.

Such a run would not repeat, so History and the inspector would show rules that never existed.
"""

import dis
import random
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from xcs_engine.environments.base import Environment
from xcs_engine.environments.deck import Deck
from xcs_engine.errors import PluginError, word_place
from xcs_engine.spec.plugins.digest import outer_values
from xcs_engine.spec.plugins.operators import Operator
from xcs_engine.spec.plugins.origins import package_of

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)


def check_draws(operator: Operator) -> None:
    """Look through the operator and the user's functions that it calls."""
    functions: list[Any] = [operator.function]
    package = package_of(str(operator.function.__module__))
    for function in functions:  # which grows meanwhile
        names = function.__globals__ | outer_values(function)
        for value, line in _named_in(function.__code__, names):
            if isinstance(getattr(value, "__self__", value), _GENERATORS):
                raise PluginError(
                    f"The {operator} draws from another generator "
                    f"{word_place(function.__code__.co_filename, line)}, so its runs would not "
                    "repeat. Use rng.random(), rng.uniform(), rng.integers() or rng.normal()"
                )
            helper = getattr(value, "py_func", value)
            is_own = isinstance(helper, FunctionType) and package_of(helper.__module__) == package
            if is_own and helper not in functions:
                functions.append(helper)


def check_same_deal(task: Environment, deck: Deck, again: Deck) -> None:
    """Both were dealt from the same seed."""
    for name, values in vars(deck).items():
        if isinstance(values, np.ndarray) and values.tobytes() != getattr(again, name).tobytes():
            raise PluginError(
                f"{type(task).__name__} gives other {name} each time, so its runs would not "
                "repeat. It should draw no random numbers of its own"
            )


def _named_in(code: CodeType, names: dict[str, Any]) -> Iterator[tuple[Any, int]]:
    """Each outer value that the code reads, such as `np.random.rand`, with its line."""
    value = None
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            value = names.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            value = getattr(value, step.argval, None)
        else:
            is_imported = (step.opname, step.argval) == ("IMPORT_NAME", "random")
            value = random.random if is_imported else None
        if value is not None and not isinstance(value, ModuleType):
            yield value, (step.positions and step.positions.lineno) or code.co_firstlineno
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _named_in(inner, names)
