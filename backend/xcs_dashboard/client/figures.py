"""An experiment's mean curves as a Plotly figure."""

from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from xcs_dashboard.schemas.curves import Chart, Curve
from xcs_engine.display.figures import finish, mark_optimum, plain, stroke, value_axis

_ROW_PIXELS, _MARGIN_PIXELS = 260, 160


def experiment_figure(chart: Chart) -> Figure:
    rows = -(-len(chart.panels) // chart.columns)
    titles = [plain(panel.title) for panel in chart.panels]
    figure = make_subplots(rows, chart.columns, subplot_titles=titles)
    listed: set[str] = set()
    for index, panel in enumerate(chart.panels):
        place = {"row": index // chart.columns + 1, "col": index % chart.columns + 1}
        for curve in panel.curves:
            _add_curve(figure, curve, place, in_legend=curve.label not in listed)
            listed.add(curve.label)
        mark_optimum(figure, panel.optimum, **place)
        figure.update_yaxes(value_axis(panel.axis), title=plain(panel.axis.label), **place)
        if panel.axis.logarithmic:
            figure.update_yaxes(type="log", dtick="D2", **place)
        if index + chart.columns >= len(chart.panels):
            figure.update_xaxes(title=chart.problems_label, **place)
    if rows > 1:
        figure.update_layout(height=_MARGIN_PIXELS + rows * _ROW_PIXELS)
    return finish(figure, chart.name)


def _add_curve(figure: Figure, curve: Curve, place: dict[str, int], in_legend: bool) -> None:
    shared = {"name": plain(curve.label), "legendgroup": curve.label, "mode": "lines"} | place
    figure.add_scatter(
        x=curve.problems + curve.problems[::-1],
        y=curve.high + curve.low[::-1],
        fill="toself",
        fillcolor=curve.pens.band.color,
        hoverinfo="skip",
        showlegend=False,
        **stroke(curve.pens.band) | shared,
    )
    figure.add_scatter(
        x=curve.problems, y=curve.mean, showlegend=in_legend, **stroke(curve.pens.mean) | shared
    )
