"""Run a spec file to its end in a lab of its own, and leave the results as files."""

import asyncio
from pathlib import Path

from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from xcs_dashboard import archive
from xcs_dashboard.batch.folders import EXPERIMENT_EXPORT, RUN_EXPORT, Work, working_in
from xcs_dashboard.batch.labs import workers_for
from xcs_dashboard.experiments import running
from xcs_dashboard.experiments.exports.spreadsheets import points_csv, to_csv
from xcs_dashboard.experiments.exports.terminal import results_table
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.experiments.spec_files import SpecFile
from xcs_dashboard.schemas.runs import Model, RunView
from xcs_dashboard.service.intake import describe_spec
from xcs_dashboard.service.turns import LARGE_BYTES
from xcs_dashboard.workers.parcels import needs_parcel
from xcs_dashboard.workers.thread import ThreadWorker
from xcs_engine import RunSpec, analysis
from xcs_engine.metrics import MAIN_METRICS

PROGRESS_SECONDS = 0.2


class _Receipt(Model):
    archive: Path
    """The file that the dashboard imports."""
    failure: str | None


class RunReceipt(_Receipt):
    run: RunView

    def summary(self) -> RenderableType:
        run = self.run
        table = Table(box=None, show_header=False, title=Text(run.name), title_justify="left")
        table.add_row("Seed", str(run.seed))
        table.add_row("Problems", f"{run.problems_done:,}")
        if run.solved_at:
            table.add_row("Solved at", f"{run.solved_at:,}")
        for metric in (*MAIN_METRICS, *run.spec.params.metrics):
            if metric in run.latest:
                scale = run.spec.metrics()[metric]
                table.add_row(scale.label, scale.write(run.latest[metric]))
        return table


class ExperimentReceipt(_Receipt):
    results: Results

    def summary(self) -> RenderableType:
        return results_table(self.results)


async def run_batch(
    batch: SpecFile, folder: Path, workers: int | None, console: Console
) -> RunReceipt | ExperimentReceipt:
    spec = batch.spec
    if isinstance(spec, RunSpec):
        async with working_in(folder, batch, _worker_for(spec)) as work:
            return await _run(work, folder, console)
    async with working_in(folder, batch, workers_for(spec, workers)) as work:
        return await _experiment(work, folder, console)


def _worker_for(spec: RunSpec) -> ThreadWorker | int:
    is_large = describe_spec(spec).full_state_bytes > LARGE_BYTES
    return 1 if is_large or needs_parcel(spec) else ThreadWorker()


async def _run(work: Work, folder: Path, console: Console) -> RunReceipt:
    lab = work.lab
    with console.status("Preparing the engine"):
        await lab.states.load_engine()
    run = await lab.get(work.id)
    ending = asyncio.create_task(lab.wait(run.id))
    with Progress(console=console, transient=True) as bar:
        task = bar.add_task("Starting", total=run.problems)
        while not (await asyncio.wait([ending], timeout=PROGRESS_SECONDS))[0]:
            if done := (await lab.get(run.id)).problems_done:
                bar.update(task, completed=done, description=f"{done:,} problems")
    run = ending.result()

    metrics = await lab.metrics(run.id)
    with (work.drafts / "metrics.csv").open("wb") as curves:
        curves.write(to_csv([metrics]).encode())
        curves.writelines(points_csv(metrics, list(metrics)))
    failure = None if run.status == "finished" else f"The run is {run.status}: {run.message}"
    if not failure:
        rules = analysis.export_population(await lab.state(run.id), "csv")
        (work.drafts / "rules.csv").write_bytes(rules)
    with (work.drafts / RUN_EXPORT).open("wb") as file:
        await archive.export_run(lab, run.id, file)
    return RunReceipt(archive=folder / RUN_EXPORT, failure=failure, run=run)


async def _experiment(work: Work, folder: Path, console: Console) -> ExperimentReceipt:
    await running.wait_with_progress(work.lab, work.id, console)
    runs = await work.lab.groups.runs(work.id)
    unfinished = [run for run in runs if run.status != "finished"]
    return ExperimentReceipt(
        archive=folder / EXPERIMENT_EXPORT,
        failure=f"{len(unfinished):,} of {len(runs):,} runs did not finish: {unfinished[0].message}"
        if unfinished
        else None,
        results=await work.write_experiment(),
    )
