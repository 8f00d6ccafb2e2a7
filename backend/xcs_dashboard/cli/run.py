"""`xcs-dashboard run`."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from xcs_dashboard.cli.interruption import heeding_ctrl_c, run_resumably
from xcs_dashboard.cli.plugins import REFUSED, Plugins, load_plugins
from xcs_dashboard.errors import DashboardError, FolderTakenError
from xcs_dashboard.loading import loading_for_good

FAILED = 1


def command(
    spec_file: Annotated[
        Path,
        typer.Argument(
            help="A run or an experiment, in TOML or JSON.", exists=True, dir_okay=False
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            help="A new or empty folder, or one with earlier work of this spec to go on with.",
            file_okay=False,
            show_default="NAME-results",
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="Worker processes.", min=1, show_default="one a core")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    plugins: Plugins = None,
) -> None:
    """Run a spec file without a server, and write its results to a folder."""
    with heeding_ctrl_c(), loading_for_good():
        from pydantic import ValidationError
        from rich.console import Console

        from xcs_dashboard.cli.batch import run_batch
        from xcs_dashboard.experiments.spec_files import read_spec_file
        from xcs_engine.errors import describe

    load_plugins(plugins)
    try:
        batch = read_spec_file(spec_file)
    except ValidationError as error:
        lines = [f"{spec_file}: {field}: {message}" for field, message in describe(error)]
        _exit("\n".join(lines), REFUSED)
    except (OSError, ValueError) as error:
        _exit(f"{spec_file}: {error}", REFUSED)
    for note in batch.notes():
        typer.echo(note, err=True)

    for folder in [out] if out else _default_folders(spec_file.stem):
        try:
            receipt = run_resumably(run_batch(batch, folder, workers, Console(stderr=True)), folder)
            break
        except FolderTakenError as error:
            if out:
                _exit(f"{error} Nothing was changed. Choose another --out.", REFUSED)
        except (OSError, DashboardError) as error:
            _exit(str(error), FAILED)

    if as_json:
        typer.echo(receipt.model_dump_json(indent=2))
    else:
        Console().print(receipt.summary())
        typer.echo(f"The results are in {folder}. To explore them, import {receipt.archive}.")
    if receipt.failure:
        _exit(receipt.failure, FAILED)


def _default_folders(stem: str) -> Iterator[Path]:
    """Each that is unused, or whose work was cut off and may be this spec's."""
    from xcs_dashboard.batch.folders import STORE

    for number in count(1):
        folder = Path(f"{stem}-results-{number}" if number > 1 else f"{stem}-results")
        if (folder / STORE).exists() or not (folder.is_file() or any(folder.glob("*"))):
            yield folder


def _exit(message: str, code: int) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(code)
