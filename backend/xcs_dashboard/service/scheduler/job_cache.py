"""One view of every run, whether it is in memory or only in the store, and saving between them.

A run is in memory while it wants turns or has something unsaved. Looking one up never waits, so
a status can be checked and changed with nothing else happening in between.
"""

import asyncio
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from sqlite3 import Connection, DatabaseError
from typing import NamedTuple

from xcs_dashboard import columns
from xcs_dashboard.columns import Columns
from xcs_dashboard.errors import NotFoundError, StorageError
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.store import metrics, runs, states, tables
from xcs_dashboard.store.database import Database
from xcs_dashboard.store.runs import Record
from xcs_dashboard.store.states import StoredState


class Checkpoint(NamedTuple):
    record: Record
    saved_problems: int
    state: bytes | None
    points: list[Columns]


class JobCache:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.jobs: dict[str, Job] = {}
        self.storage_problem: str | None = None
        self.saving = asyncio.Lock()
        self._changed: set[Job] = set()
        self._deleting: set[str] = set()

    def job(self, run_id: str) -> Job:
        """The run's job. One read from the store stays in memory only if it is then `touch`ed."""
        if job := self.jobs.get(run_id):
            return job
        record = None if run_id in self._deleting else self.database.peek(runs.find, run_id)
        if record is None:
            raise NotFoundError(f"There is no run with the id {run_id!r}.")
        return Job(record)

    def group(self, group_id: str) -> list[Job]:
        records = self.database.peek(runs.in_group, group_id)
        return [
            self.jobs.get(record.summary.id) or Job(record)
            for record in records
            if record.summary.id not in self._deleting
        ]

    def touch(self, job: Job) -> None:
        """Note that the job must be written by the next `save`."""
        self.jobs[job.run.id] = job
        self._changed.add(job)

    @property
    def backlog(self) -> int:
        """How many runs hold a state in memory only because it is not saved yet."""
        return sum(
            job.state is not None and (job.parking or not job.wants_turns) for job in self._changed
        )

    async def save(self) -> None:
        """Commit every touched run, each one's state together with its metrics."""
        async with self.saving:
            pending = {job: _checkpoint(job) for job in self._changed}
            if not pending:
                return
            self._changed.clear()
            try:
                await self.database.write(_write, pending.values())
            except BaseException as error:
                self._changed.update(job for job in pending if job.run.id in self.jobs)
                if isinstance(error, StorageError):
                    self.storage_problem = str(error)
                raise
            self.storage_problem = None
            for job, written in pending.items():
                del job.unsaved[: len(written.points)]
                job.saved = written.record.summary.progress()
                job.saved_at = time.monotonic()
                if job.parking and job.saved.problems_done == job.run.problems_done:
                    job.state = None
                if not job.wants_turns and job not in self._changed:
                    self.jobs.pop(job.run.id, None)

    async def delete(self, jobs: Iterable[Job]) -> None:
        doomed = {job.run.id: job for job in jobs}
        self._deleting.update(doomed)
        in_memory = [self.jobs.pop(run_id) for run_id in doomed if run_id in self.jobs]
        self._changed.difference_update(in_memory)
        try:
            await self.database.write(runs.delete, doomed)
        except StorageError:
            for job in in_memory:
                self.touch(job)
            raise
        finally:
            self._deleting.difference_update(doomed)

    async def reclaim_space(self) -> None:
        """Erase the bytes of states that were thinned out or deleted."""
        with suppress(StorageError):  # They stay listed for the next time.
            if blob_ids := await self.database.read(states.discarded):
                await self._erase(blob_ids)

    async def drop_unused_tables(self) -> None:
        with suppress(StorageError, DatabaseError):  # Tidying is not worth a failure.
            await self.database.write(tables.prune)

    async def _erase(self, blob_ids: list[int]) -> None:
        try:
            await self.database.write(states.erase, blob_ids)
        except DatabaseError:  # One lies on damaged pages. Find it, and leave it where it is.
            if len(blob_ids) == 1:
                await self.database.write(states.abandon, blob_ids)
            else:
                await self._erase(blob_ids[::2])
                await self._erase(blob_ids[1::2])

    async def metrics(
        self,
        job: Job,
        names: Sequence[str] | None = None,
        after: int | None = None,
        until: int | None = None,
    ) -> Columns:
        """The run's points as of this call, saved or not, with `after < problems <= until`."""
        chunks = [columns.between(columns.only(new, names), after, until) for new in job.unsaved]
        saved = min(job.saved.problems_done, job.saved.problems_done if until is None else until)
        if after is None or after < saved:
            stored = await self.database.read(metrics.read, job.run.id, names, after, saved)
            chunks.insert(0, stored)
        return columns.only(columns.join(chunks), names)


def _checkpoint(job: Job) -> Checkpoint:
    moved_on = job.run.problems_done != job.saved.problems_done
    state = job.state if moved_on else None
    return Checkpoint(job.record.copy(), job.saved.problems_done, state, list(job.unsaved))


def _write(db: Connection, checkpoints: Iterable[Checkpoint]) -> None:
    for record, saved_problems, state, points in checkpoints:
        run = record.summary
        if not runs.update(db, record):
            continue
        # Anything later is left from before a return to an earlier state.
        states.truncate(db, run.id, saved_problems)
        metrics.truncate(db, run.id, saved_problems)
        if state is not None:
            states.put(db, run.id, StoredState(run.progress(), state), in_group=bool(run.group_id))
            metrics.append(db, run.id, columns.join(points))
