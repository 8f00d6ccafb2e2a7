"""What is being compared: variants with their runs, and the means to read those runs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import anyio
import numpy as np

from xcs_dashboard.columns import Columns, between, only
from xcs_dashboard.errors import InvalidError, NotFoundError
from xcs_dashboard.experiments.curves.averaging import Series
from xcs_dashboard.schemas.runs import ACTIVE, RunSummary, RunView
from xcs_dashboard.schemas.settings import settings_of
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.turns import reserve
from xcs_engine import RunSpec
from xcs_engine.analysis.rules import Rules, rules_of
from xcs_engine.environments.info import TaskDescription
from xcs_engine.errors import suggest
from xcs_engine.metrics import METRICS, Metric, common_ground
from xcs_engine.spec.plugins.operators import own_metric

POINTS_READ_TOGETHER = 200_000
# A point of every metric, or one with its running sums and its band.
BYTES_A_POINT = 160

Result = TypeVar("Result")


@dataclass(frozen=True)
class Variant:
    """Runs that differ only in their seeds."""

    name: str
    spec: RunSpec
    environment: TaskDescription
    runs: list[RunSummary]
    overlaid: bool = False
    """A single run from elsewhere, which is shown but is in no test."""

    @cached_property
    def settings(self) -> dict[str, Any]:
        return settings_of(self.spec)

    @property
    def counted(self) -> list[RunSummary]:
        """The runs that averages take in. A failed run is reported apart."""
        return [run for run in self.runs if run.problems_done and run.status != "failed"]

    @property
    def active(self) -> bool:
        return any(run.status in ACTIVE for run in self.runs)

    @property
    def unfinished(self) -> int:
        """How many of its runs could still go on."""
        return sum(run.status not in ("finished", "failed") for run in self.runs)


def differences(variants: Sequence[Variant]) -> dict[str, list[Any]]:
    """Each setting that is not the same in all of these, with its value in each."""
    if len(variants) < 2:
        return {}
    settings = [variant.settings for variant in variants]
    paths = dict.fromkeys(path for each in settings for path in each)
    values = {path: [each.get(path) for each in settings] for path in paths}
    return {path: found for path, found in values.items() if found.count(found[0]) < len(found)}


def stopped_at_target(run: RunSummary) -> bool:
    return run.status == "finished" and run.problems_done < run.problems


@dataclass(frozen=True)
class Comparison:
    """Its reading methods block: use them in a plain handler or through `off_loop`."""

    source: Lab | Mapping[str, Columns]
    """Where the runs are or, once that has closed, each run's points by its id."""
    name: str
    variants: list[Variant]
    missing: tuple[str, ...] = ()
    """The ids of runs that were to be overlaid, but are gone."""

    @property
    def active(self) -> bool:
        return any(variant.active for variant in self.variants)

    def find(self, name: str, field: str = "variant") -> Variant:
        for variant in self.variants:
            if variant.name == name:
                return variant
        names = [variant.name for variant in self.variants[:20]]
        raise InvalidError(field, f"There is no such variant. {suggest(name, names)}")

    def metrics(self, variants: Sequence[Variant] = ()) -> dict[str, Metric]:
        """Each metric that any variant may have, with performance as in `variants`, or in all."""
        own = dict.fromkeys(name for each in self.variants for name in each.spec.params.metrics)
        metrics = METRICS | {name: own_metric(name) for name in own}
        if performances := [each.environment.performance for each in variants or self.variants]:
            metrics["performance"] = common_ground(performances)
        return metrics

    def read(
        self, variant: Variant, runs: Sequence[RunSummary], names: Sequence[str] | None = None
    ) -> Iterator[tuple[RunSummary, Columns]]:
        """Each run's points up to where its summary stands, with few in memory at a time."""
        longest = max((run.problems_done for run in runs), default=0) // variant.spec.record_every
        size = max(1, POINTS_READ_TOGETHER // max(longest, 1000))
        for start in range(0, len(runs), size):
            batch = runs[start : start + size]
            found = self._points([run.id for run in batch], names)
            for run, points in zip(batch, found, strict=True):
                yield run, between(points, None, run.problems_done)

    def _points(self, ids: list[str], names: Sequence[str] | None) -> list[Columns]:
        if not isinstance(self.source, Lab):
            return [only(self.source[run_id], names) for run_id in ids]

        async def fetch(lab: Lab) -> list[Columns]:
            return [points async for _, points in lab.metrics_of(ids, names)]

        return anyio.from_thread.run(fetch, self.source)

    def series(
        self, variant: Variant, runs: Sequence[RunSummary], metric: str
    ) -> Iterator[tuple[RunSummary, Series]]:
        """One metric of each run. It is empty where a run does not record that metric."""
        for run, points in self.read(variant, runs, [metric]):
            values = points.get(metric, np.empty(0)).astype(np.float64)
            yield run, Series(points["problems"][: len(values)], values)

    def rules(self, run: RunSummary) -> Rules:
        assert isinstance(self.source, Lab)
        return rules_of(anyio.from_thread.run(self.source.state, run.id))


async def off_loop(work: Callable[[], Result]) -> Result:
    """Do `work` in a thread, where a `Comparison` may read its runs."""
    return await anyio.to_thread.run_sync(work)


async def reserve_for(variants: list[Variant]) -> None:
    """Wait for the memory that reading these takes."""
    points = (
        max(run.problems_done for run in each.runs) // each.spec.record_every for each in variants
    )
    await reserve(BYTES_A_POINT * sum(points))


async def variant_of(lab: Lab, name: str, runs: list[RunSummary]) -> Variant:
    first = await lab.get(runs[0].id)
    await anyio.lowlevel.checkpoint()  # A thousand variants must not hold up other requests.
    return Variant(name, first.spec, first.environment, runs)


async def group_variants(lab: Lab, group_id: str) -> list[Variant]:
    by_name = defaultdict(list)
    for run in await lab.groups.runs(group_id):
        by_name[run.variant or run.name].append(run)
    return [await variant_of(lab, name, runs) for name, runs in by_name.items()]


async def find_runs(lab: Lab, run_ids: Iterable[str]) -> tuple[list[RunView], tuple[str, ...]]:
    """The runs that exist, and the ids of those that do not."""
    runs, missing = [], []
    for run_id in dict.fromkeys(run_ids):
        try:
            runs.append(await lab.get(run_id))
        except NotFoundError:
            missing.append(run_id)
    return runs, tuple(missing)


def single_variants(runs: list[RunView], beside: list[Variant]) -> list[Variant]:
    """A variant for each of these runs, numbered wherever its name is not enough."""
    uses = Counter([*(run.name for run in runs), *(variant.name for variant in beside)])
    return [
        Variant(
            run.name if uses[run.name] == 1 else f"{run.name} #{run.number}",
            run.spec,
            run.environment,
            [run],
            overlaid=True,
        )
        for run in runs
    ]
