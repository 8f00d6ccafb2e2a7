"""Pause, resume, stop and delete, for one run or many."""

from collections.abc import Sequence
from typing import Literal

from xcs_dashboard.errors import ConflictError
from xcs_dashboard.schemas.runs import ACTIVE, Status
from xcs_dashboard.service.plugins import check_can_go_on
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.service.scheduler.scheduler import Scheduler

Action = Literal["pause", "resume", "stop"]

# The statuses that allow each action, and the status that it leads to.
TRANSITIONS: dict[Action, tuple[tuple[Status, ...], Status]] = {
    "pause": (ACTIVE, "paused"),
    "resume": (("paused", "failed"), "queued"),
    "stop": ((*ACTIVE, "paused"), "stopped"),
}


def statuses_allowing(action: Action, *, in_group: bool) -> tuple[Status, ...]:
    """A stopped run by itself goes on by being extended, which one of a group cannot be."""
    allowed = TRANSITIONS[action][0]
    return (*allowed, "stopped") if in_group and action == "resume" else allowed


def require(job: Job, allowed: Sequence[Status], action: str) -> None:
    if job.lacks_plugin and job.run.status not in allowed:
        raise ConflictError(job.run.message)
    if job.run.status not in allowed:
        raise ConflictError(
            f"Cannot {action} a run that is {job.run.status}. It must be {' or '.join(allowed)}."
        )


async def apply(scheduler: Scheduler, action: Action, jobs: Sequence[Job]) -> None:
    """Do the action to each run whose status allows it."""
    chosen = [
        job
        for job in jobs
        if job.run.status in statuses_allowing(action, in_group=bool(job.run.group_id))
    ]
    if action == "resume":
        check_can_go_on(*(job.record for job in chosen))
    for job in chosen:
        scheduler.set_status(job, TRANSITIONS[action][1])
    await scheduler.commit()


async def delete(scheduler: Scheduler, jobs: Sequence[Job]) -> None:
    for job in jobs:
        if job.wants_turns:
            scheduler.set_status(job, "paused")  # and so it stays, if the store cannot be written
        scheduler.feed.announce(job.run)
    await scheduler.job_cache.delete(jobs)
    scheduler.dispatch()
    await scheduler.job_cache.reclaim_space()
    await scheduler.job_cache.drop_unused_tables()


async def wait(scheduler: Scheduler, run_id: str) -> Job:
    """Return once the run wants no more turns."""
    with scheduler.feed.viewer(run_id, watching=False) as viewer:
        while (job := scheduler.job_cache.job(run_id)).wants_turns:
            await viewer.change()
    return job
