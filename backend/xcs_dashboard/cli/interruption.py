"""What a command says when it is cut off."""

import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import typer

from xcs_dashboard.batch.stopping import handling, run_until_stopped

Result = TypeVar("Result")


@contextmanager
def heeding_ctrl_c() -> Iterator[None]:
    """For imports. NumPy's compiled modules swallow any exception at some points of loading."""
    was_pressed = False

    def interrupt(*_: object) -> NoReturn:
        nonlocal was_pressed
        was_pressed = True
        raise KeyboardInterrupt

    with handling(signal.SIGINT, interrupt, signal.default_int_handler):
        yield
    if was_pressed:
        raise KeyboardInterrupt


def run_resumably(work: Coroutine[Any, Any, Result], kept_in: Path) -> Result:
    try:
        return run_until_stopped(work)
    except (KeyboardInterrupt, SystemExit):
        typer.echo(f"Stopped. The same command goes on from what is kept in {kept_in}.", err=True)
        raise
