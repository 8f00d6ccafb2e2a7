"""A run while it is in memory: its record, its latest state and what is not yet saved."""

import asyncio
import time

import xcs_engine
from xcs_dashboard.columns import Columns, last_point
from xcs_dashboard.schemas.runs import ACTIVE, RunSummary
from xcs_dashboard.service.scheduler import pace
from xcs_dashboard.store.runs import Record
from xcs_dashboard.store.states import MOST_KEPT
from xcs_dashboard.workers.slices import Advanced, Slice

SLICE_SECONDS = 0.05
LONGEST_SLICE_SECONDS = 5.0
# Moving a state to a worker and back should take no more than this share of the time.
OVERHEAD_SHARE = 0.05
# A watched run updates ten times a second, unless that would cost more than the second share.
WATCHED_ROUND_SECONDS = 0.085
WATCHED_OVERHEAD_SHARE = 0.10

CHECKPOINT_SECONDS = 3.0
GROUP_CHECKPOINT_SECONDS = 10.0  # Dozens of its runs are under way at once.
CHECKPOINT_BYTES_A_SECOND = 2**20
# A young single run is saved more often, so that each point of its history is a short replay.
HISTORY_SECONDS = 0.25
HISTORY_BYTES_A_SECOND = 8 * 2**20
SMOOTHING = 0.2
WAITING = "Waiting for a plugin. "


class Job:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.state: bytes | None = None  # None until it is read from the store or computed
        self.unsaved: list[Columns] = []
        self.saved = record.summary.progress()
        self.saved_at = time.monotonic()
        self.ticket: asyncio.Event | None = None  # of the slice in flight; set if that is dropped
        self.lacks_plugin = False
        self.parking = False  # whether to let go of the state once it is saved
        self.last_turn = 0
        self.step_until = 0
        self.workers_lost = 0
        self.restart_clock()
        self._overhead = 0.0  # not known before the first slice

    @property
    def run(self) -> RunSummary:
        return self.record.summary

    @property
    def stepping(self) -> bool:
        return self.run.status == "paused" and self.step_until > self.run.problems_done

    @property
    def wants_turns(self) -> bool:
        return self.run.status in ACTIVE or self.stepping

    @property
    def paced_rate(self) -> float | None:
        return None if self.stepping else pace.rate_of(self.run)

    @property
    def checkpoint_due(self) -> bool:
        size, run = len(self.state or b""), self.run
        usual = GROUP_CHECKPOINT_SECONDS if run.group_id else CHECKPOINT_SECONDS
        if time.monotonic() - self.saved_at > max(usual, size / CHECKPOINT_BYTES_A_SECOND):
            return True
        gap = max(HISTORY_SECONDS, size / HISTORY_BYTES_A_SECOND, run.compute_seconds / MOST_KEPT)
        return not run.group_id and run.compute_seconds - self.saved.compute_seconds > gap

    def requeue(self, obstacle: str | None) -> None:
        """As the lab opens. A run that lacks its plugin takes no turns, until the next time."""
        self.run.status, self.lacks_plugin = "queued", obstacle is not None
        if obstacle or (self.run.message or "").startswith(WAITING):
            self.run.message = obstacle and WAITING + obstacle

    def drop_slice(self) -> None:
        """Make the result of any slice in flight void."""
        if self.ticket:
            self.ticket.set()
        self.ticket = None

    def restart_clock(self) -> None:
        """Forget the recent speed, after a change of status or pace."""
        self._advanced_at = time.monotonic()
        self._metronome = pace.Metronome(self._advanced_at)
        self._recent_problems = self._recent_seconds = self._recent_learning = 0.0
        self.run.update(rate=None, seconds_left=None)

    def begin(self) -> None:
        """Take the first turn since being queued."""
        self.run.status = "running"
        self.restart_clock()
        rate = self.paced_rate
        if rate and self.run.pace == "auto" and self.run.problems_done == 0:
            # A short head start puts the first point on the page at once.
            head_start = (self.record.details.spec.record_every + 0.5) / rate
            self._metronome = pace.Metronome(self._advanced_at - head_start)

    def due(self) -> float:
        """When the job may have its next slice, on the monotonic clock."""
        rate = self.paced_rate
        return 0 if rate is None or self.run.status == "queued" else self._metronome.due(rate)

    def next_slice(self, usual_overhead: float, *, watched: bool) -> Slice:
        self._overhead = self._overhead or usual_overhead
        run, rate = self.run, self.paced_rate
        problems = (self.step_until if self.stepping else run.problems) - run.problems_done
        if rate is not None:
            problems = min(problems, self._metronome.earned(rate, time.monotonic()))
        return Slice(self.record.details.spec, self.state, self._seconds(watched), problems)

    def take(self, result: Advanced, round_trip: float) -> None:
        """Move the run on by a slice's result."""
        run, points = self.run, result.points
        problems = result.problems_done - run.problems_done
        # Compiling happens once, so it tells nothing of speed and is not made up for.
        round_trip -= result.compiling_seconds
        self._advanced_at += result.compiling_seconds
        self._metronome.postpone(result.compiling_seconds)
        if (rate := self.paced_rate) is not None:
            self._metronome.spend(rate, problems)
        self.state, self.workers_lost = result.state, 0
        if len(points["problems"]):
            self.unsaved.append(points)
            run.latest = last_point(points)
        run.update(
            problems_done=result.problems_done,
            solved_at=result.solved_at,
            standing=result.standing,
            compute_seconds=run.compute_seconds + result.seconds,
            engine_version=xcs_engine.ENGINE_VERSION,
            platform=result.platform,
            notices=result.notices,
        )
        # One hiccup must not make the next slices long, so the estimate rises only slowly.
        overhead = min(max(0.0, round_trip - result.seconds), 4 * self._overhead)
        self._overhead += SMOOTHING * (overhead - self._overhead)
        if run.status == "running":
            self._measure_speed(problems, result.seconds)

    def _seconds(self, watched: bool) -> float:
        overhead = self._overhead
        seconds = max(SLICE_SECONDS, overhead / OVERHEAD_SHARE)
        if watched:
            cheapest = overhead / WATCHED_OVERHEAD_SHARE - overhead
            seconds = min(seconds, max(WATCHED_ROUND_SECONDS - overhead, cheapest))
        return min(seconds, LONGEST_SLICE_SECONDS)

    def _measure_speed(self, problems: int, learning_seconds: float) -> None:
        now, kept = time.monotonic(), 1 - SMOOTHING
        self._recent_problems = kept * self._recent_problems + problems
        self._recent_seconds = kept * self._recent_seconds + now - self._advanced_at
        self._recent_learning = kept * self._recent_learning + learning_seconds
        self._advanced_at = now
        if self._recent_problems and self._recent_learning and self._recent_seconds:
            rate = self._recent_problems / self._recent_seconds
            unhindered = self._recent_problems / self._recent_learning
            fastest = rate if self.run.pace is None else unhindered
            self.run.update(rate=rate, seconds_left=pace.seconds_left(self.run, fastest))
