"""Exports runs, one state at a time, whatever their status."""

from collections.abc import Sequence
from itertools import accumulate
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from anyio import to_thread
from pydantic_core import to_json

from xcs_dashboard.archive import layout
from xcs_dashboard.columns import Columns
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.service.turns import reserve
from xcs_dashboard.store import states
from xcs_engine.spec.point import POINT


async def export_run(lab: Lab, run_id: str, file: IO[bytes]) -> None:
    await _export(lab, None, [run_id], file)


async def export_group(lab: Lab, group_id: str, file: IO[bytes]) -> None:
    run_ids = [run.id for run in await lab.groups.runs(group_id)]
    await _export(lab, await lab.groups.get(group_id), run_ids, file)


async def _export(lab: Lab, group: Group | None, run_ids: Sequence[str], file: IO[bytes]) -> None:
    manifest = layout.Manifest(format=layout.FORMAT_VERSION, group=group, runs=len(run_ids))
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(layout.MANIFEST, manifest.model_dump_json(indent=2))
        keys = {await _add_run(lab, run_id, archive, place) for place, run_id in enumerate(run_ids)}
        for key in filter(None, keys):
            await _add(archive, layout.table_name(key), await lab.table(key))


async def _add_run(lab: Lab, run_id: str, archive: ZipFile, place: int) -> str | None:
    """Add the run as it is at one moment. Returns the hash of the table that it needs."""
    view = await lab.get(run_id)
    points = view.problems_done // view.spec.record_every
    await reserve(2 * (view.full_state_bytes + points * POINT.itemsize))
    record, latest = await lab.scheduler.capture(run_id)
    run = record.summary
    await _add_metrics(archive, place, await lab.metrics(run_id, until=run.problems_done))
    kept = []
    stored = None if latest is None else states.StoredState(run.progress(), latest)
    while stored:
        kept.append(stored.progress)
        await _add(archive, layout.state_name(place, stored.progress), stored.state)
        before = stored.progress.problems_done - 1
        stored = await lab.database.read(states.newest_intact, run_id, before)
    entry = layout.Entry(summary=run, details=record.details, states=kept[::-1])
    await _add(archive, layout.entry_name(place), entry.model_dump_json(indent=2))
    return record.details.spec.environment.data_hash()


async def _add_metrics(archive: ZipFile, place: int, points: Columns) -> None:
    """Write a safetensors file. Its library would make two copies, and stall every thread."""
    ends = accumulate(values.nbytes for values in points.values())
    tensors = {
        name: {
            "dtype": f"{values.dtype.kind.upper()}{8 * values.itemsize}",
            "shape": values.shape,
            "data_offsets": (end - values.nbytes, end),
        }
        for (name, values), end in zip(points.items(), ends, strict=True)
    }
    header = to_json(tensors)

    def write() -> None:
        with archive.open(layout.metrics_name(place), "w") as member:
            member.write(len(header).to_bytes(8, "little") + header)
            for values in points.values():
                member.write(values.tobytes())

    await to_thread.run_sync(write)


async def _add(archive: ZipFile, name: str, content: bytes | str) -> None:
    await to_thread.run_sync(archive.writestr, name, content)
