"""An experiment's mean curves as a Plotly figure."""

from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from xcs_dashboard.schemas.curves import Curves
from xcs_engine.display.figures import finish, plain, stroke, value_axis


def experiment_figure(name: str, curves: Curves) -> Figure:
    figure = make_subplots()
    for curve in curves.curves:
        shared = {"name": plain(curve.name), "legendgroup": curve.index, "mode": "lines"}
        figure.add_scatter(
            x=curve.problems + curve.problems[::-1],
            y=curve.high + curve.low[::-1],
            fill="toself",
            fillcolor=curve.pens.band.color,
            hoverinfo="skip",
            showlegend=False,
            **stroke(curve.pens.band) | shared,
        )
        figure.add_scatter(x=curve.problems, y=curve.mean, **stroke(curve.pens.mean) | shared)
    figure.update_xaxes(title=curves.problems_label)
    figure.update_yaxes(value_axis(curves.axis), title=plain(curves.label))
    if curves.axis.logarithmic:
        figure.update_yaxes(type="log", dtick="D2")
    return finish(figure, name, curves.optimum)
