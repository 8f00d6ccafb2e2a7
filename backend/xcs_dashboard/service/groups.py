"""Many runs that are started and controlled as one, such as an experiment's."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from typing import Any

from xcs_dashboard.errors import NotFoundError
from xcs_dashboard.schemas.runs import Group, RunSummary, Status, new_id, now
from xcs_dashboard.service.intake import Intake, describe_spec, new_record
from xcs_dashboard.service.plugins import check_can_start
from xcs_dashboard.service.scheduler import controls
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.service.scheduler.scheduler import Scheduler
from xcs_dashboard.store import groups, runs
from xcs_dashboard.store.runs import Record
from xcs_engine import RunSpec


class Groups:
    def __init__(self, scheduler: Scheduler, intake: Intake) -> None:
        self._scheduler = scheduler
        self._intake = intake
        self._job_cache = scheduler.job_cache
        self._database = scheduler.job_cache.database
        self._deleting: set[str] = set()

    async def create(
        self, name: str, definition: dict[str, Any], members: Sequence[tuple[str, RunSpec]]
    ) -> Group:
        """Queue a run for each (variant label, spec), in that order."""
        self._intake.check_room(len(members))
        group = Group(id=new_id(), name=name, created_at=now(), definition=definition)

        def describe() -> list[Record]:
            for spec in dict(members).values():
                check_can_start(spec)
            return [new_record(describe_spec(spec), variant=label) for label, spec in members]

        await self._intake.add(await asyncio.to_thread(describe), group)
        return group

    async def get(self, group_id: str) -> Group:
        return self._find(group_id)

    async def all(self) -> list[Group]:
        """Newest first."""
        return await self._database.read(groups.newest_first)

    async def edit(self, group_id: str, name: str | None = None, notes: str | None = None) -> Group:
        self._find(group_id)
        changes = {
            key: text for key, text in [("name", name), ("notes", notes)] if text is not None
        }
        await self._database.write(groups.edit, group_id, changes)
        return self._find(group_id)

    async def runs(self, group_id: str) -> list[RunSummary]:
        self._find(group_id)
        in_memory = dict(self._job_cache.jobs)
        stored = await self._database.read(runs.summaries_in_group, group_id)
        return [job.run.model_copy() if (job := in_memory.get(run.id)) else run for run in stored]

    async def counts(self, group_id: str) -> dict[Status, int]:
        """How many of the group's runs have each status."""
        self._find(group_id)
        in_memory = dict(self._job_cache.jobs)
        stored = await self._database.read(runs.statuses_in_group, group_id)
        return Counter(
            in_memory[run_id].run.status if run_id in in_memory else status
            for run_id, status in stored.items()
        )

    async def pause(self, group_id: str) -> None:
        await controls.apply(self._scheduler, "pause", self._jobs(group_id))

    async def resume(self, group_id: str) -> None:
        await controls.apply(self._scheduler, "resume", self._jobs(group_id))

    async def stop(self, group_id: str) -> None:
        await controls.apply(self._scheduler, "stop", self._jobs(group_id))

    async def delete(self, group_id: str) -> None:
        jobs = self._jobs(group_id)
        self._deleting.add(group_id)  # Nobody may see it with its runs gone.
        try:
            await controls.delete(self._scheduler, jobs)
            await self._database.write(groups.delete, group_id)
        finally:
            self._deleting.remove(group_id)

    def _find(self, group_id: str) -> Group:
        group = None if group_id in self._deleting else self._database.peek(groups.find, group_id)
        if group is None:
            raise NotFoundError(f"There is no experiment with the id {group_id!r}.")
        return group

    def _jobs(self, group_id: str) -> list[Job]:
        self._find(group_id)
        return self._job_cache.group(group_id)
