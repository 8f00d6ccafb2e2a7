"""The dashboard: server, scheduler, store, client and command line."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from xcs_dashboard.serverless import run_experiment

__all__ = ["run_experiment"]


def __getattr__(name: str) -> Any:
    # Every worker and command imports this package, and none needs pandas or Plotly to start.
    if name == "run_experiment":
        return import_module("xcs_dashboard.serverless").run_experiment
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
