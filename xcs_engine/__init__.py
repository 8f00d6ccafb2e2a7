"""XCS, the accuracy-based learning classifier system, as a library."""

from xcs_engine.errors import StateError
from xcs_engine.params import Params
from xcs_engine.spec import RunSpec

__all__ = ["ENGINE_VERSION", "Params", "RunSpec", "StateError"]

ENGINE_VERSION = "1"
"""Raised whenever a spec and a seed would give another run than before."""
