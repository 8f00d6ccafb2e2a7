"""Figures for print, drawn by Matplotlib so that neither a script nor a report needs a browser."""

import io
import textwrap
import warnings
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from xcs_dashboard.schemas.curves import Curves
from xcs_engine.display.pens import Pen

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ImageFormat = Literal["svg", "png", "pdf"]
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

WIDTH_INCHES, PLOT_HEIGHT_INCHES, LEGEND_ROW_INCHES = 6.0, 3.3, 0.19
LEGEND_CHARACTERS = 84
_POINTS_A_PIXEL = 0.75
_STYLE: dict[Any, Any] = {
    "font.size": 9,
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
    "pdf.fonttype": 42,
    # With the date left out too, the same results give the same file.
    "svg.hashsalt": "xcs",
    "text.parse_math": False,
}
_PROBLEMS_TICK = "{x:,.13g}"
_NO_DATE: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": None}

# Matplotlib's settings are global.
_lock = Lock()


def draw_curves(
    curves: Curves,
    image_format: ImageFormat = "svg",
    span: tuple[int, int | None] = (0, None),
    log: bool = False,
) -> bytes:
    """`span` is the range of problems to show, and `log` makes that axis logarithmic."""

    def plot(axes: "Axes") -> list[tuple[Any, str]]:
        legend: list[tuple[Any, str]] = []
        for curve in curves.curves:
            pens = curve.pens
            for single in curve.singles:
                axes.plot(single.problems, single.values, **_stroke(pens.single))
            axes.fill_between(curve.problems, curve.low, curve.high, **_stroke(pens.band))
            (line,) = axes.plot(curve.problems, curve.mean, **_stroke(pens.mean), zorder=3)
            legend.append((line, curve.name))
        if curves.optimum is not None:
            legend.append((axes.axhline(curves.optimum, **_stroke(curves.optimum_pen)), "Optimum"))
        if curves.axis.logarithmic:
            make_y_logarithmic(axes)
        elif curves.axis.from_zero:
            axes.set_ylim(bottom=min(0, axes.dataLim.y0))
        if curves.axis.format == "share":
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.6g}%")
        start, end = span
        axes.margins(x=0)
        if log and any(curve.problems for curve in curves.curves):
            _make_x_logarithmic(axes)
        axes.set_xlim((start or None) if log else start, end if end and end > start else None)
        axes.xaxis.set_major_formatter(_PROBLEMS_TICK)
        axes.set(xlabel=curves.problems_label, ylabel=curves.label)
        return legend

    return render(plot, image_format)


def _stroke(pen: Pen) -> dict[str, Any]:
    # Matplotlib measures dashes in widths of the line.
    dashes = [length / pen.width for length in pen.print_dashes]
    return {
        "color": pen.color,
        "alpha": pen.opacity,
        "linewidth": pen.width * _POINTS_A_PIXEL,
        "linestyle": (0, dashes) if dashes else "solid",
    }


def _make_x_logarithmic(axes: "Axes") -> None:
    from matplotlib.ticker import LogFormatter

    class Plain(LogFormatter):
        """Labels the minor ticks that Matplotlib would, but not as formulas."""

        def __call__(self, x: float, pos: int | None = None) -> str:
            return super().__call__(x, pos) and _PROBLEMS_TICK.format(x=x)

    axes.set_xscale("log")
    axes.xaxis.set_minor_formatter(Plain())


def make_y_logarithmic(axes: "Axes") -> None:
    from matplotlib.ticker import LogLocator

    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.tick_params(axis="y", which="minor", labelleft=False)


def render(plot: Callable[["Axes"], list[tuple[Any, str]]], image_format: ImageFormat) -> bytes:
    """Let `plot` draw on axes in the print style. It returns the legend's lines and labels."""
    import matplotlib.style
    from matplotlib.figure import Figure

    with _lock, matplotlib.style.context(["default", _STYLE]):
        figure = Figure(layout="constrained")
        legend = plot(figure.add_subplot())
        labels = [_label(text) for _, text in legend]
        columns = min(4, LEGEND_CHARACTERS // (8 + max(map(len, labels), default=0)))
        rows = -(-len(labels) // columns)
        figure.set_size_inches(WIDTH_INCHES, PLOT_HEIGHT_INCHES + rows * LEGEND_ROW_INCHES)
        if legend:
            lines = [line for line, _ in legend]
            figure.legend(lines, labels, loc="outside upper center", ncols=columns, handlelength=3)
        file = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure.savefig(file, format=image_format, metadata=_NO_DATE[image_format])
        return file.getvalue()


def _label(name: str) -> str:
    # An SVG quotes each label in a comment, where a control character would break the XML.
    printable = "".join(symbol if symbol.isprintable() else " " for symbol in name)
    return textwrap.wrap(printable.strip() or "?", LEGEND_CHARACTERS - 10, max_lines=1)[0]
