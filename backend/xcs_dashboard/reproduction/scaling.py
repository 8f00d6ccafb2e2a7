"""Wilson's scaling law: the problems needed as a power of g, the size of [O]."""

from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison
from xcs_dashboard.experiments.exports.drawing import ImageFormat, make_y_logarithmic, render
from xcs_dashboard.experiments.results.rows import Cell
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.reproduction.catalog import PowerLaw
from xcs_dashboard.schemas.runs import Model
from xcs_engine.display.pens import OPTIMUM, pens_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class FittedSize(Model):
    name: str
    rules: int = Field(description="g, the size of [O].")
    problems: Cell


class LawLine(Model):
    name: str
    problems: list[float] = Field(description="The law's value at each size.")


class Fit(PowerLaw):
    r_squared: float
    sizes: list[FittedSize]
    lines: list[LawLine] = Field(description="The fitted law, then the paper's.")


def fit_law(comparison: Comparison, results: Results, published: PowerLaw) -> Fit | None:
    """Fit a line to the logarithms. None until every size has a median, so that none is dropped."""
    sizes = []
    for variant, row in zip(comparison.variants, results.rows, strict=True):
        conditions = variant.spec.environment.optimal_conditions()
        if row.problems is None or row.problems.lower_bound or not conditions:
            return None
        rules = len(conditions) * variant.environment.actions
        sizes.append(FittedSize(name=variant.name, rules=rules, problems=row.problems))
    x = np.log([size.rules for size in sizes])
    y = np.log([size.problems.value for size in sizes])
    if len(set(x)) < 2 or len(set(y)) < 2:
        return None
    exponent, intercept = np.polyfit(x, y, 1)
    fitted = PowerLaw(constant=np.exp(intercept), exponent=exponent)
    lines = [
        LawLine(
            name=f"{source}: {law.constant:.3g} × g^{law.exponent:.2f}",
            problems=[law.constant * size.rules**law.exponent for size in sizes],
        )
        for source, law in [("Fit", fitted), ("Wilson", published)]
    ]
    return Fit(**dict(fitted), r_squared=np.corrcoef(x, y)[0, 1] ** 2, sizes=sizes, lines=lines)


def draw_fit(fit: Fit, image_format: ImageFormat = "svg") -> bytes:
    def plot(axes: "Axes") -> list[tuple[Any, str]]:
        rules = [size.rules for size in fit.sizes]
        medians, ours = [size.problems.value for size in fit.sizes], pens_of(0).mean.color
        (points,) = axes.semilogx(rules, medians, "o", color=ours, zorder=3)
        legend = [(points, "Median over seeds")]
        for line, color, dashes in zip(fit.lines, (ours, OPTIMUM.color), ("-", "--"), strict=True):
            (drawn,) = axes.plot(rules, line.problems, dashes, color=color)
            legend.append((drawn, line.name))
        axes.set_xticks(rules, [f"{size.rules}\n{size.name}" for size in fit.sizes])
        make_y_logarithmic(axes)
        axes.minorticks_off()
        axes.set(xlabel="g, the size of [O]", ylabel="Explore problems to solve")
        return legend

    return render(plot, image_format)
