"""The plugins that installed packages announce as entry points."""

from functools import cache

from xcs_engine.spec.plugins.origins import explaining_import

GROUP = "xcs_dashboard.plugins"


@cache
def load_installed() -> bool:
    """Load them all, once, and return whether there are any. Raises PluginError."""
    from importlib.metadata import entry_points

    found = entry_points(group=GROUP)
    for entry in found:
        with explaining_import(entry.value, entry.module):
            entry.load()
    return bool(found)
