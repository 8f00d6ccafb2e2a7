"""An experiment as a group of runs in a lab, with or without a server."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from xcs_dashboard.experiments.comparison import Comparison, group_variants
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.experiments import Experiment, ExperimentSummary
from xcs_dashboard.schemas.runs import ACTIVE, Group, Model, Name, RunSummary, Status
from xcs_dashboard.schemas.settings import NOT_SETTINGS, flatten
from xcs_dashboard.service.lab import Lab
from xcs_engine import RunSpec
from xcs_engine.limits import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from rich.console import Console

    from xcs_engine.display.progress import Show

PROGRESS_SECONDS = 0.5
# An experiment has the first of these statuses that any of its runs has.
_PRECEDENCE: tuple[Status, ...] = ("running", "queued", "paused", "stopped", "finished", "failed")


class Definition(Model):
    """What is stored with an experiment's group of runs."""

    spec: ExperimentSpec
    figure: Name | None = None


async def start(lab: Lab, spec: ExperimentSpec, figure: str | None = None) -> Group:
    """Queue every run of the experiment, or none."""
    runs = await asyncio.to_thread(spec.runs)
    name = spec.name.strip() or _default_name(spec, runs[0][1])[:MAX_NAME_LENGTH]
    definition = Definition(spec=spec, figure=figure).model_dump(mode="json")
    return await lab.groups.create(name, definition, runs)


def _default_name(spec: ExperimentSpec, first: RunSpec) -> str:
    """Such as "11-multiplexer by selection and beta"."""
    changed = [
        path
        for variant in spec.variants
        for path in flatten(variant)
        if path.partition(".")[0] not in NOT_SETTINGS
    ]
    paths = dict.fromkeys([*changed, *spec.grid])
    varied = " and ".join(path.rpartition(".")[2].replace("_", " ") for path in paths)
    if any(path.startswith("environment") for path in paths):
        return f"Tasks by {varied}"
    title = first.environment.info().title
    return f"{title} by {varied}" if varied else title


def summarise(group: Group, counts: Mapping[Status, int]) -> ExperimentSummary:
    figure = group.definition.get("figure")
    return ExperimentSummary(
        **group.model_dump(exclude={"definition"}),
        figure=figure if isinstance(figure, str) else None,
        status=next((status for status in _PRECEDENCE if counts.get(status)), "finished"),
        counts={status: counts.get(status, 0) for status in _PRECEDENCE},
        runs=sum(counts.values()),
    )


async def describe(lab: Lab, group_id: str) -> Experiment:
    group, runs = await lab.groups.get(group_id), await lab.groups.runs(group_id)
    problems_done, problems = _progress(runs)
    return Experiment(
        **dict(summarise(group, Counter(run.status for run in runs))),
        spec=Definition.model_validate(group.definition).spec,
        variants=list(dict.fromkeys(run.variant or run.name for run in runs)),
        problems=problems,
        problems_done=problems_done,
    )


async def comparison_of(lab: Lab, group: Group) -> Comparison:
    return Comparison(lab, group.name, await group_variants(lab, group.id))


async def follow(lab: Lab, group_id: str, show: "Show") -> None:
    """Return once no run is queued or running, and show how far they are until then."""
    while True:
        runs = await lab.groups.runs(group_id)
        done, total = _progress(runs)
        ended = sum(run.status not in ACTIVE for run in runs)
        words = f"{ended:,} of {len(runs):,} runs" if done or ended else "Preparing the engine"
        show(done, total, words)
        if ended == len(runs):
            return
        await asyncio.sleep(PROGRESS_SECONDS * (1 + len(runs) / 300))


async def wait_with_progress(lab: Lab, group_id: str, console: "Console") -> None:
    """Follow the runs with a bar on a command's console."""
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("Starting")

        def show(done: int, total: int, words: str) -> None:
            bar.update(task, completed=done, total=total, description=words)

        await follow(lab, group_id, show)


def _progress(runs: list[RunSummary]) -> tuple[int, int]:
    done = (run.problems if run.status == "finished" else run.problems_done for run in runs)
    return sum(done), sum(run.problems for run in runs)
