"""`xcs-dashboard reproduce`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from xcs_dashboard.cli.interruption import run_resumably
from xcs_dashboard.errors import DashboardError, InUseError, NotFoundError
from xcs_dashboard.limits import MAX_FIGURE_SEEDS, PAPERS_SEEDS

if TYPE_CHECKING:
    from xcs_dashboard.reproduction.catalog import Figure


def command(
    figures: Annotated[
        list[str] | None,
        typer.Argument(help="Figures' ids, such as wilson-4.", show_default="all"),
    ] = None,
    seeds: Annotated[
        int, typer.Option(help="Runs of each variant.", min=1, max=MAX_FIGURE_SEEDS)
    ] = PAPERS_SEEDS,
    workers: Annotated[
        int | None, typer.Option(help="Worker processes.", min=1, show_default="one a core")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Only those that take seconds.")] = False,
    report: Annotated[
        Path, typer.Option(help="Where to write the HTML report.", dir_okay=False, writable=True)
    ] = Path("reproduction.html"),
    update: Annotated[
        Path | None,
        typer.Option(
            help="Also refresh the table in this Markdown page.", exists=True, dir_okay=False
        ),
    ] = None,
    list_only: Annotated[bool, typer.Option("--list", help="List the figures and exit.")] = False,
) -> None:
    """Run the papers' figures, and hold each claim against what is measured."""
    from xcs_dashboard.reproduction.reporting import TABLE_END, TABLE_START
    from xcs_dashboard.reproduction.running import fingerprint
    from xcs_dashboard.workers.local import usable_cores

    chosen = _choose(figures or [], quick)
    if list_only:
        for figure in chosen:
            typer.echo(f"{figure.id:22}{figure.experiment.name}")
        return
    # These are checked now, not after minutes of work.
    if not os.access(report.parent, os.W_OK):
        raise typer.BadParameter(f"Cannot write in {report.parent}.", param_hint="--report")
    if update and TABLE_END not in update.read_text("utf-8").partition(TABLE_START)[2]:
        message = f"The page needs the lines {TABLE_START} and {TABLE_END}."
        raise typer.BadParameter(message, param_hint="--update")
    # Each choice of figures and seeds has a store of its own, so none can spoil another's.
    store = report.with_name(f"{report.stem}-{fingerprint(chosen, seeds)}.xcs-store")
    work = _reproduce(chosen, seeds, workers or usable_cores(), store, report, update)
    try:
        finished = run_resumably(work, store)
    except InUseError:
        typer.echo(f"The same command is at work already, in {store}.", err=True)
        raise typer.Exit(1) from None
    except (OSError, DashboardError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    if not finished:
        typer.echo("Some runs did not finish. The report gives the causes.", err=True)
        raise typer.Exit(1)


def _choose(ids: list[str], quick: bool) -> "list[Figure]":
    from xcs_dashboard.reproduction.catalog import figures, find_figure

    try:
        named = [find_figure(figure_id) for figure_id in dict.fromkeys(ids)]
    except NotFoundError as error:
        raise typer.BadParameter(str(error), param_hint="FIGURES") from None
    return named or [figure for figure in figures().values() if figure.quick or not quick]


async def _reproduce(
    figures: "list[Figure]", seeds: int, workers: int, store: Path, report: Path, page: Path | None
) -> bool:
    """Return whether every run finished."""
    from rich.console import Console

    from xcs_dashboard.batch.labs import resumable_lab
    from xcs_dashboard.experiments.comparison import off_loop
    from xcs_dashboard.reproduction import reporting
    from xcs_dashboard.reproduction.running import reproduce

    async with resumable_lab(store, workers) as lab:
        done = await reproduce(lab, figures, seeds, Console(stderr=True))
        Console().print(reporting.terminal_table(done))
        report.write_text(await off_loop(lambda: reporting.html_report(done)), "utf-8")
        if page:
            page.write_text(reporting.with_markdown_table(page.read_text("utf-8"), done), "utf-8")
    typer.echo(f"{reporting.tally(done)} The report is {report}.")
    return all(each.judgement.verdict != "incomplete" for each in done)
