"""XCS, the accuracy-based learning classifier system, as a library."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from xcs_engine.environments.registry import import_built_ins
from xcs_engine.errors import StateError
from xcs_engine.moved import forward_moved_modules
from xcs_engine.spec.params import Params
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.population import Population
from xcs_engine.version import ENGINE_VERSION, PLATFORM

if TYPE_CHECKING:
    from xcs_engine.runtime.run import Run, warm_up

__all__ = [
    "ENGINE_VERSION",
    "PLATFORM",
    "Params",
    "Population",
    "Run",
    "RunSpec",
    "StateError",
    "warm_up",
]

import_built_ins()
forward_moved_modules()


def __getattr__(name: str) -> Any:
    # Importing Numba takes a while, and reading specs does not need it.
    if name in ("Run", "warm_up"):
        return getattr(import_module("xcs_engine.runtime.run"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
