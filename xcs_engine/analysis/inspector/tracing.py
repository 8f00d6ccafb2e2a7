"""One real problem, step by step, as the kernel reports it while it runs on a copy."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from xcs_engine.analysis.inspector.narrator import narrate
from xcs_engine.analysis.inspector.stage import Stage
from xcs_engine.analysis.inspector.step import Step
from xcs_engine.analysis.probing import offered
from xcs_engine.analysis.rules import View
from xcs_engine.errors import refusal
from xcs_engine.state.events import Event, Happening

if TYPE_CHECKING:
    from xcs_engine import Run

MAX_AHEAD = 10_000
MAX_SECONDS = 5.0

Sought = Literal["covering", "ga", "subsumption", "deletion"]
_SOUGHT: dict[Happening, Sought] = {
    Happening.COVERING: "covering",
    Happening.GA: "ga",
    Happening.SUBSUMPTION: "subsumption",
    Happening.SET_SUBSUMPTION: "subsumption",
    Happening.DELETION: "deletion",
}


class StepOutline(BaseModel):
    explore: bool = Field(description="It belongs to the explore problem, not the test after it.")
    number: int = Field(description="Its place in its problem, from 1.")
    row: int = Field(description="In the woods, the blank cell.")
    action: int
    payoff: float
    events: list[Sought]


class Trace(View):
    problem: int = Field(description="The number of the explore problem, from 1.")
    steps: list[StepOutline] = Field(description="Its steps, then those of its test problem.")
    step: int = Field(description="Which of the steps the rest describes.")
    input: str
    timed_out: bool = Field(description="This step was the last, though the problem had not ended.")
    macroclassifiers: int = Field(description="The size of the population before the problem.")
    predictions: list[float | None]
    stages: list[Stage]


@dataclass
class _Recorder:
    """Outlines every step but keeps the events of one at most, since there may be thousands."""

    run: Run
    wanted: int | None = None
    picked: int | None = None
    steps: list[StepOutline] = field(default_factory=list)
    kept: Step | None = None
    explore: bool = True

    def play(self) -> None:
        self.run.observe(self._note)
        self.run.advance(1)
        self.run.observe(None)

    def _note(self, event: Event) -> None:
        happening, steps = event.happening, self.steps
        if happening == Happening.PROBLEM:
            self.explore = bool(event.value)
            return
        if happening == Happening.INPUT:
            self._begin_step(int(event.value))
        elif happening == Happening.ACTION:
            steps[-1].action = int(event.value)
        elif happening == Happening.PAYOFF:
            steps[-1].payoff = event.value
        elif happening in _SOUGHT and _SOUGHT[happening] not in steps[-1].events:
            steps[-1].events.append(_SOUGHT[happening])
        if self.kept and len(steps) - 1 == self.wanted:
            self.kept.note(event)

    def _begin_step(self, row: int) -> None:
        steps, explore = self.steps, self.explore
        previous = steps[-1] if steps and steps[-1].explore == explore else None
        if len(steps) == self.wanted:
            self.kept = Step(self.run, explore, previous.payoff if previous else None, self.picked)
        number = previous.number + 1 if previous else 1
        state = self.run.spec.environment.state_of(row)
        steps.append(
            StepOutline(explore=explore, number=number, row=state, action=0, payoff=0, events=[])
        )


def trace(
    run: Run, ahead: int = 0, step: int = 0, seek: Sought | None = None, rule: int | None = None
) -> Trace:
    """Trace a step of the run's next problem, or of the one `ahead` problems after that.

    With `seek`, trace the first step from there on in which that happens. Each stage works its
    formulas out for the rule whose id is `rule`, if it lists that one. The run is not changed.
    """
    if not 0 <= ahead <= MAX_AHEAD:
        raise refusal("problem", f"A trace can look at most {MAX_AHEAD:,} problems ahead", ahead)
    copy, deadline = _copy(run), time.monotonic() + MAX_SECONDS
    while copy.problems_done < run.problems_done + ahead:
        if time.monotonic() > deadline:
            raise refusal("problem", "This is too far ahead. Let the run get nearer first", ahead)
        copy.advance(min(run.problems_done + ahead - copy.problems_done, 16))
    if seek is not None:
        further, step = _seek(_copy(copy), seek, step, MAX_AHEAD - ahead, deadline)
        copy.advance(further)

    size, recorder = len(copy.population()), _Recorder(copy, step, rule)
    recorder.play()
    steps, kept = recorder.steps, recorder.kept
    if kept is None:
        raise refusal("step", f"This problem's steps are 0 to {len(steps) - 1}", step)
    is_last = step + 1 == len(steps) or steps[step + 1].number == 1
    kept.timed_out = is_last and not kept.ended
    return Trace(
        problems_done=run.problems_done,
        problem=copy.problems_done,
        steps=steps,
        step=step,
        input=run.spec.environment.wording().input(kept.first(Happening.INPUT).situation),
        timed_out=kept.timed_out,
        macroclassifiers=size,
        predictions=offered(kept.first(Happening.PREDICTION).predictions),
        stages=narrate(kept),
    )


def _copy(run: Run) -> Run:
    state = run.to_bytes(history=False)
    return type(run).from_bytes(state, run.data, verify=False, environment=run.spec.environment)


def _seek(scout: Run, sought: Sought, step: int, reach: int, deadline: float) -> tuple[int, int]:
    """Play on from this step to the event. Returns the problems passed, and the event's step."""
    if sought == "ga" and not scout.spec.params.has_ga:
        raise refusal("seek", "The GA is off in this run", sought)
    for further in range(reach + 1):
        recorder = _Recorder(scout)
        recorder.play()
        for found in range(0 if further else step, len(recorder.steps)):
            if sought in recorder.steps[found].events:
                return further, found
        if time.monotonic() > deadline:
            break
    raise refusal("seek", f"There is none in the next {further + 1:,} problems", sought)
