"""The work that a worker does: advance a run's state for a moment and hand it back."""

import threading
import time
import warnings
from dataclasses import dataclass
from importlib.metadata import version

from cachetools import LRUCache

import xcs_engine
from xcs_dashboard.columns import Columns
from xcs_dashboard.workers.parcels import Parcel
from xcs_engine import RunSpec
from xcs_engine.errors import PluginWarning, word_error
from xcs_engine.spec.plugins.origins import plugins_fault

# The parts of a spec that say only where a run ends, and that extending it changes.
GOAL = ("problems", "target_performance")
TABLE_BYTES_KEPT = 256 * 2**20
# A slice ends early at this many points, which bounds the memory that they take.
POINTS_A_SLICE = 50_000
# Taking up a run's operators is quicker than this, unless they are compiled first.
COMPILING_SECONDS = 0.1

# A worker keeps tables, and the run that each thread last advanced. Both only save time.
_kept: list["_Kept"] = []
_tables: LRUCache[str, bytes] = LRUCache(
    TABLE_BYTES_KEPT, getsizeof=lambda data: min(len(data), TABLE_BYTES_KEPT)
)
_lock = threading.Lock()  # A Dask worker may have several threads.


@dataclass(frozen=True)
class Slice:
    spec: RunSpec | Parcel
    state: bytes | None  # None to begin the run
    seconds: float
    max_problems: int
    table: bytes | None = None  # sent only after a worker has answered `NeedsTable`


@dataclass(frozen=True)
class Advanced:
    state: bytes
    points: Columns
    problems_done: int
    solved_at: int | None
    standing: dict[str, float]
    finished: bool
    seconds: float  # spent learning, without loading and saving the state
    platform: str
    compiling_seconds: float
    notices: list[str]


@dataclass(frozen=True)
class NeedsTable:
    """The worker does not hold the run's table. Send the slice again with it."""


@dataclass(frozen=True)
class Failed:
    cause: str


Answer = Advanced | NeedsTable | Failed


@dataclass
class _Kept:
    run: "xcs_engine.Run"
    spec: RunSpec | Parcel
    state: bytes = b""

    def continues_with(self, work: Slice) -> bool:
        return self.state == work.state and self.spec == work.spec


def versions() -> str:
    """What a worker must share with the server for its slices to count."""
    return f"engine {xcs_engine.ENGINE_VERSION} in xcs-dashboard {version('xcs-dashboard')}"


def prepare() -> None:
    """Load the engine. A run's notices are shown with the run, so they need no warning."""
    warnings.filterwarnings("ignore", category=PluginWarning)
    xcs_engine.warm_up(everything=False)


def compute(work: Slice) -> Answer:
    try:
        kept = _recall_run(work) or _open(work)
        return _advance(kept, work) if kept else NeedsTable()
    except (Exception, SystemExit) as error:
        return Failed(plugins_fault(error) or word_error(error))


def open_run(spec: RunSpec, state: bytes | None, data: bytes | None) -> "xcs_engine.Run":
    """The run at a state that this server saved, or at its start if there is none."""
    if state is None:
        return xcs_engine.Run(spec, data)
    run = xcs_engine.Run.from_bytes(state, data, verify=False, environment=spec.environment)
    goal = {name: getattr(spec, name) for name in GOAL}
    extended = any(getattr(run.spec, name) != value for name, value in goal.items())
    return run.fork(goal) if extended else run


def _recall_run(work: Slice) -> _Kept | None:
    """If it is not here, another is let go: two large runs need not be in memory at once."""
    with _lock:
        for place, kept in enumerate(_kept):
            if kept.continues_with(work):
                return _kept.pop(place)
        del _kept[:1]
    return None


def _open(work: Slice) -> _Kept | None:
    """None if the run's table is not here."""
    spec = work.spec.open() if isinstance(work.spec, Parcel) else work.spec
    key = spec.environment.data_hash()
    data = None if key is None else _recall(key, work.table)
    if key is not None and data is None:
        return None
    return _Kept(open_run(spec, work.state, data), work.spec)


def _advance(kept: _Kept, work: Slice) -> Advanced:
    run = kept.run
    opened = time.perf_counter()
    run.advance(0)  # which takes up its operators
    started = time.perf_counter()
    run.advance_for(work.seconds, min(work.max_problems, POINTS_A_SLICE * run.spec.record_every))
    seconds = time.perf_counter() - started
    kept.state = run.to_bytes(history=False)
    answer = Advanced(
        state=kept.state,
        points=run.take_metrics(),
        problems_done=run.problems_done,
        solved_at=run.solved_at,
        standing=run.standing(),
        finished=run.finished,
        seconds=seconds,
        platform=xcs_engine.PLATFORM,
        compiling_seconds=started - opened if started - opened > COMPILING_SECONDS else 0,
        notices=run.notices,
    )
    if not run.finished:
        with _lock:
            _kept.append(kept)
    return answer


def _recall(key: str, sent: bytes | None) -> bytes | None:
    with _lock:
        if sent is not None:
            _tables[key] = sent
        return _tables.get(key)
