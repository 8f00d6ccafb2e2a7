"""Tells users' code from libraries, and so whose fault an error is."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

from xcs_engine.environments.registry import KINDS, is_built_in
from xcs_engine.errors import PluginError, word_error, word_place
from xcs_engine.spec.plugins.operators import OPERATORS

OUR_PACKAGES = {"xcs_engine", "xcs_dashboard"}


def package_of(module: str) -> str:
    return module.partition(".")[0]


def loaded_definitions() -> list[Any]:
    """Each class and function that a user has registered."""
    tasks = [task for task in list(KINDS.values()) if not is_built_in(task)]
    return [*tasks, *(operator.function for operator in list(OPERATORS.values()))]


def is_the_users(module: str) -> bool:
    """Whether its package defines a plugin, or is a loose file or folder that nothing installed."""
    package = package_of(module)
    if not package or package in OUR_PACKAGES or package in sys.stdlib_module_names:
        return False
    defines_one = any(package_of(str(each.__module__)) == package for each in loaded_definitions())
    return defines_one or package not in _installed_packages()


@cache
def _installed_packages() -> set[str]:
    from importlib.metadata import packages_distributions

    return set(packages_distributions())


def module_of(frame: FrameType) -> str:
    """Empty for generated code, such as a named tuple's."""
    names = frame.f_globals
    return str(names.get("__name__", "")) if "__package__" in names else ""


def _place_of(error: BaseException, counts: Callable[[str], bool]) -> str | None:
    """The last line of the user's that led to the error. Modules are told apart by name."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if counts(module_of(frame)):
            return word_place(frame.f_code.co_filename, line)
    return None


def plugins_fault(error: BaseException) -> str | None:
    """What to tell the user, if their code is at fault. An operator's error is worded already."""
    if isinstance(error, PluginError):
        return str(error)
    place = _place_of(error, is_the_users)
    return place and f"The task failed {place}. {word_error(error)}"


@contextmanager
def explaining_import(plugin: str, module: str) -> Iterator[None]:
    """Turn whatever a plugin raises as it loads into a `PluginError` of one line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        package = package_of(module)
        place = _place_of(error, lambda name: package_of(name) == package or is_the_users(name))
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            place = word_place(error.filename, error.lineno)
        what = str(error) if isinstance(error, PluginError) else word_error(error)
        raise PluginError(
            f"The plugin {plugin} failed to load{f' {place}' if place else ''}. {what}"
        ) from error
