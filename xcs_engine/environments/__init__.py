"""The tasks. A module here that defines an `Environment` with a `kind` is found by itself."""

import importlib
import operator
import pkgutil
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from xcs_engine.environments.base import Environment, EnvironmentInfo, InputGroup
from xcs_engine.errors import refusal, suggest

__all__ = [
    "KINDS",
    "AnyEnvironment",
    "Environment",
    "EnvironmentInfo",
    "InputGroup",
    "parse_environment",
]

KINDS: dict[str, type[Environment]] = {
    member.model_fields["kind"].default: member
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    for member in vars(importlib.import_module(module.name)).values()
    if isinstance(member, type)
    and issubclass(member, Environment)
    and not member.model_fields["kind"].is_required()
}

if TYPE_CHECKING:
    AnyEnvironment = Environment
else:
    AnyEnvironment = Annotated[reduce(operator.or_, KINDS.values()), Field(discriminator="kind")]


def parse_environment(value: Any) -> Environment:
    if isinstance(value, Environment):
        return value
    if hasattr(value, "action_space") or (
        isinstance(value, dict) and value.get("kind") == "gymnasium"
    ):
        raise ValueError("Give a Gymnasium environment as xcs_engine.gym.from_gymnasium(env, ...)")
    if not isinstance(value, dict):
        raise ValueError('Input should be an object such as {"kind": "multiplexer", "bits": 11}')
    kind = value.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise refusal("kind", f"Unknown or missing kind. {suggest(kind or '', KINDS)}", kind)
    return KINDS[kind].model_validate(value)
