"""Tells users' code from libraries, and so whose fault an error is."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

from xcs_engine.environments.registry import KINDS, is_built_in
from xcs_engine.errors import PluginError, last_place, word_error, word_place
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


def plugins_fault(error: BaseException) -> str | None:
    """What to tell the user, if their code is at fault. An operator's error is worded already."""
    if isinstance(error, PluginError):
        return str(error)
    place = last_place(error, lambda frame: is_the_users(module_of(frame)))
    return place and f"The task failed {place}. {word_error(error)}"


@contextmanager
def explaining_import(plugin: str, module: str) -> Iterator[None]:
    """Turn whatever a plugin raises as it loads into a `PluginError` of one line."""

    def is_the_plugins(frame: FrameType) -> bool:
        return package_of(module_of(frame)) == package_of(module) or is_the_users(module_of(frame))

    try:
        yield
    except (Exception, SystemExit) as error:
        place = last_place(error, is_the_plugins)
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            place = word_place(error.filename, error.lineno)
        what = str(error) if isinstance(error, PluginError) else word_error(error)
        raise PluginError(
            f"The plugin {plugin} failed to load{f' {place}' if place else ''}. {what}"
        ) from error
