"""Mean curves laid out in panels: one for each task and metric, unless some are combined."""

import math
from collections import defaultdict
from collections.abc import Iterable

from pydantic import Field

from xcs_dashboard.errors import InvalidError
from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.curves.means import (
    Drawer,
    DrawingQuery,
    MetricName,
    check_metric,
    choose_variants,
    shared_optimum,
)
from xcs_dashboard.experiments.design import design_of
from xcs_dashboard.schemas.curves import Chart, Combine, Curve, LegendEntry, Panel
from xcs_engine.display.pens import MOST_METRICS, OPTIMUM, Pens, for_metric, pens_of
from xcs_engine.metrics import MAIN_METRICS, METRICS, Metric

MOST_COLUMNS = 3
MOST_PANELS = 120

_SHARED_AXIS = Metric(title="Several metrics", label="")


class ChartQuery(DrawingQuery):
    metric: list[MetricName] = Field(
        default=["performance"],
        min_length=1,
        max_length=MOST_METRICS,
        description="Any of the runs' columns. Repeat it for several.",
    )
    combine: Combine | None = Field(
        default=None, description="Draw these on the same axes, and not in a panel each."
    )


def main_metrics(names: Iterable[str]) -> list[str]:
    """Those to show unasked, which include users' own."""
    return [name for name in names if name in MAIN_METRICS or name not in METRICS]


def chart_of(comparison: Comparison, query: ChartQuery) -> Chart:
    design = design_of(comparison.variants)
    chosen = choose_variants(comparison, design, query.variant)
    offered, metrics = comparison.metrics(chosen), list(dict.fromkeys(query.metric))
    for metric in metrics:
        check_metric(metric, offered)

    by_task = len(design.tasks) > 1 and query.combine != "tasks"
    groups: dict[str, list[Variant]] = defaultdict(list)
    for variant in chosen:
        groups[design.task_of[variant.name] if by_task else ""].append(variant)
    if (count := len(groups) * len(metrics)) > MOST_PANELS:
        message = f"This makes {count} panels, and the limit is {MOST_PANELS}. Choose fewer"
        raise InvalidError("metric", message)
    labels = design.method_of if by_task else {name: name for name in design.method_of}
    drawer = Drawer(comparison, design, labels, query, len(chosen) * len(metrics))
    table = [
        [
            Panel(
                title=title,
                axis=comparison.metrics(variants)[metric],
                optimum=shared_optimum(variants, metric),
                curves=[drawer.curve(variant, metric) for variant in variants],
            )
            for metric in metrics
        ]
        for title, variants in (groups or {"": []}).items()
    ]
    drawn = [variant.name for variant in chosen]
    legend = _legend(labels, drawer, set(drawn))
    if query.combine == "metrics" and len(metrics) > 1:
        alone = all(len(task) == 1 for task in design.tasks.values())
        table, entries = _on_shared_axes(table, color_by_metric=alone)
        # Dashes now tell the metrics apart, and only colours the variants.
        solid = [each.model_copy(update={"pen": for_metric(each.pen, 0)}) for each in legend]
        legend = entries if alone else solid + entries
    panels, columns = _arrange(table)
    return Chart(
        name=comparison.name,
        panels=panels,
        columns=columns,
        legend=legend,
        drawn=drawn,
        variants=len(comparison.variants),
        tasks=len(design.tasks),
        metrics=offered,
        main_metrics=main_metrics(offered),
        active=comparison.active,
    )


def _legend(labels: dict[str, str], drawer: Drawer, drawn: set[str]) -> list[LegendEntry]:
    variants = defaultdict(list)
    for name, label in labels.items():
        variants[label].append(name)
    return [
        LegendEntry(
            label=label,
            pen=drawer.pens(label).mean,
            variants=names,
            drawn=not drawn.isdisjoint(names),
        )
        for label, names in variants.items()
    ]


def _arrange(table: list[list[Panel]]) -> tuple[list[Panel], int]:
    """`table` has a row for each task. A few tasks go side by side, each with its metrics below."""
    tasks, metrics = len(table), len(table[0])
    if tasks <= MOST_COLUMNS:
        return [panel for row in zip(*table, strict=True) for panel in row], tasks
    panels = [panel for row in table for panel in row]
    across = tasks if metrics == 1 else metrics
    return panels, 2 if across == 4 else min(across, MOST_COLUMNS)


def _on_shared_axes(
    table: list[list[Panel]], color_by_metric: bool
) -> tuple[list[list[Panel]], list[LegendEntry]]:
    """One panel for each task, as Wilson draws them: each metric is scaled to end below 1."""
    highest: dict[str, float] = defaultdict(float)
    for panel in (panel for row in table for panel in row if panel.axis.format != "share"):
        values = (abs(value) for curve in panel.curves for value in curve.mean)
        highest[panel.axis.label] = max(highest[panel.axis.label], max(values, default=0))

    merged, legend = [], {}
    for row in table:
        curves = []
        for index, panel in enumerate(row):
            divisor = 10 ** math.ceil(math.log10(max(highest[panel.axis.label], 1)))
            label = panel.axis.label + f" / {divisor:,}" * (divisor > 1)
            own = pens_of(index) if color_by_metric else None
            curves += [_scaled(curve, divisor, label, index, own) for curve in panel.curves]
            pen = for_metric(own.mean if own else OPTIMUM, index)
            legend[label] = LegendEntry(label=label, pen=pen, variants=[], drawn=True)
        merged.append([Panel(title=row[0].title, axis=_SHARED_AXIS, optimum=None, curves=curves)])
    return merged, list(legend.values())


def _scaled(curve: Curve, divisor: int, metric: str, index: int, own: Pens | None) -> Curve:
    """The curve of the nth metric, in that metric's `own` pens or else in its variant's."""

    def divided(values: list[float]) -> list[float]:
        return [value / divisor for value in values]

    pens = own or curve.pens
    return curve.model_copy(
        update={
            "label": metric if own else f"{curve.label}: {metric}",
            "pens": pens.model_copy(update={"mean": for_metric(pens.mean, index)}),
            "mean": divided(curve.mean),
            "low": divided(curve.low),
            "high": divided(curve.high),
            "singles": [
                single.model_copy(update={"values": divided(single.values)})
                for single in curve.singles
            ],
        }
    )
