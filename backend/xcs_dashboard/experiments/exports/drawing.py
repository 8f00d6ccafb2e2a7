"""Figures for print, drawn by Matplotlib so that neither a script nor a report needs a browser."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field
from rich.cells import cell_len

from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.experiments.curves.chart import ChartQuery, chart_of
from xcs_dashboard.experiments.exports.lettering import fonts_for, wrapped
from xcs_dashboard.schemas.curves import Chart, Panel
from xcs_engine.display.pens import Pen

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ImageFormat = Literal["svg", "png", "pdf"]
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

WIDTH_INCHES, PLOT_HEIGHT_INCHES, PANEL_HEIGHT_INCHES, LINE_INCHES = 6.0, 3.3, 1.8, 0.19
LINE_CHARACTERS = 84
_POINTS_A_PIXEL = 0.75
_STYLE: dict[Any, Any] = {
    "axes.titlesize": "medium",
    "axes.titley": 1,  # Matplotlib would measure every tick to find room for a title.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "0.92",
    "lines.linewidth": 1.2,
    "legend.frameon": False,
    "savefig.dpi": 300,
    # With the date left out too, the same results give the same file.
    "svg.hashsalt": "xcs",
    "text.parse_math": False,
}
_NO_DATE: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": None}

# Matplotlib's settings are global.
_lock = Lock()


Legend = list[tuple[Any, str]]
"""Lines and their labels."""


class FigureQuery(ChartQuery):
    log: bool = Field(default=False, description="Put problems on a logarithmic axis.")


def draw_curves(
    comparison: Comparison, query: FigureQuery, image_format: ImageFormat = "svg"
) -> bytes:
    return draw_chart(chart_of(comparison, query), query, image_format)


def draw_chart(chart: Chart, query: FigureQuery, image_format: ImageFormat = "svg") -> bytes:
    from matplotlib.lines import Line2D

    panels, columns = chart.panels, chart.columns
    rows = -(-len(panels) // columns)
    entries = [(entry.pen, entry.label) for entry in chart.legend if entry.drawn]
    if any(panel.optimum is not None for panel in panels):
        entries.append((chart.optimum_pen, "Optimum"))
    words = [label for _, label in entries] + [each.title + each.axis.label for each in panels]

    with _sheet("".join(words), image_format, small=len(panels) > 1) as (figure, unknown):
        height = PLOT_HEIGHT_INCHES if len(panels) == 1 else 0.4 + rows * PANEL_HEIGHT_INCHES
        for place, panel in enumerate(panels):
            axes = figure.add_subplot(rows, columns, place + 1)
            _draw_panel(axes, panel, chart.optimum_pen)
            _set_problems_axis(axes, panel, query, narrow=columns > 1)
            # What the panel above or to the left says need not be said again.
            if place < columns or panel.title != panels[place - columns].title:
                title = wrapped(panel.title, (LINE_CHARACTERS - 14) // columns, unknown)
                axes.set_title(title)
                height += LINE_INCHES * title.count("\n") / columns
            if place % columns == 0 or panel.axis.label != panels[place - 1].axis.label:
                axes.set_ylabel(wrapped(panel.axis.label, 50 if rows == 1 else 28, unknown))
            if place + columns >= len(panels):
                axes.set_xlabel(chart.problems_label)
        legend = [(Line2D([], [], **_stroke(pen)), label) for pen, label in entries]
        return _save(figure, height, legend, unknown, image_format)


def _draw_panel(axes: "Axes", panel: Panel, optimum_pen: Pen) -> None:
    for curve in panel.curves:
        pens = curve.pens
        for single in curve.singles:
            axes.plot(single.problems, single.values, **_stroke(pens.single))
        axes.fill_between(curve.problems, curve.low, curve.high, **_stroke(pens.band))
        axes.plot(curve.problems, curve.mean, **_stroke(pens.mean), zorder=3)
    if panel.optimum is not None:
        axes.axhline(panel.optimum, **_stroke(optimum_pen))
    if panel.axis.logarithmic:
        make_y_logarithmic(axes)
    elif panel.axis.from_zero:
        axes.set_ylim(bottom=min(0, axes.dataLim.y0))
    if panel.axis.format == "share":
        axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.6g}%")


def _set_problems_axis(axes: "Axes", panel: Panel, query: FigureQuery, narrow: bool) -> None:
    from matplotlib.ticker import EngFormatter, LogFormatter

    write = EngFormatter(sep="") if narrow else lambda x: f"{x:,.13g}"

    class Plain(LogFormatter):
        """Labels the minor ticks that Matplotlib would, but not as formulas."""

        def __call__(self, x: float, pos: int | None = None) -> str:
            return super().__call__(x, pos) and write(x)

    start, end = query.start, query.end
    axes.margins(x=0)
    if query.log and any(curve.problems for curve in panel.curves):
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(Plain(labelOnlyBase=narrow))
    axes.set_xlim((start or None) if query.log else start, end if end and end > start else None)
    axes.xaxis.set_major_formatter(lambda x, _: write(x))


def _stroke(pen: Pen) -> dict[str, Any]:
    # Matplotlib measures dashes in widths of the line.
    dashes = [length / pen.width for length in pen.print_dashes]
    return {
        "color": pen.color,
        "alpha": pen.opacity,
        "linewidth": pen.width * _POINTS_A_PIXEL,
        "linestyle": (0, dashes) if dashes else "solid",
    }


def make_y_logarithmic(axes: "Axes") -> None:
    from matplotlib.ticker import LogLocator

    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.tick_params(axis="y", which="minor", labelleft=False)


def render(plot: Callable[["Axes"], Legend], image_format: ImageFormat) -> bytes:
    """Let `plot` draw on axes in the print style, in Latin and Greek letters."""
    with _sheet("", image_format) as (figure, unknown):
        return _save(figure, PLOT_HEIGHT_INCHES, plot(figure.add_subplot()), unknown, image_format)


@contextmanager
def _sheet(
    text: str, image_format: ImageFormat, small: bool = False
) -> Iterator[tuple["Figure", set[str]]]:
    """A figure in fonts that suit `text`, and those of its letters that cannot be drawn."""
    import matplotlib.style
    from matplotlib.figure import Figure

    with _lock:
        fonts, unknown = fonts_for(text)
        style: dict[Any, Any] = {
            "font.family": fonts,
            "font.size": 8 if small else 9,
            # Publishers ask for TrueType, as which not every installed font can be embedded.
            "pdf.fonttype": 42 if len(fonts) == 1 else 3,
            # As text, an SVG's letters are left to the fonts of whoever opens it.
            "svg.fonttype": "none" if unknown else "path",
        }
        with matplotlib.style.context(["default", _STYLE, style]):
            yield Figure(layout="constrained"), set() if image_format == "svg" else unknown


def _save(
    figure: "Figure", height: float, legend: Legend, unknown: set[str], image_format: ImageFormat
) -> bytes:
    """Put the legend above `height` inches of plots."""
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    labels = [wrapped(label, LINE_CHARACTERS - 20, unknown) for _, label in legend]
    lines = [line for label in labels for line in label.splitlines()]
    columns = min(4, LINE_CHARACTERS // (8 + max(map(cell_len, lines), default=0)))
    figure.set_size_inches(WIDTH_INCHES, height + -(-len(lines) // columns) * LINE_INCHES)
    if legend:
        handles = [handle for handle, _ in legend]
        figure.legend(handles, labels, loc="outside upper center", ncols=columns, handlelength=3)
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        # Left to itself, `savefig` draws everything twice: once only to lay it out.
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)
        figure.savefig(file, format=image_format, metadata=_NO_DATE[image_format])
    return file.getvalue()
