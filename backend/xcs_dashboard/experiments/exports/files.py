"""An experiment's results as files in a folder."""

from pathlib import Path

from xcs_dashboard.experiments.comparison import off_loop
from xcs_dashboard.experiments.exports.drawing import FigureQuery, draw_curves
from xcs_dashboard.experiments.exports.latex import results_tex
from xcs_dashboard.experiments.exports.report import experiment_report
from xcs_dashboard.experiments.exports.spreadsheets import (
    curves_csv,
    ranks_csv,
    results_csv,
    seeds_csv,
)
from xcs_dashboard.experiments.results.table import Results, results_of
from xcs_dashboard.experiments.results.thresholds import ThresholdQuery
from xcs_dashboard.experiments.running import Definition, comparison_of
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.service.lab import Lab
from xcs_engine.metrics import MAIN_METRICS


async def write_results(lab: Lab, group: Group, folder: Path) -> Results:
    comparison = await comparison_of(lab, group)
    spec = Definition.model_validate(group.definition).spec

    def write() -> Results:
        results = results_of(comparison)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "figure.svg").write_bytes(draw_curves(comparison, FigureQuery()))
        panels = FigureQuery(metric=list(MAIN_METRICS))
        (folder / "panels.pdf").write_bytes(draw_curves(comparison, panels, "pdf"))
        texts = {
            "report.html": [experiment_report(comparison, results, spec, group.notes)],
            "results.tex": [results_tex(comparison.name, results)],
            "results.csv": [results_csv(results)],
            "ranks.csv": [ranks_csv(results)],
            "seeds.csv": [seeds_csv(comparison, ThresholdQuery())],
            "curves.csv": curves_csv(comparison),
        }
        for name, pieces in texts.items():
            with (folder / name).open("w", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
        return results

    return await off_loop(write)
