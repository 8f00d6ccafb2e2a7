"""Decides whose turn it is.

Each group of runs has a lane, and so do single paced runs and single flat-out ones. Lanes take
turns, and so do the runs in a window at the front of each lane. Only those runs have a state in
memory, however long the queue is. Paced runs mostly wait, so a window would leave workers idle:
they all take turns, and when their states are too many they are kept in the store between turns.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from xcs_dashboard.service.scheduler.job import Job

WINDOW_RUNS = 64
WINDOW_BYTES = 48 * 2**20
PACED_BYTES = 128 * 2**20
OPEN_GROUP_LANES = 4
PACED, FLAT_OUT = "paced", "flat out"


@dataclass
class Lane:
    waiting: dict[Job, None] = field(default_factory=dict)  # a set that keeps its order
    window: dict[Job, int] = field(default_factory=dict)  # with the size of each full state
    last_turn: int = 0

    def fill_window(self, capacity: int) -> None:
        while self.waiting and (
            len(self.window) < 2 * capacity
            or (len(self.window) < WINDOW_RUNS and sum(self.window.values()) < WINDOW_BYTES)
        ):
            job = next(iter(self.waiting))
            del self.waiting[job]
            self.window[job] = job.record.details.full_state_bytes


class Lanes:
    def __init__(self, is_watched: Callable[[str], bool]) -> None:
        self._is_watched = is_watched
        self._singles = {PACED: Lane(), FLAT_OUT: Lane()}
        self._groups: dict[str, Lane] = {}
        self._lane_of: dict[Job, Lane] = {}
        self._turns = count(1)

    def __len__(self) -> int:
        return len(self._lane_of)

    def __iter__(self) -> Iterator[Job]:
        return iter(list(self._lane_of))

    def place(self, job: Job) -> None:
        """Put the job in the lane that now suits it, or in none if it wants no turns."""
        lane = self._lane_for(job)
        if lane is self._lane_of.get(job):
            return
        self._remove(job)
        if lane is not None:
            self._lane_of[job] = lane
            if job.state is None and lane is not self._singles[PACED]:
                lane.waiting[job] = None
            else:
                lane.window[job] = len(job.state or b"")

    def has_room_for(self, job: Job) -> bool:
        """Whether the job may hold its state in memory until its next turn."""
        paced = self._singles[PACED].window
        if job not in paced or self._is_attended(job):
            return True
        return sum(len(other.state or b"") for other in paced) <= PACED_BYTES

    def _is_attended(self, job: Job) -> bool:
        return job.stepping or self._is_watched(job.run.id)

    def _lane_for(self, job: Job) -> Lane | None:
        if not job.wants_turns or job.lacks_plugin:
            return None
        if job.stepping or job.run.pace is not None:
            return self._singles[PACED]
        if job.run.group_id is None:
            return self._singles[FLAT_OUT]
        return self._groups.setdefault(job.run.group_id, Lane())

    def _remove(self, job: Job) -> None:
        if lane := self._lane_of.pop(job, None):
            lane.waiting.pop(job, None)
            lane.window.pop(job, None)
            group = job.run.group_id
            if group and self._groups.get(group) is lane and not (lane.waiting or lane.window):
                del self._groups[group]

    def candidates(self, capacity: int) -> list[Job]:
        """The runs in a window that have no slice in flight."""
        # On a large cluster, more lanes open until there is work for every worker.
        lanes = list(self._singles.values())
        groups = iter(self._groups.values())
        lanes += islice(groups, OPEN_GROUP_LANES)
        while sum(len(lane.waiting) + len(lane.window) for lane in lanes) < capacity and (
            lane := next(groups, None)
        ):
            lanes.append(lane)
        for lane in lanes:
            lane.fill_window(capacity)
        return [job for lane in lanes for job in lane.window if job.ticket is None]

    def give_turn(self, jobs: list[Job]) -> Job:
        """Pick one of `jobs`: someone's single run first, then whichever has waited longest."""
        job = min(jobs, key=self._rank)
        job.last_turn = self._lane_of[job].last_turn = next(self._turns)
        return job

    def _rank(self, job: Job) -> tuple[bool, int, bool, int]:
        lane = self._lane_of[job]
        paced = lane is self._singles[PACED]
        attended = (paced or job.run.group_id is None) and self._is_attended(job)
        return not (paced or attended), lane.last_turn, not attended, job.last_turn
