"""The store, the scheduler and the workers as one object, for the API and for commands."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any

from anyio import to_thread

from xcs_dashboard.columns import Columns, join, last_point
from xcs_dashboard.downsampling import downsample
from xcs_dashboard.errors import ConflictError, InvalidError, NotFoundError
from xcs_dashboard.schemas.runs import ACTIVE, Pace, Parent, RunView
from xcs_dashboard.service import history, plugins
from xcs_dashboard.service.groups import Groups
from xcs_dashboard.service.intake import Intake, describe_spec, new_record
from xcs_dashboard.service.scheduler import controls
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.service.scheduler.job_cache import JobCache
from xcs_dashboard.service.scheduler.scheduler import Scheduler
from xcs_dashboard.service.states import States
from xcs_dashboard.service.turns import Turns
from xcs_dashboard.store import metrics, runs, states, tables
from xcs_dashboard.store.database import open_database
from xcs_dashboard.workers.local import LocalWorkers
from xcs_dashboard.workers.protocol import Workers
from xcs_engine import RunSpec

if TYPE_CHECKING:
    from xcs_engine import Run

READ_TOGETHER = 16
QUICKLY_THINNED = 20_000


@asynccontextmanager
async def open_lab(data_dir: Path, workers: int | Workers = 1) -> AsyncIterator[Lab]:
    """Open the store and go on with its unfinished runs. Leaving saves them all."""
    with open_database(Path(data_dir)) as database:
        pool = LocalWorkers(workers) if isinstance(workers, int) else workers
        scheduler = Scheduler(JobCache(database), pool)
        try:
            await scheduler.start()
            yield Lab(scheduler)
        finally:
            await scheduler.close()


class Lab:
    def __init__(self, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.job_cache = scheduler.job_cache
        self.database = scheduler.job_cache.database
        self.intake = Intake(scheduler)
        self.states = States(scheduler)
        self.groups = Groups(scheduler, self.intake)
        self.turns = Turns()

    async def create(
        self, spec: RunSpec, pace: Pace = None, start: Run | None = None, paused: bool = False
    ) -> RunView:
        """Queue a run of `spec`, from its beginning or from the ready state `start`."""
        status = "paused" if paused else "queued"
        if start is None or not paused:  # An imported state may be there only to be looked at.
            plugins.check_can_start(spec)
        if start is not None:
            return await self._adopt(start, spec, start.metrics(), pace=pace, status=status)
        record = new_record(describe_spec(spec), pace=pace, status=status)
        await self.intake.add([record])
        return record.view()

    async def fork(
        self, run_id: str, at: int | None, changes: dict[str, Any], pace: Pace = None
    ) -> RunView:
        """Start a new run from this one's population at `at`, with changes to its spec."""
        source = await self.state(run_id, at)
        original, at = await self.get(run_id), source.problems_done
        defaults: dict[str, Any] = {
            "name": f"{original.name[:150]}, fork at {at:,}",
            "problems": original.problems + (at if at >= original.problems else 0),
            "target_performance": None if source.finished else original.spec.target_performance,
        }
        start = await asyncio.to_thread(source.fork, defaults | changes)
        plugins.check_can_start(start.spec)
        if start.spec.problems <= at:
            raise InvalidError("problems", f"Input should be above {at:,}, where the fork begins")
        points = await self.metrics(run_id, until=at)
        if points.keys() != start.metrics().keys():
            points = join([])
        start.spec.check_room_for_points(len(points["problems"]), at)
        parent = Parent(id=run_id, problems=at)
        return await self._adopt(start, start.spec, points, parent, pace=pace)

    async def _adopt(
        self, run: Run, spec: RunSpec, points: Columns, parent: Parent | None = None, **fields: Any
    ) -> RunView:
        record = new_record(
            describe_spec(spec, parent=parent, from_spec=False),
            problems_done=run.problems_done,
            solved_at=run.solved_at,
            standing=run.standing(),
            latest=last_point(points),
            **fields | ({"status": "finished"} if run.finished else {}),
        )
        state = await asyncio.to_thread(run.to_bytes, history=False)

        def contents(db: Connection) -> None:
            states.put(db, record.summary.id, states.StoredState(record.summary.progress(), state))
            metrics.append(db, record.summary.id, points)
            if run.data is not None:
                tables.put(db, run.data)

        await self.intake.add([record], contents=contents)
        return record.view()

    async def get(self, run_id: str) -> RunView:
        return self.job_cache.job(run_id).record.view()

    async def page(self, selection: runs.Selection) -> tuple[int, list[RunView]]:
        """How many runs the selection holds, and one page of them, newest first."""
        in_memory = dict(self.job_cache.jobs)

        def read(db: Connection) -> tuple[int, list[RunView]]:
            total, records = runs.page(db, selection)
            jobs = [in_memory.get(record.summary.id) for record in records]
            pairs = zip(jobs, records, strict=True)
            return total, [(job.record if job else record).view() for job, record in pairs]

        return await self.database.read(read)

    async def pause(self, run_id: str) -> RunView:
        return await self._control(run_id, "pause")

    async def resume(self, run_id: str) -> RunView:
        return await self._control(run_id, "resume")

    async def stop(self, run_id: str) -> RunView:
        return await self._control(run_id, "stop")

    async def _control(self, run_id: str, action: controls.Action) -> RunView:
        job = self.job_cache.job(run_id)
        allowed = controls.statuses_allowing(action, in_group=bool(job.run.group_id))
        controls.require(job, allowed, action)
        await controls.apply(self.scheduler, action, [job])
        return job.record.view()

    async def step(self, run_id: str, problems: int = 1) -> RunView:
        """Advance a paused run by `problems`, and return once that is done."""
        job = self.job_cache.job(run_id)
        controls.require(job, ["paused"], "step")
        plugins.check_can_go_on(job.record)
        job.step_until = min(
            max(job.step_until, job.run.problems_done) + problems, job.run.problems
        )
        self.scheduler.admit(job)
        await self.scheduler.commit()
        return await self.wait(run_id)

    async def extend(self, run_id: str, problems: int) -> RunView:
        """Add `problems` to the run's length. One that had ended goes on from where it was."""
        counted_at = (await self.get(run_id)).problems_done
        held = len((await self.metrics(run_id, [], until=counted_at))["problems"])
        job = self._single(run_id, "Fork it to run it longer.")
        plugins.check_can_go_on(job.record)
        run, has_ended = job.run, job.run.status not in (*ACTIVE, "paused")
        goal: dict[str, Any] = {"target_performance": None} if run.status == "finished" else {}
        goal["problems"] = (run.problems_done if has_ended else run.problems) + problems
        job.record.details.spec.changed(goal).check_room_for_points(held, counted_at)
        job.record.change_spec(**goal)
        job.drop_slice()  # A slice in flight would finish at the old end.
        if has_ended:
            self.scheduler.set_status(job, "queued")
        return await self._edit(job, problems=goal["problems"])

    async def edit(self, run_id: str, name: str | None = None, notes: str | None = None) -> RunView:
        job = self.job_cache.job(run_id)
        if name is not None:
            job.record.change_spec(name=name)
        notes = job.run.notes if notes is None else notes
        return await self._edit(job, name=name or job.run.name, notes=notes)

    async def set_pace(self, run_id: str, pace: Pace) -> RunView:
        job = self.job_cache.job(run_id)
        job.restart_clock()
        return await self._edit(job, pace=pace)

    async def _edit(self, job: Job, **changes: Any) -> RunView:
        job.run.update(**changes)
        self.job_cache.touch(job)
        self.scheduler.lanes.place(job)
        self.scheduler.feed.announce(job.run)
        await self.scheduler.commit()
        return job.record.view()

    async def delete(self, run_id: str) -> None:
        await controls.delete(self.scheduler, [self._single(run_id, "Delete the experiment.")])

    def _single(self, run_id: str, advice: str) -> Job:
        """The run's job, for a change that would skew the statistics of an experiment."""
        job = self.job_cache.job(run_id)
        if job.run.group_id is not None:
            raise ConflictError(f"This run is one seed of an experiment. {advice}")
        return job

    async def wait(self, run_id: str) -> RunView:
        """Return once the run is neither queued nor running."""
        return (await controls.wait(self.scheduler, run_id)).record.view()

    async def state(self, run_id: str, at: int | None = None) -> Run:
        """The run now, or after `at` problems. It is shared, so only look at it."""
        return await self.states.get(run_id, at)

    async def history(self, run_id: str) -> list[int]:
        """Problem counts at which `state` is quick to give the run."""
        job = self.job_cache.job(run_id)
        places = await self.states.landmarks(job)
        if plugins.obstacle(job.record.details.spec):
            return [place.problems_done for place in places]
        return history.slider_stops(places, job.run.problems)

    async def metrics(
        self,
        run_id: str,
        columns: Sequence[str] | None = None,
        after: int | None = None,
        until: int | None = None,
        max_points: int | None = None,
    ) -> Columns:
        """The points with `after < problems <= until`, thinned to `max_points` if that is given."""
        job = self.job_cache.job(run_id)
        if max_points is None:
            return await self.job_cache.metrics(job, columns, after, until)
        points = await self.metrics(run_id, columns, after, until)
        if len(points["problems"]) < QUICKLY_THINNED:
            return downsample(points, max_points)
        return await to_thread.run_sync(downsample, points, max_points)

    async def metrics_of(
        self, run_ids: Iterable[str], columns: Sequence[str] | None = None
    ) -> AsyncIterator[tuple[str, Columns]]:
        """Each run's metrics in turn, with only a few in memory at a time."""
        ids = list(run_ids)
        for start in range(0, len(ids), READ_TOGETHER):
            batch = ids[start : start + READ_TOGETHER]
            found = await asyncio.gather(*(self.metrics(run_id, columns) for run_id in batch))
            for pair in zip(batch, found, strict=True):
                yield pair

    async def put_table(self, data: bytes) -> str:
        """Keep an uploaded table, and return the hash by which a spec names it."""
        return await self.database.write(tables.put, data)

    async def table(self, key: str) -> bytes:
        data = await self.states.table(key)
        if data is None:
            raise NotFoundError(f"There is no table with the hash {key!r}.")
        return data
