"""The tasks. A subclass of `Environment` registers itself under its `kind` when it is defined."""

from xcs_engine.environments.base import Environment
from xcs_engine.environments.info import EnvironmentInfo, InputGroup

__all__ = ["Environment", "EnvironmentInfo", "InputGroup"]
