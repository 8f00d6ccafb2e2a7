"""Hands slices to the workers and moves each run on by what comes back."""

import asyncio
import logging
import time
from contextlib import suppress

from xcs_dashboard.background import Background
from xcs_dashboard.errors import StorageError
from xcs_dashboard.schemas.runs import ACTIVE, Progress, Status
from xcs_dashboard.service.plugins import obstacles
from xcs_dashboard.service.scheduler.courier import Courier
from xcs_dashboard.service.scheduler.feed import Feed
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.service.scheduler.job_cache import JobCache
from xcs_dashboard.service.scheduler.lanes import Lanes
from xcs_dashboard.store import runs, states
from xcs_dashboard.workers.protocol import WorkerLostError, Workers
from xcs_dashboard.workers.slices import Advanced, Failed

MOST_WORKERS_LOST = 5
# Workers wait for the disk once this many finished runs are still to be saved.
LONGEST_BACKLOG = 32

log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, job_cache: JobCache, workers: Workers) -> None:
        self.job_cache = job_cache
        self.workers = workers
        self.feed = Feed()
        self.lanes = Lanes(self.feed.is_watched)
        self._courier = Courier(job_cache.database, workers)
        self._notices_logged: set[str] = set()
        self._in_flight = 0
        self._tasks = Background()
        self._alarm: asyncio.TimerHandle | None = None
        self._save_waiting = False
        self._closed = False

    async def start(self) -> None:
        """Start the workers, and go on with every run that was under way and has its plugins."""
        await self.workers.start(self.dispatch)
        await self.job_cache.drop_unused_tables()
        records = await self.job_cache.database.read(runs.active)
        reasons = list(obstacles(records))
        for record, reason in zip(records, reasons, strict=True):
            job = Job(record)
            job.requeue(reason)
            self.admit(job)
        for reason in dict.fromkeys(filter(None, reasons)):
            log.warning("An unfinished run waits. %s", reason)
        self.dispatch()

    async def close(self) -> None:
        """Drop the slices in flight and save everything else."""
        self._closed = True
        await self._tasks.cancel()
        await self.workers.close()
        for job in self.lanes:
            if job.state is not None:
                self.job_cache.touch(job)
        try:
            await self.job_cache.save()
        except StorageError as error:
            log.error("The latest progress was not saved and will be computed again. %s", error)

    def admit(self, job: Job) -> None:
        self.job_cache.jobs[job.run.id] = job
        self.lanes.place(job)

    def set_status(self, job: Job, status: Status, message: str | None = None) -> None:
        """Change a status at once. A slice in flight is dropped, which changes no result."""
        job.run.update(status=status, message=message)
        job.drop_slice()
        job.step_until, job.workers_lost, job.lacks_plugin = 0, 0, False
        job.restart_clock()
        self.lanes.place(job)
        self.job_cache.touch(job)
        self.feed.announce(job.run, new_status=True)

    async def commit(self) -> None:
        """Save all changes and act on them. If the disk is full, pause every run and raise."""
        try:
            await self.job_cache.save()
        except StorageError as error:
            log.error("%s", error)
            for job in self.lanes:
                self.set_status(job, "paused", str(error))
            raise
        finally:
            self.dispatch()

    def dispatch(self) -> None:
        """Give each free worker a slice, or set an alarm for the next paced run."""
        if self._alarm:
            self._alarm.cancel()
        capacity = self.workers.capacity
        if self._closed or self._in_flight >= capacity or self.job_cache.backlog > LONGEST_BACKLOG:
            return
        now = time.monotonic()
        due = {job: job.due() for job in self.lanes.candidates(capacity)}
        ready = [job for job, moment in due.items() if moment <= now]
        while ready and self._in_flight < capacity:
            job = self.lanes.give_turn(ready)
            ready.remove(job)
            del due[job]
            if job.run.status == "queued":
                job.begin()
                self.feed.announce(job.run, new_status=True)
                self._save_soon(job)
            job.ticket = asyncio.Event()
            self._in_flight += 1
            self._tasks.start(self._turn(job, job.ticket))
        if due and not ready:
            delay = min(due.values()) - now
            self._alarm = asyncio.get_running_loop().call_later(delay, self.dispatch)

    async def load_state(self, job: Job) -> bytes | None:
        """The run's latest state, or None if it is at the start that its spec describes.

        If the checkpoint is damaged, the run goes back to its last intact state.
        """
        run, wanted = job.run, job.run.problems_done
        if job.state is not None or (wanted == 0 and job.record.details.from_spec):
            return job.state
        found = await self.job_cache.database.read(states.newest_intact, run.id, wanted)
        if found and found.progress.problems_done == wanted:
            return found.state
        async with self.job_cache.saving:
            job = self.job_cache.job(run.id)
            if job.state is None and job.run.problems_done == wanted:
                self._go_back(job, found)
        return job.state

    async def capture(self, run_id: str) -> tuple[runs.Record, bytes | None]:
        """A copy of the run's record, and the state that goes with it."""
        while True:
            job = self.job_cache.job(run_id)
            record = job.record.copy()
            state = await self.load_state(job)
            now = self.job_cache.job(run_id)
            if now.state is not None:
                return now.record.copy(), now.state
            if now.run.problems_done == record.summary.problems_done:
                return record, state

    def _go_back(self, job: Job, stored: states.StoredState | None) -> None:
        run = job.run
        if stored is None and not job.record.details.from_spec:
            self.set_status(job, "failed", "Every stored state of this run is damaged.")
        else:
            start = Progress(engine_version=run.engine_version, platform=run.platform)
            progress, job.state = stored or (start, None)
            message = (
                f"The checkpoint at {run.problems_done:,} problems was damaged, "
                f"so the run went back to {progress.problems_done:,}."
            )
            log.warning("Run %s: %s", run.id, message)
            run.update(**vars(progress))
            job.saved = progress
            goes_on = run.status in (*ACTIVE, "finished")
            self.set_status(job, "queued" if goes_on else run.status, message)
        self._save_soon(job)

    async def _turn(self, job: Job, ticket: asyncio.Event) -> None:
        try:
            await self._advance(job, ticket)
        except Exception as error:
            if job.ticket is ticket:
                log.exception("Run %s failed", job.run.id)
                self._end(job, "failed", f"{type(error).__name__}: {error}")
        finally:
            if job.ticket is ticket:
                job.ticket = None
            self._in_flight -= 1
            self.dispatch()

    async def _advance(self, job: Job, ticket: asyncio.Event) -> None:
        state = await self.load_state(job)
        if job.ticket is not ticket:
            return
        job.state = state
        started = time.monotonic()
        watched = self.feed.is_watched(job.run.id)
        work = job.next_slice(self.workers.usual_overhead, watched=watched)
        try:
            answer = await self._courier.deliver(work, ticket)
        except WorkerLostError as error:
            if job.ticket is ticket:
                self._lose_worker(job, error)
            return
        if job.ticket is not ticket:
            return
        if isinstance(answer, Failed):
            self._end(job, "failed", answer.cause)
        elif isinstance(answer, Advanced):
            self._take(job, answer, time.monotonic() - started)

    def _take(self, job: Job, result: Advanced, round_trip: float) -> None:
        job.take(result, round_trip)
        for notice in result.notices:
            if notice not in self._notices_logged:
                self._notices_logged.add(notice)
                log.warning("%s", notice)
        if result.finished:
            self._end(job, "finished")
            return
        self.feed.announce(job.run)
        self.lanes.place(job)  # A paused run leaves its lane once it has made its step.
        job.parking = not (job.wants_turns and self.lanes.has_room_for(job))
        if job.checkpoint_due or job.parking:
            self._save_soon(job)

    def _lose_worker(self, job: Job, error: WorkerLostError) -> None:
        job.workers_lost += 1
        log.warning("A worker %s. Run %s goes on from its last state.", error, job.run.id)
        if job.workers_lost >= MOST_WORKERS_LOST:
            cause = f"{job.workers_lost} workers in a row died on this run. The last one {error}."
            self._end(job, "failed", cause)

    def _end(self, job: Job, status: Status, message: str | None = None) -> None:
        self.set_status(job, status, message)
        self._save_soon(job)

    def _save_soon(self, job: Job) -> None:
        self.job_cache.touch(job)
        if not self._save_waiting:
            self._save_waiting = True
            self._tasks.start(self._save_in_background())

    async def _save_in_background(self) -> None:
        async with self.job_cache.saving:  # Whatever is touched meanwhile shares the one commit.
            self._save_waiting = False
        with suppress(StorageError):  # `commit` has paused the runs and given them the reason.
            await self.commit()
        await self.job_cache.reclaim_space()
