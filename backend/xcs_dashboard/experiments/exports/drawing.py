"""Figures for print, drawn by Matplotlib so that neither a script nor a report needs a browser."""

import io
import textwrap
import warnings
from collections.abc import Callable
from threading import Lock
from typing import TYPE_CHECKING, Any, Literal

from xcs_dashboard.schemas.curves import Curves
from xcs_engine.metrics import PROBLEMS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ImageFormat = Literal["svg", "png", "pdf"]
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}

WIDTH_INCHES, PLOT_HEIGHT_INCHES, LEGEND_ROW_INCHES = 6.0, 3.3, 0.19
LEGEND_CHARACTERS = 84
# Petroff's colours keep curves apart under colour blindness; his greys are left to the optimum.
_COLORS = ["C0", "C1", "C2", "C4", "C5", "C9", "C6"]
# Dashes do so in grey print.
_DASHES: list[Any] = ["solid", (0, (5, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (1, 1))]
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
            color = _COLORS[curve.index % len(_COLORS)]
            dashes = _DASHES[curve.index % len(_DASHES)]
            for single in curve.singles:
                axes.plot(single.problems, single.values, color=color, linewidth=0.4, alpha=0.35)
            axes.fill_between(
                curve.problems, curve.low, curve.high, color=color, alpha=0.18, linewidth=0
            )
            (line,) = axes.plot(curve.problems, curve.mean, color=color, linestyle=dashes, zorder=3)
            legend.append((line, curve.name))
        if curves.optimum is not None:
            line = axes.axhline(curves.optimum, color="0.35", linewidth=0.7, linestyle="dotted")
            legend.append((line, "Optimum"))
        metric = curves.metrics[curves.metric]
        if metric.logarithmic:
            make_y_logarithmic(axes)
        if metric.format == "share":
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.6g}%")
        start, end = span
        axes.margins(x=0)
        if log and any(curve.problems for curve in curves.curves):
            _make_x_logarithmic(axes)
        axes.set_xlim((start or None) if log else start, end if end and end > start else None)
        axes.xaxis.set_major_formatter(_PROBLEMS_TICK)
        axes.set(xlabel=PROBLEMS.label, ylabel=curves.label)
        return legend

    return render(plot, image_format)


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

    with _lock, matplotlib.style.context(["default", "petroff10", _STYLE]):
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
