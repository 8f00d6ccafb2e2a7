"""The option `--plugin`, which several commands take."""

from typing import Annotated

import typer

from xcs_engine.errors import PluginError

REFUSED = 2

Plugins = Annotated[
    list[str] | None,
    typer.Option(
        "--plugin",
        help="Load your own operators and tasks from this file or module. May be repeated.",
        metavar="FILE",
    ),
]


def load_plugins(plugins: Plugins) -> None:
    from xcs_engine.plugins.loading import load

    try:
        for plugin in plugins or ():
            load(plugin)
    except PluginError as error:
        typer.echo(error, err=True)
        raise typer.Exit(REFUSED) from None
