"""Run a spec file to its end in a lab of its own, and leave the results as files."""

import asyncio
from pathlib import Path

from rich.console import Console, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

import xcs_engine
from xcs_dashboard import archive
from xcs_dashboard.experiments import running
from xcs_dashboard.experiments.exports import files
from xcs_dashboard.experiments.exports.spreadsheets import to_csv
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.experiments.spec_files import SpecFile
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Model, RunView
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.temporary import temporary_lab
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
        return files.results_table(self.results)


async def run_batch(
    batch: SpecFile, folder: Path, workers: int, console: Console
) -> RunReceipt | ExperimentReceipt:
    spec = batch.spec
    async with temporary_lab(1 if isinstance(spec, RunSpec) else workers) as lab:
        await _wait_for_engine(lab, console)
        for table in batch.tables:
            await lab.put_table(table.data)
        if isinstance(spec, RunSpec):
            return await _run(lab, spec, folder, console)
        return await _experiment(lab, spec, folder, console)


async def _wait_for_engine(lab: Lab, console: Console) -> None:
    with console.status("Preparing the engine"):
        # This process needs the engine to write the rules, and loads it while the worker does.
        await asyncio.to_thread(lambda: xcs_engine.warm_up())
        while lab.scheduler.workers.engine != "ready":
            await asyncio.sleep(PROGRESS_SECONDS / 10)


async def _run(lab: Lab, spec: RunSpec, folder: Path, console: Console) -> RunReceipt:
    run = await lab.create(spec)
    ending = asyncio.create_task(lab.wait(run.id))
    with Progress(console=console, transient=True) as bar:
        task = bar.add_task("Starting", total=spec.problems)
        while not (await asyncio.wait([ending], timeout=PROGRESS_SECONDS))[0]:
            if done := (await lab.get(run.id)).problems_done:
                bar.update(task, completed=done, description=f"{done:,} problems")
    run = ending.result()

    metrics = await lab.metrics(run.id)
    rows = zip(*(column.tolist() for column in metrics.values()), strict=True)
    (folder / "metrics.csv").write_text(to_csv([metrics, *rows]), "utf-8", newline="")
    failure = None if run.status == "finished" else f"The run is {run.status}: {run.message}"
    if not failure:
        rules = analysis.export_population(await lab.state(run.id), "csv")
        (folder / "rules.csv").write_bytes(rules)
    receipt = RunReceipt(archive=folder / "run.xcs.zip", failure=failure, run=run)
    with receipt.archive.open("wb") as file:
        await archive.export_run(lab, run.id, file)
    return receipt


async def _experiment(
    lab: Lab, spec: ExperimentSpec, folder: Path, console: Console
) -> ExperimentReceipt:
    group = await running.start(lab, spec)
    await running.wait_with_progress(lab, group.id, console)
    runs = await lab.groups.runs(group.id)
    unfinished = [run for run in runs if run.status != "finished"]
    receipt = ExperimentReceipt(
        archive=folder / "experiment.xcs.zip",
        failure=f"{len(unfinished):,} of {len(runs):,} runs did not finish: {unfinished[0].message}"
        if unfinished
        else None,
        results=await files.write_results(lab, group, folder),
    )
    with receipt.archive.open("wb") as file:
        await archive.export_group(lab, group.id, file)
    return receipt
