"""An experiment as a group of runs in a lab, with or without a server."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

from xcs_dashboard.experiments.comparison import Comparison, group_variants
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.experiments import Experiment, ExperimentSummary
from xcs_dashboard.schemas.runs import ACTIVE, Group, Model, Name, RunSummary, Status
from xcs_dashboard.service.groups import Member
from xcs_dashboard.service.lab import Lab
from xcs_engine import RunSpec
from xcs_engine.spec.run_spec import overlay

if TYPE_CHECKING:
    from rich.console import Console

    from xcs_engine.display.progress import Show

PROGRESS_SECONDS = 0.1
# An experiment has the first of these statuses that any of its runs has.
_PRECEDENCE: tuple[Status, ...] = ("running", "queued", "paused", "stopped", "finished", "failed")


class Definition(Model):
    """What is stored with an experiment's group of runs."""

    spec: ExperimentSpec
    figure: Name | None = None
    tasks: tuple[str, ...] = ()

    @classmethod
    def of(cls, spec: ExperimentSpec, variants: Sequence[RunSpec], figure: str | None) -> Self:
        tasks = dict.fromkeys(map(spec.task_title, variants))
        return cls(spec=spec, figure=figure, tasks=tuple(tasks))


async def start(lab: Lab, spec: ExperimentSpec, figure: str | None = None) -> Group:
    """Queue every run of the experiment, or none."""
    runs = await asyncio.to_thread(spec.runs)
    variants = first_runs(runs)
    definition = Definition.of(spec, variants, figure).model_dump(mode="json")
    return await lab.groups.create(spec.title(variants), definition, runs)


def first_runs(runs: Sequence[Member]) -> list[RunSpec]:
    """Each variant's run at the first seed."""
    return [run for _, run in runs if run.seed == runs[0][1].seed]


async def relabel(lab: Lab, group_id: str, name: str | None, notes: str | None) -> None:
    """A new name goes into the spec too, so that copies have it."""
    async with lab.groups.changing:
        group = await lab.groups.get(group_id)
        changes: dict[str, Any] = {} if notes is None else {"notes": notes}
        if name is not None and name != group.name:
            named = overlay(group.definition, {"spec": {"name": name}})
            changes |= {"name": name, "definition": named}
        await lab.groups.edit(group_id, **changes)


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
    definition = Definition.model_validate(group.definition)
    return Experiment(
        **dict(summarise(group, Counter(run.status for run in runs))),
        spec=definition.spec,
        tasks=list(definition.tasks),
        variants=list(dict.fromkeys(run.variant or run.name for run in runs)),
        problems=problems,
        problems_done=problems_done,
    )


async def comparison_of(lab: Lab, group: Group) -> Comparison:
    return Comparison(lab, group.name, await group_variants(lab, group.id))


async def follow(lab: Lab, group_id: str, show: "Show", *, draws: bool) -> None:
    """Return once no run is queued or running, and show how far they are until then.

    This process has little to do meanwhile, so it loads what the results and figures will need.
    """
    modules = ["scipy.stats", *["matplotlib.figure"] * draws]
    loading = asyncio.get_running_loop().run_in_executor(None, list, map(import_module, modules))
    while True:
        runs = await lab.groups.runs(group_id)
        done, total = _progress(runs)
        ended = sum(run.status not in ACTIVE for run in runs)
        words = f"{ended:,} of {len(runs):,} runs" if done or ended else "Preparing the engine"
        show(done, total, words)
        if ended == len(runs):
            await loading
            return
        await asyncio.sleep(PROGRESS_SECONDS * (1 + len(runs) / 60))


async def wait_with_progress(lab: Lab, group_id: str, console: "Console") -> None:
    """Follow the runs with a bar on a command's console."""
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("Starting")

        def show(done: int, total: int, words: str) -> None:
            bar.update(task, completed=done, total=total, description=words)

        await follow(lab, group_id, show, draws=True)


def _progress(runs: list[RunSummary]) -> tuple[int, int]:
    done = (run.problems if run.status == "finished" else run.problems_done for run in runs)
    return sum(done), sum(run.problems for run in runs)
