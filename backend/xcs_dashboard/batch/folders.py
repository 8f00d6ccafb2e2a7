"""A folder of results, which is also where its run or experiment goes on from.

Unfinished work is a store inside the folder. Finished work is the export among the results.
"""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from xcs_dashboard import archive
from xcs_dashboard.batch.labs import resumable_lab
from xcs_dashboard.errors import ConflictError, FolderTakenError, InUseError, InvalidError
from xcs_dashboard.experiments import growing, running
from xcs_dashboard.experiments.exports.files import write_results
from xcs_dashboard.experiments.results.table import Results
from xcs_dashboard.experiments.spec_files import SpecFile
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Group, RunView
from xcs_dashboard.schemas.settings import identity_of, word_difference
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.store.runs import Selection
from xcs_dashboard.workers.protocol import Workers
from xcs_engine import RunSpec

STORE = "unfinished.xcs-store"
RUN_EXPORT, EXPERIMENT_EXPORT = "run.xcs.zip", "experiment.xcs.zip"


@dataclass(frozen=True)
class Work:
    lab: Lab
    id: str
    """Of the run or the experiment."""
    drafts: Path
    """Where to write the results. They move into the folder once all are whole."""
    kept: frozenset[str]
    """The folder's files that are up to date, and so need no draft."""

    async def write_experiment(self) -> Results:
        group = await self.lab.groups.get(self.id)
        results = await write_results(self.lab, group, self.drafts, self.kept)
        if EXPERIMENT_EXPORT not in self.kept:
            with (self.drafts / EXPERIMENT_EXPORT).open("wb") as file:
                await archive.export_group(self.lab, self.id, file)
        return results


@asynccontextmanager
async def working_in(folder: Path, batch: SpecFile, workers: int | Workers) -> AsyncIterator[Work]:
    """Start the spec, or go on with what the folder has of it. Raises FolderTakenError."""
    store = folder / STORE
    was_cut_off = store.exists()
    export = next(filter(Path.exists, [folder / EXPERIMENT_EXPORT, folder / RUN_EXPORT]), None)
    if not (was_cut_off or export) and any(folder.glob("*")):
        raise FolderTakenError(f"{folder} is not empty, and holds no work to go on with.")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        async with resumable_lab(store, workers) as lab:
            earlier = await _stored(lab) or (await _restore(lab, export) if export else None)
            was_finished = not was_cut_off and await _is_finished(lab, earlier)
            try:
                current = await _take_up(lab, batch, earlier)
            except ConflictError as error:
                message = f"{folder} is not empty, and holds other work. {error}"
                raise FolderTakenError(message) from None
            drafts = store / "results"
            drafts.mkdir(exist_ok=True)
            has_news = not was_finished or _definition(current) != _definition(earlier)
            kept = frozenset(() if has_news else (file.name for file in folder.iterdir()))
            yield Work(lab, current.id, drafts, kept)
            for draft in drafts.iterdir():
                if draft.name not in kept:
                    draft.replace(folder / draft.name)
    except InUseError:
        raise FolderTakenError(f"Another command is at work in {folder}.") from None
    except FolderTakenError:
        if not was_cut_off:
            shutil.rmtree(store)
        raise


async def _stored(lab: Lab) -> Group | RunView | None:
    _, runs = await lab.page(Selection())
    return next(iter(await lab.groups.all()), None) or next(iter(runs), None)


async def _restore(lab: Lab, export: Path) -> Group | RunView:
    with export.open("rb") as file:
        try:
            return await archive.import_archive(lab, file, running.Definition.model_validate)
        except (InvalidError, ValueError) as error:
            raise FolderTakenError(f"Cannot go on from {export}. {error}") from None


async def _is_finished(lab: Lab, work: Group | RunView | None) -> bool:
    if isinstance(work, Group):
        return set(await lab.groups.counts(work.id)) == {"finished"}
    return work is not None and work.status == "finished"


def _definition(work: Group | RunView | None) -> object:
    return work.definition if isinstance(work, Group) else None


async def _take_up(lab: Lab, batch: SpecFile, earlier: Group | RunView | None) -> Group | RunView:
    spec = batch.spec
    for table in batch.tables:
        await lab.put_table(table.data)
    if earlier is None:
        return await (lab.create(spec) if isinstance(spec, RunSpec) else running.start(lab, spec))
    if isinstance(spec, ExperimentSpec) and isinstance(earlier, Group):
        return await growing.grow(lab, earlier.id, spec)
    if isinstance(spec, RunSpec) and isinstance(earlier, RunView):
        wanted = spec if batch.has_seed else spec.model_copy(update={"seed": earlier.seed})
        if (identity_of(wanted), wanted.seed) != (identity_of(earlier.spec), earlier.seed):
            raise ConflictError(f"In this spec, {word_difference(earlier.spec, wanted)}.")
        return await lab.resume(earlier.id) if earlier.status in ("paused", "failed") else earlier
    raise ConflictError("One spec is of a run, and the other of an experiment.")
