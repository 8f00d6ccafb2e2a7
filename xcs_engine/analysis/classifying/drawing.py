"""The kinds of a run's rules as stacked bands."""

from collections.abc import Mapping

from plotly.graph_objects import Figure

from xcs_engine.analysis.classifying.kinds import KINDS
from xcs_engine.display.figures import finish
from xcs_engine.display.pens import SERIES_COLORS
from xcs_engine.metrics import PROBLEMS


def stacked_figure(problems: list[int], counts: Mapping[str, list[int]], label: str) -> Figure:
    figure = Figure(layout={"xaxis_title": PROBLEMS.label, "yaxis_title": label})
    for name, values in counts.items():
        kind = KINDS[name]
        line = {"color": SERIES_COLORS[kind.token], "width": 1}
        figure.add_scatter(x=problems, y=values, name=kind.title, line=line, stackgroup="kinds")
    return finish(figure, "The population by kind")
