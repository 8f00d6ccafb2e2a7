"""Imports an archive: all of it is checked first, and then all of it is stored in one commit."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import IO, Any

import numpy as np

import xcs_engine
from xcs_dashboard import limits
from xcs_dashboard.archive import layout
from xcs_dashboard.archive.members import Members, damaged
from xcs_dashboard.columns import Columns, last_point
from xcs_dashboard.errors import InvalidError, TooLargeError
from xcs_dashboard.schemas.runs import ACTIVE, Group, Progress, RunView, new_id
from xcs_dashboard.service.intake import describe_spec, new_record
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.store import metrics, states, tables
from xcs_dashboard.store.runs import Record
from xcs_dashboard.workers.slices import GOAL
from xcs_engine import RunSpec
from xcs_engine.environments.parsing import MissingEnvironment
from xcs_engine.limits import MAX_POINTS
from xcs_engine.spec.point import COLUMNS, OPTIONAL

ZIP_SIGNATURE = b"PK\x03\x04"
# Generous bounds, which only have to keep a small file from unpacking into a vast one.
BYTES_A_POINT = 256
SPARE_BYTES = 64 * 2**20


async def import_archive(
    lab: Lab, file: IO[bytes], check_definition: Callable[[dict[str, Any]], object] | None = None
) -> RunView | Group:
    """Add an export's runs under new ids. Those that were under way arrive paused.

    A file that holds `Run.to_bytes()` is taken too.
    """
    await lab.states.load_engine()
    file.seek(0)
    if file.read(len(ZIP_SIGNATURE)) != ZIP_SIGNATURE:
        run = await asyncio.to_thread(_read_saved_run, file)
        return await lab.create(run.spec, start=run, paused=True)
    contents = await asyncio.to_thread(Contents, file)
    group = contents.manifest.group
    if group:
        if check_definition:
            await asyncio.to_thread(check_definition, group.definition)
        group = group.model_copy(update={"id": new_id()})
    await asyncio.to_thread(contents.check)
    await lab.intake.add(contents.records, group, contents.store)
    return group or contents.records[0].view()


def _read_saved_run(file: IO[bytes]) -> "xcs_engine.Run":
    if file.seek(0, 2) > limits.MAX_UPLOAD_BYTES:
        raise TooLargeError(f"A saved run may be at most {limits.MAX_UPLOAD_BYTES // 2**20} MiB.")
    file.seek(0)
    try:
        return xcs_engine.Run.from_bytes(file.read())
    except xcs_engine.StateError as error:
        raise InvalidError(
            "file", f"Choose an exported .xcs.zip file or a saved run. {error}"
        ) from None


class Contents:
    def __init__(self, file: IO[bytes]) -> None:
        self._members = Members(file)
        version = self._members.document(layout.MANIFEST, layout.Header).format
        if version > layout.FORMAT_VERSION:
            raise InvalidError(
                "file",
                f"This export has format {version}, from a newer xcs-dashboard; this one reads "
                f"up to format {layout.FORMAT_VERSION}. Upgrade to open it.",
            )
        self.manifest = self._members.document(layout.MANIFEST, layout.Manifest)
        if self.manifest.group is None and self.manifest.runs != 1:
            raise damaged("it has several runs and no experiment")
        self.records: list[Record] = []
        self._states: list[list[Progress]] = []
        self._table: tuple[str, bytes] | None = None

    def check(self) -> None:
        for place in range(self.manifest.runs):
            self._check_run(place, self._members.document(layout.entry_name(place), layout.Entry))

    def store(self, db: Connection) -> None:
        """Copy the checked members into the store. Reading them again keeps memory small."""
        for place, record in enumerate(self.records):
            run_id, spec = record.summary.id, record.details.spec
            for progress in self._states[place]:
                states.put(
                    db, run_id, states.StoredState(progress, self._state(place, progress, record))
                )
            metrics.append(db, run_id, self._points(place, record))
            if (key := spec.environment.data_hash()) and not tables.exists(db, key):
                tables.put(db, self._data(spec) or b"")

    def _check_run(self, place: int, entry: layout.Entry) -> None:
        run, spec = entry.summary, entry.details.spec
        if self.manifest.group and run.variant is None:
            raise damaged(f"run {place} belongs to no variant")
        counts = [progress.problems_done for progress in entry.states]
        last = counts[-1] if counts else 0 if entry.details.from_spec else None
        if counts != sorted(set(counts)) or last != run.problems_done:
            raise damaged(f"run {place} lacks its latest state")
        fields = run.model_dump(exclude={"rate", "seconds_left"})
        fields |= {"status": "paused" if run.status in ACTIVE else run.status}
        fields |= {} if self.manifest.group else {"variant": None}
        details = describe_spec(
            spec, from_spec=entry.details.from_spec, parent=entry.details.parent
        )
        record = new_record(details, **fields)
        data = self._data(spec)
        expected: Columns = {}
        for progress in entry.states:
            opened = xcs_engine.Run.from_bytes(self._state(place, progress, record), data)
            expected = opened.metrics()
            record.summary.update(solved_at=opened.solved_at, standing=opened.standing())
            agrees = opened.problems_done == progress.problems_done and _same_task(
                opened.spec, spec
            )
            if not agrees or len(expected["problems"]):
                raise damaged(f"a state of run {place} does not belong to it")
        points = self._points(place, record)
        if isinstance(spec.environment, MissingEnvironment):  # Only the task could say.
            expected |= {name: np.empty(0, COLUMNS[name]) for name in OPTIONAL & points.keys()}
        if not _are_curves(points, expected, run.problems_done):
            raise damaged(f"the curves of run {place} do not belong to it")
        record.summary.latest = last_point(points)
        self.records.append(record)
        self._states.append(entry.states)

    def _state(self, place: int, progress: Progress, record: Record) -> bytes:
        limit = 4 * record.details.full_state_bytes + SPARE_BYTES
        return self._members.read(layout.state_name(place, progress), limit)

    def _points(self, place: int, record: Record) -> Columns:
        most = min(record.summary.problems_done, MAX_POINTS) + 64
        return self._members.columns(layout.metrics_name(place), most * BYTES_A_POINT)

    def _data(self, spec: RunSpec) -> bytes | None:
        key = spec.environment.data_hash()
        if key is None:
            return None
        if self._table is None or self._table[0] != key:
            data = self._members.read(layout.table_name(key), limits.MAX_UPLOAD_BYTES)
            if tables.hash_of(data) != key:
                raise damaged("a table does not match its hash")
            self._table = key, data
        return self._table[1]


def _same_task(one: RunSpec, other: RunSpec) -> bool:
    free = {"name", *GOAL}
    return one.model_dump(exclude=free) == other.model_dump(exclude=free)


def _are_curves(points: Columns, expected: Columns, problems_done: int) -> bool:
    """Whether the points have the engine's own columns, and lie in order within the run."""
    problems = points.get("problems")
    if problems is None or problems.ndim != 1:
        return False
    if not len(problems):
        return all(values.shape == (0,) for values in points.values())
    shapes = {name: (values.dtype, problems.shape) for name, values in expected.items()}
    return (
        {name: (values.dtype, values.shape) for name, values in points.items()} == shapes
        and bool(np.all(problems[1:] > problems[:-1]))
        and all(np.isfinite(values).all() for values in points.values())
        and 0 < problems[0] <= problems[-1] <= problems_done
    )
