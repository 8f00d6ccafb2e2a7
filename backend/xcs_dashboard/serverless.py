"""`run_experiment`: an experiment on this machine's cores, from a script or a notebook."""

import json
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from xcs_dashboard.batch.folders import working_in
from xcs_dashboard.batch.labs import temporary_lab, workers_for
from xcs_dashboard.batch.stopping import run_until_stopped
from xcs_dashboard.client.connection import RunFailedError, to_json
from xcs_dashboard.client.findings import Findings
from xcs_dashboard.experiments import running
from xcs_dashboard.experiments.comparison import Comparison, off_loop
from xcs_dashboard.experiments.curves.chart import ChartQuery, chart_of
from xcs_dashboard.experiments.kept import Kept
from xcs_dashboard.experiments.results.table import results_of
from xcs_dashboard.experiments.spec_files import SpecFile, load_spec, read_spec_file
from xcs_dashboard.schemas.curves import Chart
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.service.lab import Lab
from xcs_engine.display.progress import Show, progress_bar
from xcs_engine.tables.preparing import PreparedTable


class FinishedExperiment(Findings):
    """All that was found, in memory. It outlives its workers and can be pickled."""

    def __init__(self, comparison: Comparison) -> None:
        results = results_of(comparison)
        self.name = comparison.name
        self.run_count = sum(row.seeds for row in results.rows)
        self.failures = {each.label: each.message for each in results.table.failures}
        """Why each failed run failed, by its variant and seed."""
        self._kept = Kept(comparison)

    def __repr__(self) -> str:
        return f"<Experiment {self.name!r}: {self.run_count:,} runs, {len(self.failures):,} failed>"

    def _file(self, name: str, **query: Any) -> bytes:
        return self._kept.file(name, **query)

    def _chart(self, **query: Any) -> Chart:
        return chart_of(self._kept.comparison(), ChartQuery(**query))


def run_experiment(
    spec: ExperimentSpec | Mapping[str, Any] | str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> FinishedExperiment:
    """Run a spec, or a spec file, to its end, with one worker a core unless `workers` is given.

    With `out`, that folder gets the files of `xcs-dashboard run`, and a later call goes on there.

    Failed runs give a warning and are in no average. If all fail, this raises RunFailedError.
    """
    if workers is not None and workers < 1:
        raise ValueError("workers should be at least 1")
    if isinstance(spec, str | os.PathLike):
        loaded = read_spec_file(Path(spec))
    else:
        loaded = load_spec(json.loads(to_json(dict(spec))), Path())
    if not isinstance(loaded.spec, ExperimentSpec):
        raise ValueError('This is the spec of one run. For an experiment, put it under "base"')
    for note in loaded.notes():
        warnings.warn(note, stacklevel=2)

    cores = workers_for(loaded.spec, workers)
    with progress_bar(progress) as show:
        found = run_until_stopped(
            _run(loaded.spec, loaded.tables, cores, show)
            if out is None
            else _run_in(Path(out), loaded, cores, show)
        )

    if found.failures:
        label, message = next(iter(found.failures.items()))
        words = f"{len(found.failures):,} of {found.run_count:,} runs failed. {label}: {message}"
        if len(found.failures) == found.run_count:
            raise RunFailedError(words)
        warnings.warn(f"{words}\nThey are in no average. See `.failures`.", RuntimeWarning, 2)
    return found


async def _run(
    spec: ExperimentSpec, tables: list[PreparedTable], workers: int, show: Show
) -> FinishedExperiment:
    async with temporary_lab(workers) as lab:
        for table in tables:
            await lab.put_table(table.data)
        group = await running.start(lab, spec)
        await running.follow(lab, group.id, show, draws=False)
        return await _findings(lab, group.id)


async def _run_in(folder: Path, batch: SpecFile, workers: int, show: Show) -> FinishedExperiment:
    async with working_in(folder, batch, workers) as work:
        await running.follow(work.lab, work.id, show, draws=True)
        await work.write_experiment()
        return await _findings(work.lab, work.id)


async def _findings(lab: Lab, group_id: str) -> FinishedExperiment:
    comparison = await running.comparison_of(lab, await lab.groups.get(group_id))
    return await off_loop(lambda: FinishedExperiment(comparison))
