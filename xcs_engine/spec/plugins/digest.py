"""A digest of what a user's function or class does, to notice when it is no longer the same.

It is taken from the loaded code, since the file may have been edited since. Comments, line numbers
and the file's other plugins do not count. Helpers and constants that the code names do.
"""

import dis
import hashlib
import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from xcs_engine.spec.plugins.origins import package_of

_PLAIN = (bool, int, float, complex, str, bytes, type(None), np.generic)
# A list or an array counts as it was first seen, since code that is being debugged may add to it.
_first_seen: dict[int, tuple[object, str]] = {}
_vouched: WeakKeyDictionary[Any, str] = WeakKeyDictionary()


def vouch_for(copy: Any, digest: str) -> None:
    """A copy that another process sent keeps its digest from there, whatever its lists now hold."""
    _vouched[copy] = digest


def digest_of(definition: Any, *settings: Any) -> str:
    if definition in _vouched:
        return _vouched[definition]
    parts = _Walk(package_of(definition.__module__)).parts((definition, *settings))
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


def globals_named(code: CodeType) -> list[str]:
    """The globals that code reads and never assigns, in inner functions too."""
    steps = list(dis.get_instructions(code))
    read = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
    assigned = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    for inner in code.co_consts:
        read += globals_named(inner) if isinstance(inner, CodeType) else []
    return [name for name in dict.fromkeys(read) if name not in assigned]


def outer_values(function: FunctionType) -> dict[str, Any]:
    """By name, the globals that it reads, and then what it has from enclosing functions."""
    values = {name: function.__globals__.get(name) for name in globals_named(function.__code__)}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is still empty.
            values[name] = cell.cell_contents
    return values


class _Walk:
    def __init__(self, package: str) -> None:
        self._package = package
        self._visited: set[int] = set()

    def parts(self, value: Any) -> Iterator[str]:
        if isinstance(value, _PLAIN):
            yield repr(value)
        elif isinstance(value, tuple):
            for item in value:
                yield from self.parts(item)
        elif isinstance(value, set | frozenset):
            yield from sorted("".join(self.parts(item)) for item in value)
        elif isinstance(value, CodeType):
            yield from self.parts((value.co_code, value.co_names, value.co_consts))
        elif id(value) not in self._visited:
            self._visited.add(id(value))
            yield from self._parts_of_object(value)

    def _parts_of_object(self, value: Any) -> Iterator[str]:
        if isinstance(value, list | dict | np.ndarray):
            if id(value) not in _first_seen:
                items = value.items() if isinstance(value, dict) else value
                content = value.tobytes() if isinstance(value, np.ndarray) else tuple(items)
                _first_seen[id(value)] = value, "".join(self.parts(content))
            yield _first_seen[id(value)][1]
        elif isinstance(value, property):
            yield from self.parts(value.fget)
        elif isinstance(value, FunctionType) and self._is_the_users(value):
            named = outer_values(value).values()
            yield from self.parts((value.__code__, value.__defaults__, *named))
        elif isinstance(value, type) and self._is_the_users(value):
            members = {name: each for name, each in vars(value).items() if _is_written(name)}
            yield from self.parts((value.__bases__, tuple(sorted(members.items()))))
        elif callable(inner := inspect.getattr_static(value, "__wrapped__", None)):
            yield from self.parts(inner)
        elif isinstance(value, classmethod | staticmethod):
            yield from self.parts(value.__func__)

    def _is_the_users(self, definition: Any) -> bool:
        return package_of(str(definition.__module__)) == self._package


def _is_written(name: str) -> bool:
    """Whether a class's member is its author's, and not one that Python or Pydantic adds."""
    return name == "__init__" or not name.startswith(("__", "_abc", "model_"))
