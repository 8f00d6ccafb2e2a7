"""The command line. A command imports what it needs only once it is chosen."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from xcs_dashboard.cli import reproduce, run, serve


class ServeByDefault(TyperGroup):
    """Reads `xcs-dashboard` and `xcs-dashboard --port 9000` as the `serve` command."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


app = typer.Typer(cls=ServeByDefault, add_completion=False, pretty_exceptions_enable=False)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"xcs-dashboard {version('xcs-dashboard')}")
        raise typer.Exit


@app.callback()
def main(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Run XCS and watch it learn. With no command, serve the dashboard."""
    # Once NumPy loads, its idle threads would spin for a while, and slow the rest of the start.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output would get the locale's encoding, which on Windows has no β.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


app.command("reproduce")(reproduce.command)
app.command("run")(run.command)
app.command("serve")(serve.command)
