"""`xcs-dashboard serve`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import platformdirs
import typer

from xcs_dashboard import limits
from xcs_dashboard.cli.interruption import heeding_ctrl_c
from xcs_dashboard.cli.plugins import Plugins, load_plugins
from xcs_dashboard.errors import StartupError, UnusableStoreError
from xcs_dashboard.loading import loading_for_good

DATA_DIR = platformdirs.user_data_path("xcs-dashboard", appauthor=False)


def _option(name: str, text: str, **settings: Any) -> Any:
    return typer.Option(help=text, envvar=f"XCS_DASHBOARD_{name}", show_envvar=False, **settings)


def command(
    host: Annotated[
        str, _option("HOST", "The address to listen on. Any but loopback needs a token.")
    ] = "127.0.0.1",
    port: Annotated[int, _option("PORT", "0 takes a free port.", min=0, max=65535)] = 8000,
    data_dir: Annotated[Path, _option("DATA_DIR", "Where runs are kept.")] = DATA_DIR,
    workers: Annotated[
        int | None,
        _option("WORKERS", "Local worker processes.", min=1, show_default="one a core, up to 8"),
    ] = None,
    dask: Annotated[
        str | None, _option("DASK", "Compute on this Dask scheduler's cluster.", metavar="ADDRESS")
    ] = None,
    public_url: Annotated[
        str | None, _option("PUBLIC_URL", "The address behind a reverse proxy.", metavar="URL")
    ] = None,
    browser: Annotated[bool, _option("BROWSER", "Open the dashboard in a browser.")] = True,
    plugins: Plugins = None,
) -> None:
    """Serve the dashboard. XCS_DASHBOARD_PORT and the like set options too."""
    with heeding_ctrl_c(), loading_for_good():
        from xcs_dashboard.server.serving import Settings, serve
        from xcs_dashboard.workers.interrupting import limit_plugin_calls

    if load_plugins(plugins):
        limit_plugin_calls(limits.MAX_PLUGIN_SECONDS)
    try:
        serve(Settings(host, port, data_dir, workers, dask, public_url, browser))
    except StartupError as error:
        advice = " You can choose another folder with --data-dir."
        typer.echo(f"{error}{advice * isinstance(error, UnusableStoreError)}", err=True)
        raise typer.Exit(1) from None
    # All is saved. A thread that is still compiling or replaying must not hold up the exit.
    sys.stdout.flush()
    os._exit(0)
