"""The option `--plugin`, which several commands take."""

from typing import Annotated

import typer

REFUSED = 2

Plugins = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin",
        help="Load your own operators and tasks from this file or module. May be repeated.",
        metavar="FILE",
    ),
]


def load_plugins(plugins: Plugins) -> bool:
    """Load the installed ones too. Returns whether this process now holds any user's code."""
    from xcs_engine.errors import PluginError
    from xcs_engine.plugins.loading import load
    from xcs_engine.spec.plugins.installed import load_installed
    from xcs_engine.spec.plugins.origins import loaded_definitions

    try:
        has_installed = load_installed()
        for plugin in plugins or ():
            load(plugin)
    except PluginError as error:
        typer.echo(error, err=True)
        raise typer.Exit(REFUSED) from None
    return bool(plugins or has_installed or loaded_definitions())
