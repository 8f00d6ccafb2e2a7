"""Labs that last until their work is done."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from xcs_dashboard.errors import StartupError
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.service.lab import Lab, open_lab
from xcs_dashboard.workers.local import usable_cores
from xcs_dashboard.workers.protocol import Workers

_POLL_SECONDS = 0.2


def workers_for(spec: ExperimentSpec, wanted: int | None) -> int:
    """One a core unless a number is wanted, and no more than there are runs."""
    return min(wanted or usable_cores(), len(spec.resolve()) * spec.seeds)


@asynccontextmanager
async def temporary_lab(workers: int) -> AsyncIterator[Lab]:
    """Its store goes, however the work ends."""
    with tempfile.TemporaryDirectory() as data_dir:
        async with _impatient_lab(Path(data_dir), workers) as lab:
            yield lab


@asynccontextmanager
async def resumable_lab(store: Path, workers: int | Workers) -> AsyncIterator[Lab]:
    """Its store stays if the work is cut off or raises, and the next lab there goes on with it."""
    async with _impatient_lab(store, workers) as lab:
        yield lab
    shutil.rmtree(store)


@asynccontextmanager
async def _impatient_lab(data_dir: Path, workers: int | Workers) -> AsyncIterator[Lab]:
    """Raises `StartupError` as soon as no worker can be started.

    A server would go on trying, but a script must not hang.
    """
    async with open_lab(data_dir, workers) as lab:
        try:
            async with asyncio.TaskGroup() as tasks:
                watching = tasks.create_task(_raise_once_failed(lab.scheduler.workers))
                yield lab
                watching.cancel()
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None


async def _raise_once_failed(workers: Workers) -> None:
    while workers.engine != "failed":
        await asyncio.sleep(_POLL_SECONDS)
    raise StartupError(f"{workers.message} No worker starts, so nothing can run.")
