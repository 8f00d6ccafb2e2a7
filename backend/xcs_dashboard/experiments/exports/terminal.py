"""The results as tables for a terminal."""

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from xcs_dashboard.experiments.results.content import Entry, Grid
from xcs_dashboard.experiments.results.table import Results

_STYLES = {"plain": "dim", "strong": "bold", "warn": "yellow", "bad": "red"}


def results_table(results: Results) -> Group:
    content = results.table
    warnings = [Text(content.warning, _STYLES["warn"])] if content.warning else []
    return Group(*map(_table, content.grids), *warnings)


def _table(grid: Grid) -> Table:
    table = Table(
        title=grid.title,
        caption=Text(grid.footnote, "dim"),
        title_justify="left",
        caption_justify="left",
        box=box.SIMPLE_HEAD,
        collapse_padding=True,
    )
    table.add_column(grid.name_heading, overflow="fold")
    for heading in grid.headings:
        table.add_column(Text(heading.short), justify="right", overflow="fold")
    for section in grid.sections:
        if section.title:
            table.add_row(Text(section.title, "bold"))
        for line in section.lines:
            name = Text.assemble(line.name, (f"\n{line.role}" * bool(line.role), "dim"))
            table.add_row(name, *(_entry(line.entries[each.key]) for each in grid.headings))
        table.add_section()
    return table


def _entry(entry: Entry) -> Text:
    below = [(entry.interval, "dim"), *((note.text, _STYLES[note.tone]) for note in entry.notes)]
    return Text.assemble(entry.text, *((f"\n{text}", style) for text, style in below if text))
