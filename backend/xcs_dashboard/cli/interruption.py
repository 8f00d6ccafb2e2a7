"""What a command says when it is cut off."""

from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

import typer

from xcs_dashboard.batch.stopping import run_until_stopped

Result = TypeVar("Result")


def run_resumably(work: Coroutine[Any, Any, Result], kept_in: Path) -> Result:
    try:
        return run_until_stopped(work)
    except (KeyboardInterrupt, SystemExit):
        typer.echo(f"Stopped. The same command goes on from what is kept in {kept_in}.", err=True)
        raise
