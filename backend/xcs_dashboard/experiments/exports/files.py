"""An experiment's results as files in a folder."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path

from xcs_dashboard.experiments.comparison import off_loop
from xcs_dashboard.experiments.exports.drawing import FigureQuery, draw_curves
from xcs_dashboard.experiments.exports.latex import results_tex
from xcs_dashboard.experiments.exports.report import experiment_report, report_images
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


async def write_results(lab: Lab, group: Group, folder: Path, skip: Collection[str]) -> Results:
    """`skip` has the names of files that are not wanted."""
    comparison = await comparison_of(lab, group)
    spec = Definition.model_validate(group.definition).spec
    results = await off_loop(lambda: results_of(comparison))
    images = cache(lambda: report_images(comparison, FigureQuery()))
    panels = FigureQuery(metric=list(MAIN_METRICS))
    makers: dict[str, Callable[[], Iterable[str | bytes]]] = {
        "figure.svg": lambda: [images()[0].svg],
        "panels.pdf": lambda: [draw_curves(comparison, panels, "pdf")],
        "report.html": lambda: [
            experiment_report(comparison, results, spec, group.notes, images())
        ],
        "results.tex": lambda: [results_tex(comparison.name, results)],
        "results.csv": lambda: [results_csv(results)],
        "ranks.csv": lambda: [ranks_csv(results)],
        "seeds.csv": lambda: [seeds_csv(comparison, ThresholdQuery())],
        "curves.csv": lambda: curves_csv(comparison),
    }

    def write() -> None:
        for name, make in makers.items():
            if name not in skip:
                with (folder / name).open("wb") as file:
                    file.writelines(it.encode() if isinstance(it, str) else it for it in make())

    await off_loop(write)
    return results
