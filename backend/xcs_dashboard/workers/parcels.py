"""Carries users' code from the lab's process to a worker, with the spec that needs it.

The code travels by value, so a worker needs no file and runs what the lab loaded. It only ever
goes this way, and is never stored or read from a request.
"""

import functools
import io
import linecache
import marshal
import pickle
import platform
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

import cloudpickle
from cachetools import LRUCache

from xcs_engine import RunSpec
from xcs_engine.environments.registry import KINDS
from xcs_engine.errors import PluginError, word_error
from xcs_engine.gym import library
from xcs_engine.gym.registered import Gymnasium
from xcs_engine.spec.plugins.digest import vouch_for
from xcs_engine.spec.plugins.operators import OPERATORS, word_key
from xcs_engine.spec.plugins.origins import is_the_users, package_of
from xcs_engine.spec.plugins.recorded import TASK

PARCELS_KEPT = 64
GYMNASIUM = "Gymnasium_task"
PYTHON = ".".join(platform.python_version_tuple()[:2])
_CACHED_FUNCTION = type(functools.cache(int))
_packing = threading.Lock()  # What cloudpickle takes by value is one setting for the process.


@dataclass(frozen=True)
class Parcel:
    """A spec that a worker can read only with the code that comes with it."""

    spec_json: str
    code: bytes
    python: str = PYTHON

    def open(self) -> RunSpec:
        """Register the code in this process."""
        if self.python != PYTHON:
            raise PluginError(
                f"Plugins need the server's Python {self.python} on each worker, not {PYTHON}"
            )
        _unpack(self.code).register()
        return RunSpec.model_validate_json(self.spec_json)


def needs_parcel(spec: RunSpec) -> bool:
    return bool(spec.plugins or _gymnasium_ids(spec))


def plugins_of(spec: RunSpec) -> dict[str, str]:
    """The digest of each piece of users' code that the spec needs, by its key."""
    digests, task = {key: use.digest for key, use in spec.plugins.items()}, spec.environment
    if isinstance(task, Gymnasium) and task.digest:
        digests[f"{GYMNASIUM}:{task.id}"] = task.digest
    return digests


class Packer:
    """Packs each set of plugins once, so that all of a lab's workers get the same."""

    def __init__(self) -> None:
        self._code: LRUCache[object, bytes] = LRUCache(PARCELS_KEPT)

    def pack(self, spec: RunSpec) -> Parcel:
        """Raises PluginError if a plugin is missing or changed, or cannot be sent."""
        needs = (*plugins_of(spec).items(), *_gymnasium_ids(spec))
        with _packing:
            if needs not in self._code:
                spec.check_plugins()
                self._code[needs] = _dump(_Code.needed_by(spec))
            return Parcel(spec.model_dump_json(), self._code[needs])


@dataclass
class _Code:
    operators: dict[str, Any]
    tasks: dict[str, Any]
    gymnasium_entries: dict[str, Any]
    digests: dict[str, str]

    @classmethod
    def needed_by(cls, spec: RunSpec) -> "_Code":
        kind = spec.environment.kind
        return cls(
            {key: OPERATORS[key] for key in spec.params.operator_keys()},
            {kind: KINDS[kind]} if f"{TASK}:{kind}" in spec.plugins else {},
            {task_id: _gymnasium_entry(task_id) for task_id in _gymnasium_ids(spec)},
            plugins_of(spec),
        )

    def register(self) -> None:
        OPERATORS.update(self.operators)
        KINDS.update(self.tasks)
        definitions = {key: operator.function for key, operator in self.operators.items()}
        definitions |= {f"{TASK}:{kind}": task for kind, task in self.tasks.items()}
        for task_id, entry in self.gymnasium_entries.items():
            library.load().registry[task_id] = entry
            definitions[f"{GYMNASIUM}:{task_id}"] = entry.entry_point
        for key, digest in self.digests.items():
            vouch_for(definitions[key], digest)


def _gymnasium_ids(spec: RunSpec) -> list[str]:
    """A library's goes along too, since a worker has not imported what registers it."""
    return [spec.environment.id] if isinstance(spec.environment, Gymnasium) else []


def _gymnasium_entry(task_id: str) -> Any:
    entry = library.entry_of(task_id)
    return replace(entry, entry_point=library.users_maker(entry) or entry.entry_point)


def _dump(code: _Code) -> bytes:
    file = io.BytesIO()
    pickler = _Pickler(file)
    try:
        with _users_modules_by_value():
            pickler.dump(code)
    except Exception as error:
        named = " and ".join(map(word_key, code.digests)) or "task"
        raise PluginError(
            f"The {named} cannot be sent to a worker with all that it uses. {word_error(error)}"
        ) from error
    pickle.dump(pickler.sources, file)
    return file.getvalue()


@functools.lru_cache(PARCELS_KEPT)
def _unpack(packed: bytes) -> _Code:
    """Once, since each new copy of an operator would be compiled again."""
    file = io.BytesIO(packed)
    code: _Code = pickle.load(file)
    for name, lines in pickle.load(file).items():
        linecache.cache[name] = sum(map(len, lines)), None, lines, name
    return code


@contextmanager
def _users_modules_by_value() -> Iterator[None]:
    names = {package_of(name) for name in list(sys.modules)}
    names -= cloudpickle.list_registry_pickle_by_value()
    found = {name: sys.modules.get(name) for name in names if is_the_users(name)}
    modules = [each for name, each in found.items() if getattr(each, "__name__", None) == name]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also takes the usual decorators, which would go by name or not at all."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, list[str]] = {}
        """The lines of each file that code came from, for messages to quote."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            self.sources[value.co_filename] = linecache.getlines(value.co_filename)
            return marshal.loads, (marshal.dumps(value),)  # Cloudpickle would drop the file's name.
        if isinstance(value, functools.cached_property):
            return _cached_property, (value.func, value.attrname)
        if isinstance(value, _CACHED_FUNCTION) and is_the_users(value.__module__):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if type(value).__name__ == "CPUDispatcher" and is_the_users(value.__module__):
            return _jitted, (value.py_func, value.targetoptions)
        return super().reducer_override(value)


def _cached_property(function: Callable[[Any], Any], name: str) -> Any:
    cached = functools.cached_property(function)
    cached.attrname = name
    return cached


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


def _jitted(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    import numba

    return numba.jit(**options)(function)
