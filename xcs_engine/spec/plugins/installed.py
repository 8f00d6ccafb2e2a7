"""Plugins of installed packages, and how to tell users' modules from libraries."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from xcs_engine.environments.registry import KINDS, is_built_in
from xcs_engine.errors import PluginError
from xcs_engine.spec.plugins.operators import OPERATORS
from xcs_engine.spec.plugins.places import place_of, word_error

_OURS = {"xcs_engine", "xcs_dashboard"}


@contextmanager
def explaining_import(plugin: str, module: str) -> Iterator[None]:
    """Turn whatever a plugin raises as it loads into a `PluginError` of one line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        package = package_of(module)
        place = place_of(error, lambda name: package_of(name) == package or is_the_users(name))
        what = str(error) if isinstance(error, PluginError) else word_error(error)
        raise PluginError(
            f"The plugin {plugin} failed to load{f' {place}' if place else ''}. {what}"
        ) from error


def package_of(module: str) -> str:
    return module.partition(".")[0]


def is_the_users(module: str) -> bool:
    """Whether its package defines a plugin, or is a loose file or folder that nothing installed."""
    package = package_of(module)
    if package in _OURS or package in sys.stdlib_module_names:
        return False
    tasks = (task for task in KINDS.values() if not is_built_in(task))
    definitions = (*tasks, *(operator.function for operator in OPERATORS.values()))
    defines_one = any(package_of(str(each.__module__)) == package for each in definitions)
    return defines_one or package not in _installed_packages()


@cache
def _installed_packages() -> set[str]:
    from importlib.metadata import packages_distributions

    return set(packages_distributions())
