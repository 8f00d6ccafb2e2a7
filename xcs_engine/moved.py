"""A pickle names the modules of its classes, so those that have moved must still be found."""

import sys
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "xcs_engine.run": "xcs_engine.runtime.run",
    "xcs_engine.environments.table": "xcs_engine.tables.environment",
    "xcs_engine.sheets": "xcs_engine.tables.sheets",
    "xcs_engine.sheets.columns": "xcs_engine.tables.sheets.columns",
    "xcs_engine.sheets.options": "xcs_engine.tables.sheets.options",
    "xcs_engine.environments.carry": "xcs_engine.environments.boolean.carry",
    "xcs_engine.environments.count_ones": "xcs_engine.environments.boolean.count_ones",
    "xcs_engine.environments.hidden_parity": "xcs_engine.environments.boolean.hidden_parity",
    "xcs_engine.environments.majority_on": "xcs_engine.environments.boolean.majority_on",
    "xcs_engine.environments.multiplexer": "xcs_engine.environments.boolean.multiplexer",
    "xcs_engine.environments.checkerboard": "xcs_engine.environments.real.checkerboard",
    "xcs_engine.environments.real_multiplexer": "xcs_engine.environments.real.multiplexer",
}


class _Forwarder(MetaPathFinder, Loader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(getattr, import_module(_MOVED[module.__name__]))


def forward_moved_modules() -> None:
    sys.meta_path.append(_Forwarder())
