"""How new runs enter the store and the queue, whether made from a spec, forked or imported."""

from collections.abc import Callable, Sequence
from itertools import count
from sqlite3 import Connection
from typing import Any

import xcs_engine
from xcs_dashboard import limits
from xcs_dashboard.errors import InvalidError, TooLargeError
from xcs_dashboard.schemas.runs import ACTIVE, Group, RunDetails, RunSummary, new_id, now
from xcs_dashboard.service.scheduler.job import Job
from xcs_dashboard.service.scheduler.scheduler import Scheduler
from xcs_dashboard.store import groups, runs, tables
from xcs_dashboard.store.runs import Record
from xcs_engine import RunSpec
from xcs_engine.limits import MAX_NAME_LENGTH

NO_SUCH_TABLE = "This server does not have that table, or no longer. Upload it."


def describe_spec(spec: RunSpec, **fields: Any) -> RunDetails:
    return RunDetails(spec=spec, environment=spec.environment.describe(), **fields)


def new_record(details: RunDetails, **fields: Any) -> Record:
    """The record of a queued run at its start, unless `fields` say otherwise."""
    spec = details.spec
    start = {
        "name": spec.name or details.environment.title[:MAX_NAME_LENGTH],
        "status": "queued",
        "created_at": now(),
        "engine_version": xcs_engine.ENGINE_VERSION,
        "platform": xcs_engine.PLATFORM,
    }
    identity = {"id": new_id(), "number": 0, "seed": spec.seed, "problems": spec.problems}
    return Record(RunSummary.model_validate(start | fields | identity), details.model_dump_json())


class Intake:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._database = scheduler.job_cache.database
        self._numbers = count(self._database.peek(runs.last_number) + 1)

    def check_room(self, more: int) -> None:
        queued = len(self._scheduler.lanes)
        if queued + more > limits.MAX_QUEUED_RUNS:
            raise TooLargeError(
                f"The queue holds at most {limits.MAX_QUEUED_RUNS:,} unfinished runs. "
                f"It has {queued:,}, and this would add {more:,}."
            )

    async def add(
        self,
        records: Sequence[Record],
        group: Group | None = None,
        contents: Callable[[Connection], None] | None = None,
    ) -> None:
        """Store the runs, their group and any `contents` of theirs, all or nothing."""
        active = [record for record in records if record.summary.status in ACTIVE]
        self.check_room(len(active))
        for record in records:
            record.summary.update(number=next(self._numbers), group_id=group and group.id)

        def insert(db: Connection) -> None:
            if group and not groups.find(db, group.id):
                groups.insert(db, group)
            keys = [record.details.spec.environment.data_hash() for record in records]
            for record, key in zip(records, keys, strict=True):
                runs.insert(db, record, key)
            if contents:
                contents(db)
            # Checked in this transaction, since deleting another run may take the table along.
            for key in filter(None, set(keys)):
                if not tables.exists(db, key):
                    raise InvalidError("environment", NO_SUCH_TABLE)
                tables.claim(db, key)

        await self._database.write(insert)
        for record in active:
            self._scheduler.admit(Job(record.copy()))
        self._scheduler.dispatch()
