"""Many runs that are started and controlled as one, such as an experiment's."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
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

Member = tuple[str, RunSpec]
"""A run of a group, with the label of its variant."""


class Groups:
    def __init__(self, scheduler: Scheduler, intake: Intake) -> None:
        self._scheduler = scheduler
        self._intake = intake
        self._job_cache = scheduler.job_cache
        self._database = scheduler.job_cache.database
        self._deleting: set[str] = set()
        self.changing = asyncio.Lock()
        """Held from reading a group until it has been replaced or deleted."""

    async def create(
        self, name: str, definition: dict[str, Any], members: Sequence[Member]
    ) -> Group:
        """Queue a run for each member, in that order."""
        group = Group(id=new_id(), name=name, created_at=now(), definition=definition)
        await self._intake.add(await self._new_records(members), group)
        return group

    async def grow(
        self,
        group_id: str,
        name: str,
        definition: dict[str, Any],
        members: Sequence[Member],
        kept: Mapping[int, str],
    ) -> None:
        """Give the group these members. `kept` has the ids of those that it has, by place."""
        new = await self._new_records([each for at, each in enumerate(members) if at not in kept])
        changes = {"name": name, "definition": definition, "order": list(dict(members))}
        by_id = {run_id: members[place] for place, run_id in kept.items()}

        def redefine(db: Connection) -> None:
            groups.edit(db, group_id, changes)
            for record in runs.in_group(db, group_id):
                if record.summary.id in by_id and _relabel(record, by_id[record.summary.id]):
                    runs.update(db, record)

        await self._intake.add(new, self._find(group_id), redefine)
        for run_id, member in by_id.items():
            if (job := self._job_cache.jobs.get(run_id)) and _relabel(job.record, member):
                self._job_cache.touch(job)
        await self._scheduler.commit()

    async def _new_records(self, members: Sequence[Member]) -> list[Record]:
        self._intake.check_room(len(members))

        def describe() -> list[Record]:
            for spec in dict(members).values():
                check_can_start(spec)
            return [new_record(describe_spec(spec), variant=label) for label, spec in members]

        return await asyncio.to_thread(describe)

    async def get(self, group_id: str) -> Group:
        return self._find(group_id)

    async def all(self) -> list[Group]:
        """Newest first."""
        return await self._database.read(groups.newest_first)

    async def edit(self, group_id: str, **changes: Any) -> Group:
        await self._database.write(groups.edit, group_id, changes)
        return self._find(group_id)

    async def runs(self, group_id: str) -> list[RunSummary]:
        """In the order of the members that the group was last given."""
        places = {variant: place for place, variant in enumerate(self._find(group_id).order)}
        in_memory = dict(self._job_cache.jobs)
        stored = await self._database.read(runs.summaries_in_group, group_id)
        found = [job.run.model_copy() if (job := in_memory.get(run.id)) else run for run in stored]
        if places:
            found.sort(key=lambda run: (run.seed, places.get(run.variant or "", 0)))
        return found

    async def records(self, group_id: str) -> list[Record]:
        """The runs with their specs, as last saved."""
        self._find(group_id)
        return await self._database.read(runs.in_group, group_id)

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
        async with self.changing:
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


def _relabel(record: Record, member: Member) -> bool:
    """Returns whether the run had another label, as it does once the grid gains an axis."""
    variant, spec = member
    if record.summary.variant == variant:
        return False
    record.change_spec(name=spec.name)
    record.summary.update(variant=variant, name=spec.name)
    return True
