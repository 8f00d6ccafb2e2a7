"""One variant's numbers over its seeds."""

from typing import NamedTuple

from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.design import Design
from xcs_dashboard.experiments.results import statistics
from xcs_dashboard.experiments.results.seeds import SeedResult, seed_results
from xcs_dashboard.experiments.results.significance import Arrivals, Values
from xcs_dashboard.experiments.results.statistics import Estimate
from xcs_dashboard.schemas.runs import Model
from xcs_engine.metrics import BALANCED_ACCURACY, METRICS, PROBLEMS, Metric
from xcs_engine.spec.plugins.operators import own_metric

_FINALS = ("performance", "balanced_accuracy", "macroclassifiers")
MAIN_COLUMNS = ("problems", *_FINALS)


def own_column(metric: str) -> str:
    """A plugin's metric may have the name of any other column."""
    return f"final_{metric}"


class Cell(Estimate, Model):
    text: str
    interval_text: str
    p: float | None = Field(
        default=None, description="With Holm's correction. Given once the task's runs have ended."
    )
    uncorrected_p: float | None = None
    p_text: str = ""
    significant: bool = False
    effect: float | None = Field(
        default=None,
        description="Vargha and Delaney's A: the chance that a seed of this variant has a higher "
        "value than one of the reference, with a tie as half.",
    )


class ResultRow(Model):
    name: str
    task: str
    method: str = Field(description="What it is called on every task.")
    against: str | None = Field(default=None, description="The variant that it is tested against.")
    repeats: str | None = Field(default=None, description="An earlier one with the same runs.")
    settings: dict[str, str] = Field(description="Those that differ between the variants.")
    threshold: float | None
    seeds: int
    n: int = Field(description="The seeds in its averages: those that have begun and not failed.")
    reached: int
    not_reached: int = Field(description="Seeds that finished without reaching the threshold.")
    unfinished: int = Field(description="Seeds still to finish, or stopped.")
    failures: list[SeedResult]
    problems: Cell | None
    performance: Cell | None
    balanced_accuracy: Cell | None = Field(description="Only on a table of classes.")
    macroclassifiers: Cell | None
    own: dict[str, Cell | None] = Field(description="The last point of each of a plugin's metrics.")

    @property
    def cells(self) -> dict[str, Cell | None]:
        main = {name: getattr(self, name) for name in MAIN_COLUMNS}
        if self.balanced_accuracy is None:  # Other tasks get no empty column.
            del main["balanced_accuracy"]
        return main | {own_column(name): cell for name, cell in self.own.items()}


class Summary(NamedTuple):
    """A row, and the seeds' values behind its cells."""

    variant: Variant
    row: ResultRow
    arrivals: Arrivals
    finals: dict[str, Values]


def summarise(
    comparison: Comparison,
    design: Design,
    variant: Variant,
    threshold: float | None,
    settings: dict[str, str],
) -> Summary:
    seeds = seed_results(comparison, variant, variant.counted, threshold)
    arrivals = tuple(each.arrival for each in seeds if threshold is not None)
    own = variant.spec.params.metrics
    finals = {
        name: tuple(value for each in seeds if (value := getattr(each, name)) is not None)
        for name in _FINALS
    } | {
        own_column(name): tuple(each.own[name] for each in seeds if name in each.own)
        for name in own
    }

    def mean(column: str, metric: Metric) -> Cell | None:
        return _cell(statistics.mean_estimate(finals[column]), metric)

    missed = [each for each in seeds if each.status == "finished" and not each.reached_at]
    failed = [run for run in variant.runs if run.status == "failed"]
    row = ResultRow(
        name=variant.name,
        task=design.task_of[variant.name],
        method=design.method_of[variant.name],
        settings=settings,
        threshold=threshold,
        seeds=len(variant.runs),
        n=len(seeds),
        reached=sum(arrival.reached for arrival in arrivals),
        not_reached=0 if threshold is None else len(missed),
        unfinished=variant.unfinished,
        failures=seed_results(comparison, variant, failed, threshold),
        problems=_cell(statistics.median_arrival(arrivals), PROBLEMS),
        performance=mean("performance", variant.environment.performance),
        balanced_accuracy=mean("balanced_accuracy", BALANCED_ACCURACY),
        macroclassifiers=mean("macroclassifiers", METRICS["macroclassifiers"]),
        own={name: mean(own_column(name), own_metric(name)) for name in own},
    )
    return Summary(variant, row, arrivals, finals)


def _cell(estimate: Estimate | None, metric: Metric) -> Cell | None:
    if estimate is None:
        return None
    low, high = metric.clip(estimate.low), metric.clip(estimate.high)
    interval = ""
    if low is not None:
        interval = f"[{metric.write(low)}, {'∞' if high is None else metric.write(high)}]"
    return Cell(
        value=estimate.value,
        low=low,
        high=high,
        lower_bound=estimate.lower_bound,
        text="> " * estimate.lower_bound + metric.write(estimate.value),
        interval_text=interval,
    )
