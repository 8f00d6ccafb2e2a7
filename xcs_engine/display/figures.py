"""Plotly figures: a run's own, and the parts that others share with it."""

from collections.abc import Mapping
from html import escape
from typing import Any

from numpy.typing import ArrayLike
from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from xcs_engine.display.pens import OPTIMUM, Pen, pens_of
from xcs_engine.metrics import MAIN_METRICS, PROBLEMS, Metric
from xcs_engine.spec.run_spec import RunSpec

_PANEL_PIXELS, _MARGIN_PIXELS = 160, 160


def run_figure(title: str, spec: RunSpec, points: Mapping[str, ArrayLike]) -> Figure:
    """A panel for each of the main metrics and of the run's own."""
    declared = spec.metrics()
    panels = {name: declared[name] for name in (*MAIN_METRICS, *spec.params.metrics)}
    labels = [plain(metric.label) for metric in panels.values()]
    figure = make_subplots(len(panels), shared_xaxes=True, subplot_titles=labels)
    for row, (name, metric) in enumerate(panels.items(), start=1):
        figure.add_scatter(
            x=points["problems"],
            y=points.get(name, ()),
            name=plain(metric.label),
            **stroke(pens_of(0).mean),
            row=row,
            col=1,
        )
        figure.update_yaxes(value_axis(metric), row=row)
    figure.update_xaxes(title=PROBLEMS.label, row=len(panels))
    figure.update_layout(height=_MARGIN_PIXELS + len(panels) * _PANEL_PIXELS, showlegend=False)
    mark_optimum(figure, spec.environment.info().optimum, row=1, col=1)
    return finish(figure, title)


def stroke(pen: Pen) -> dict[str, Any]:
    dash = ",".join(f"{length}px" for length in pen.dashes) or "solid"
    return {"line": {"color": pen.color, "width": pen.width, "dash": dash}, "opacity": pen.opacity}


def value_axis(metric: Metric) -> dict[str, Any]:
    return {
        "tickformat": "~%" if metric.format == "share" else "",
        "rangemode": "tozero" if metric.from_zero else "normal",
    }


def mark_optimum(figure: Figure, optimum: float | None, row: int, col: int) -> None:
    if optimum is not None:
        figure.add_hline(optimum, **stroke(OPTIMUM), row=row, col=col)


def finish(figure: Figure, title: str) -> Figure:
    return figure.update_layout(title=plain(title), template="plotly_white", hovermode="x")


def plain(text: str) -> str:
    """Plotly would read tags in a user's text."""
    return escape(text, quote=False)
