"""An experiment's results for a command: files in a folder, and a table for the terminal."""

from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from xcs_dashboard.experiments.comparison import off_loop
from xcs_dashboard.experiments.curves.means import CurveQuery, curves_of
from xcs_dashboard.experiments.exports.drawing import draw_curves
from xcs_dashboard.experiments.exports.report import experiment_report
from xcs_dashboard.experiments.exports.spreadsheets import curves_csv, results_csv, seeds_csv
from xcs_dashboard.experiments.results.content import Entry
from xcs_dashboard.experiments.results.table import Results, results_of
from xcs_dashboard.experiments.running import Definition, comparison_of
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.service.lab import Lab

_STYLES = {"plain": "dim", "strong": "bold", "warn": "yellow", "bad": "red"}


async def write_results(lab: Lab, group: Group, folder: Path) -> Results:
    """Write report.html, figure.svg, results.csv, seeds.csv and curves.csv."""
    comparison = await comparison_of(lab, group)
    spec = Definition.model_validate(group.definition).spec

    def write() -> Results:
        results = results_of(comparison)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "figure.svg").write_bytes(draw_curves(curves_of(comparison, CurveQuery())))
        texts = {
            "report.html": [experiment_report(comparison, results, spec, group.notes)],
            "results.csv": [results_csv(results)],
            "seeds.csv": [seeds_csv(comparison)],
            "curves.csv": curves_csv(comparison),
        }
        for name, pieces in texts.items():
            with (folder / name).open("w", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
        return results

    return await off_loop(write)


def results_table(results: Results) -> Table:
    content = results.table
    table = Table(content.name_heading, box=box.SIMPLE_HEAD, caption=content.footnote)
    for heading in content.headings:
        table.add_column(heading.short, justify="right")
    for line in content.lines:
        entries = (_entry_text(line.entries[heading.key]) for heading in content.headings)
        table.add_row(Text(line.name), *entries)
    return table


def _entry_text(entry: Entry) -> Text:
    notes = ((f"\n{note.text}", _STYLES[note.tone]) for note in entry.notes)
    return Text.assemble(entry.text, *notes)
