"""Plotly figures for notebooks."""

from html import escape

import pandas as pd
from plotly.colors import qualitative
from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from xcs_dashboard.schemas.curves import Curves
from xcs_dashboard.schemas.runs import RunView
from xcs_engine.metrics import MAIN_METRICS, PROBLEMS

COLORS = qualitative.Safe  # under colour blindness


def run_figure(run: RunView, metrics: pd.DataFrame) -> Figure:
    labels = [run.spec.metrics()[metric].label for metric in MAIN_METRICS]
    figure = make_subplots(len(MAIN_METRICS), shared_xaxes=True, subplot_titles=labels)
    for row, (metric, label) in enumerate(zip(MAIN_METRICS, labels, strict=True), start=1):
        figure.add_scatter(
            x=metrics["problems"],
            y=metrics[metric],
            name=label,
            line_color=COLORS[0],
            row=row,
            col=1,
        )
    figure.update_xaxes(title=PROBLEMS.label, row=len(MAIN_METRICS))
    figure.update_layout(height=640, showlegend=False)
    return _finish(figure, run.name, run.environment.optimum)


def experiment_figure(name: str, curves: Curves) -> Figure:
    figure = make_subplots()
    for curve in curves.curves:
        color = COLORS[curve.index % len(COLORS)]
        shared = {"name": _plain(curve.name), "legendgroup": curve.index, "mode": "lines"}
        figure.add_scatter(
            x=curve.problems + curve.problems[::-1],
            y=curve.high + curve.low[::-1],
            fill="toself",
            fillcolor=color,
            opacity=0.18,
            line_width=0,
            hoverinfo="skip",
            showlegend=False,
            **shared,
        )
        figure.add_scatter(x=curve.problems, y=curve.mean, line_color=color, **shared)
    figure.update_layout(xaxis_title=PROBLEMS.label, yaxis_title=curves.label)
    return _finish(figure, name, curves.optimum)


def _finish(figure: Figure, title: str, optimum: float | None) -> Figure:
    if optimum is not None:
        figure.add_hline(optimum, line={"dash": "dash", "width": 1, "color": "gray"}, row=1, col=1)
    return figure.update_layout(title=_plain(title), template="plotly_white", hovermode="x")


def _plain(text: str) -> str:
    """Plotly would read tags in a user's text."""
    return escape(text, quote=False)
