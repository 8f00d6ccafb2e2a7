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
from xcs_dashboard.experiments.results.table import Cell, Results, results_of
from xcs_dashboard.experiments.running import Definition, comparison_of
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.service.lab import Lab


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
    table = Table("Variant", box=box.SIMPLE_HEAD, caption=f"Threshold: {results.criterion}")
    for heading in ("Reached", "Problems", "Performance", "Rules"):
        table.add_column(heading, justify="right")
    for row in results.rows:
        reached = Text(f"{row.reached} of {row.seeds}")
        if row.failures:
            reached.append(f"\n{len(row.failures)} failed", style="red")
        table.add_row(Text(row.name), reached, *map(_cell_text, row.cells.values()))
    return table


def _cell_text(cell: Cell | None) -> Text:
    if cell is None:
        return Text("–")
    notes = "".join(f"\n{note}" for note in (cell.interval_text, cell.p_text) if note)
    return Text.assemble(cell.text, (notes, "dim"))
