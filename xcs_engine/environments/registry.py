"""Every kind of task that this process knows, built in or a user's."""

from __future__ import annotations

import inspect
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic.fields import FieldInfo

if TYPE_CHECKING:
    from xcs_engine.environments.base import Environment

KINDS: dict[str, type[Environment]] = {}


def register(task: type[Environment]) -> None:
    """A task that names no kind of its own is named after its class, never after its parent."""
    field = task.model_fields["kind"]
    if field.is_required() or "kind" not in inspect.get_annotations(task):
        field = FieldInfo(annotation=Literal[_origin(task)], default=_origin(task))  # type: ignore[arg-type]
        task.model_fields["kind"] = field
        task.model_rebuild(force=True)
    known = KINDS.get(field.default, task)
    # The same definition may run again, as a notebook's cell does.
    if _origin(known) != _origin(task):
        raise ValueError(f"The kind {field.default!r} is already taken by {_origin(known)}")
    KINDS[field.default] = task


def import_built_ins() -> None:
    """Every file under `environments/` is found by itself."""
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
    import_module("xcs_engine.tables.environment")
    import_module("xcs_engine.gym")


def is_built_in(task: type[Environment]) -> bool:
    return task.is_listed and task.__module__.startswith("xcs_engine.")


def _origin(task: type[Environment]) -> str:
    return f"{task.__module__}.{task.__qualname__}"
