"""Exports runs, one state at a time, whatever their status."""

import asyncio
from collections.abc import Sequence
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import safetensors.numpy

from xcs_dashboard.archive import layout
from xcs_dashboard.lab import Lab
from xcs_dashboard.models import Group
from xcs_dashboard.store import states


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
            await _add(archive, layout.constant_name(key), await lab.constant(key))


async def _add_run(lab: Lab, run_id: str, archive: ZipFile, place: int) -> str | None:
    """Add the run as it is at one moment. Returns the hash of the constant that it needs."""
    record, latest = await lab.scheduler.capture(run_id)
    run = record.summary
    points = await lab.metrics(run_id, until=run.problems_done)
    await _add(archive, layout.metrics_name(place), safetensors.numpy.save(points))
    kept = []
    snapshot = None if latest is None else states.Snapshot(run.progress(), latest)
    while snapshot:
        kept.append(snapshot.progress)
        await _add(archive, layout.state_name(place, snapshot.progress), snapshot.state)
        before = snapshot.progress.problems_done - 1
        snapshot = await lab.database.read(states.newest_intact, run_id, before)
    entry = layout.Entry(summary=run, details=record.details, states=kept[::-1])
    await _add(archive, layout.entry_name(place), entry.model_dump_json(indent=2))
    return record.details.spec.environment.data_hash()


async def _add(archive: ZipFile, name: str, content: bytes | str) -> None:
    await asyncio.to_thread(archive.writestr, name, content)
