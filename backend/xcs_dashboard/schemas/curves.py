"""Mean curves, and a chart of them. The browser, the client and Matplotlib only draw it."""

from typing import Literal

from pydantic import Field

from xcs_dashboard.schemas.experiments import Missing
from xcs_dashboard.schemas.runs import Model
from xcs_engine.display.pens import OPTIMUM, Pen, Pens
from xcs_engine.metrics import PROBLEMS, Measure, Metric

Combine = Literal["tasks", "metrics"]


class SeedCurve(Model):
    seed: int
    problems: list[int]
    values: list[float]


class Curve(Model):
    name: str
    label: str = Field(description="For a legend: its method, unless tasks share a panel.")
    task: str
    index: int = Field(description="The variant's place among all.")
    pens: Pens
    problems: list[int]
    mean: list[float]
    low: list[float] = Field(description="The 95% band. With one seed, it is the mean.")
    high: list[float]
    seeds: list[int] = Field(description="How many seeds each point averages.")
    singles: list[SeedCurve]


class Curves(Model):
    metric: str
    label: str
    metrics: dict[str, Metric] = Field(description="All that can be asked for, this one included.")
    measure: Measure | None = Field(description="The kind of performance, if all share it.")
    active: bool = Field(description="Whether any run is still queued or running.")
    optimum: float | None = Field(description="The best performance, if all variants share it.")
    curves: list[Curve]
    missing: Missing


class Panel(Model):
    title: str = Field(description="Its task, where there are several.")
    axis: Metric
    optimum: float | None = Field(description="The best performance, if its curves share it.")
    curves: list[Curve]


class LegendEntry(Model):
    label: str
    pen: Pen
    variants: list[str] = Field(description="Those that it stands for. A metric's entry has none.")
    drawn: bool


class Chart(Model):
    name: str
    panels: list[Panel] = Field(description="Row by row.")
    columns: int
    legend: list[LegendEntry]
    problems_label: str = PROBLEMS.label
    optimum_pen: Pen = OPTIMUM
    drawn: list[str] = Field(description="The variants in it.")
    variants: int = Field(description="How many there are in all.")
    tasks: int
    metrics: dict[str, Metric] = Field(description="All that can be asked for.")
    main_metrics: list[str] = Field(description="Those of them to offer first.")
    active: bool = Field(description="Whether any run is still queued or running.")
