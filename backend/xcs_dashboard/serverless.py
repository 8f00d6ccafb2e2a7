"""`run_experiment`: an experiment on this machine's cores, from a script or a notebook."""

import asyncio
import json
import os
import warnings
from collections.abc import Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from xcs_dashboard.client.connection import RunFailedError, to_json
from xcs_dashboard.client.findings import Findings
from xcs_dashboard.experiments import running
from xcs_dashboard.experiments.comparison import Comparison, off_loop
from xcs_dashboard.experiments.curves.means import CurveQuery, curves_of
from xcs_dashboard.experiments.exports.spreadsheets import curves_csv, results_csv
from xcs_dashboard.experiments.results.table import results_of
from xcs_dashboard.experiments.spec_files import load_spec, read_spec_file
from xcs_dashboard.schemas.curves import Curves
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.service.temporary import temporary_lab
from xcs_dashboard.workers.local import usable_cores
from xcs_engine.display.progress import REFRESH_SECONDS, Show, progress_bar
from xcs_engine.errors import suggest
from xcs_engine.tables.preparing import PreparedTable

Result = TypeVar("Result")

# On Windows, Jupyter makes the default a kind of loop that cannot start processes.
_Loop = getattr(asyncio, "ProactorEventLoop", asyncio.SelectorEventLoop)


class FinishedExperiment(Findings):
    """All that was found, in memory. It outlives its workers and can be pickled."""

    def __init__(self, comparison: Comparison) -> None:
        results = results_of(comparison)
        self.name = comparison.name
        self.run_count = sum(row.seeds for row in results.rows)
        self.failures = {each.label: each.message for each in results.table.failures}
        """Why each failed run failed, by its variant and seed."""
        self._files = {
            "results.csv": results_csv(results).encode(),
            "curves.csv": b"".join(piece.encode() for piece in curves_csv(comparison)),
        }
        self._means = {
            metric: curves_of(comparison, CurveQuery(metric=metric))
            for metric in comparison.metrics()
        }

    def __repr__(self) -> str:
        return f"<Experiment {self.name!r}: {self.run_count:,} runs, {len(self.failures):,} failed>"

    def _csv(self, name: str) -> bytes:
        return self._files[name]

    def _curves(self, metric: str) -> tuple[str, Curves]:
        if metric not in self._means:
            raise ValueError(f"Unknown metric. {suggest(metric, self._means)}")
        return self.name, self._means[metric]


def run_experiment(
    spec: ExperimentSpec | Mapping[str, Any] | str | os.PathLike[str],
    *,
    workers: int | None = None,
    progress: bool = True,
) -> FinishedExperiment:
    """Run a spec, or a spec file, to its end, with one worker a core unless `workers` is given.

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
    for table in loaded.tables:
        for note in table.notes:
            warnings.warn(note, stacklevel=2)

    with progress_bar(progress) as show:
        found = _in_own_loop(_run(loaded.spec, loaded.tables, workers or usable_cores(), show))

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
    async with temporary_lab(min(workers, len(spec.resolve()) * spec.seeds)) as lab:
        for table in tables:
            await lab.put_table(table.data)
        group = await running.start(lab, spec)
        await running.follow(lab, group.id, show)
        comparison = await running.comparison_of(lab, group)
        return await off_loop(lambda: FinishedExperiment(comparison))


def _in_own_loop(work: Coroutine[Any, Any, Result]) -> Result:
    """A notebook's thread has a running loop already. Ctrl-C cancels the work and waits for it."""
    runner = asyncio.Runner(loop_factory=_Loop)
    loop = runner.get_loop()
    task = loop.create_task(work)

    def run() -> Result:
        with runner:
            return loop.run_until_complete(task)

    with ThreadPoolExecutor(1) as thread:
        ending = thread.submit(run)
        try:
            # On Windows, a wait with no end would not notice Ctrl-C.
            while not wait([ending], REFRESH_SECONDS).done:
                pass
        finally:
            with suppress(RuntimeError):  # The work has ended, and closed the loop.
                loop.call_soon_threadsafe(task.cancel)
    return ending.result()
