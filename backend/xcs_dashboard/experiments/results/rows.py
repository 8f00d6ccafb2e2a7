"""One variant's numbers over its seeds."""

from typing import NamedTuple

from pydantic import Field

from xcs_dashboard.experiments.comparison import Comparison, Variant
from xcs_dashboard.experiments.results import statistics
from xcs_dashboard.experiments.results.seeds import SeedResult, seed_results
from xcs_dashboard.experiments.results.statistics import Arrival, Estimate
from xcs_dashboard.schemas.runs import Model
from xcs_engine.metrics import METRICS, PROBLEMS, Metric


class Cell(Estimate, Model):
    text: str
    interval_text: str
    p: float | None = Field(default=None, description="Given once both variants have ended.")
    p_text: str = ""
    significant: bool = False


class ResultRow(Model):
    name: str
    settings: dict[str, str] = Field(description="Those that differ between the variants.")
    threshold: float | None
    seeds: int
    reached: int
    not_reached: int = Field(description="Seeds that finished without reaching the threshold.")
    unfinished: int = Field(description="Seeds still to finish, or stopped.")
    failures: list[SeedResult]
    problems: Cell | None
    performance: Cell | None
    macroclassifiers: Cell | None

    @property
    def cells(self) -> dict[str, Cell | None]:
        return {name: getattr(self, name) for name in Samples._fields}


class Samples(NamedTuple):
    problems: tuple[Arrival, ...]
    performance: tuple[float, ...]
    macroclassifiers: tuple[float, ...]


def summarise(
    comparison: Comparison, variant: Variant, threshold: float | None, settings: dict[str, str]
) -> tuple[ResultRow, Samples]:
    seeds = seed_results(comparison, variant, variant.counted, threshold)
    samples = Samples(
        tuple(each.arrival for each in seeds if threshold is not None),
        tuple(each.performance for each in seeds if each.performance is not None),
        tuple(each.macroclassifiers for each in seeds if each.macroclassifiers is not None),
    )
    failed = [run for run in variant.runs if run.status == "failed"]
    row = ResultRow(
        name=variant.name,
        settings=settings,
        threshold=threshold,
        seeds=len(variant.runs),
        reached=sum(arrival.reached for arrival in samples.problems),
        not_reached=sum(each.status == "finished" and not each.reached_at for each in seeds),
        unfinished=sum(run.status not in ("finished", "failed") for run in variant.runs),
        failures=seed_results(comparison, variant, failed, threshold),
        problems=_cell(statistics.median_arrival(samples.problems), PROBLEMS),
        performance=_cell(
            statistics.mean_estimate(samples.performance), variant.environment.performance
        ),
        macroclassifiers=_cell(
            statistics.mean_estimate(samples.macroclassifiers), METRICS["macroclassifiers"]
        ),
    )
    return row, samples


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
