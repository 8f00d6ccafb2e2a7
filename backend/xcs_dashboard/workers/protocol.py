"""What the scheduler needs from a set of workers."""

from collections.abc import Callable
from typing import Literal, Protocol

from xcs_dashboard.workers.slices import Answer, Slice

EngineStatus = Literal["compiling", "ready", "failed"]


class WorkerLostError(Exception):
    """The worker went away while it had a slice. The text says how."""


class Workers(Protocol):
    usual_overhead: float
    """Seconds that sending a small state there and back takes, until a run has measured its own."""

    @property
    def capacity(self) -> int:
        """How many slices can be computed at once, now."""

    @property
    def engine(self) -> EngineStatus: ...

    @property
    def message(self) -> str | None:
        """What is wrong with the workers, if anything."""

    async def start(self, on_change: Callable[[], None]) -> None:
        """Start in the background, and call `on_change` whenever the capacity changes."""

    async def submit(self, work: Slice) -> Answer:
        """Compute one slice, or raise `WorkerLostError`. Cancelling it frees the worker."""

    async def close(self) -> None: ...
