"""A figure of mean curves. The browser, the client and Matplotlib only draw it."""

from pydantic import Field

from xcs_dashboard.schemas.experiments import Missing
from xcs_dashboard.schemas.runs import Model
from xcs_engine.display.pens import OPTIMUM, Pen, Pens
from xcs_engine.metrics import PROBLEMS, Measure, Metric


class SeedCurve(Model):
    seed: int
    problems: list[int]
    values: list[float]


class Curve(Model):
    name: str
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
    problems_label: str = PROBLEMS.label
    metrics: dict[str, Metric] = Field(description="All that can be asked for, this one included.")
    main_metrics: list[str] = Field(description="Those of them to offer first.")
    measure: Measure | None = Field(description="The kind of performance, if all share it.")
    active: bool = Field(description="Whether any run is still queued or running.")
    optimum: float | None = Field(description="The best performance, if all variants share it.")
    optimum_pen: Pen = OPTIMUM
    curves: list[Curve]
    missing: Missing

    @property
    def axis(self) -> Metric:
        return self.metrics[self.metric]
