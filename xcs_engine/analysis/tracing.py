"""One real problem, step by step, as the kernel reports it while it runs on a copy."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from xcs_engine.analysis.inputs import word_input
from xcs_engine.analysis.probing import offered
from xcs_engine.analysis.rules import View
from xcs_engine.analysis.stages import Narrator, Stage
from xcs_engine.errors import refusal
from xcs_engine.events import Event, Happening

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
    macroclassifiers: int = Field(description="The size of the population before the problem.")
    predictions: list[float | None]
    stages: list[Stage]


@dataclass
class _Recorder:
    """Outlines every step but keeps the events of one, since a problem may have thousands."""

    first_wanted: int
    sought: Sought | None
    steps: list[StepOutline] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    found: int | None = None
    explore: bool = True

    def __call__(self, event: Event) -> None:
        happening, steps = event.happening, self.steps
        if happening == Happening.PROBLEM:
            self.explore = bool(event.value)
            return
        if happening == Happening.INPUT:
            number = steps[-1].number + 1 if steps and steps[-1].explore == self.explore else 1
            steps.append(
                StepOutline(
                    explore=self.explore,
                    number=number,
                    row=int(event.value),
                    action=0,
                    payoff=0,
                    events=[],
                )
            )
            if self.found is None:
                self.events = []
        elif happening == Happening.ACTION:
            steps[-1].action = int(event.value)
        elif happening == Happening.PAYOFF:
            steps[-1].payoff = event.value
        elif happening in _SOUGHT and _SOUGHT[happening] not in steps[-1].events:
            steps[-1].events.append(_SOUGHT[happening])

        step = len(steps) - 1
        is_wanted = step >= self.first_wanted and self.sought in (None, *steps[-1].events)
        if self.found is None and is_wanted:
            self.found = step
        if self.found in (None, step):
            self.events.append(event)


def trace(run: Run, ahead: int = 0, step: int = 0, seek: Sought | None = None) -> Trace:
    """Trace a step of the run's next problem, or of the one `ahead` problems after that.

    With `seek`, trace the first step from there on in which that happens. The run is not changed.
    """
    if not 0 <= ahead <= MAX_AHEAD:
        raise refusal("problem", f"A trace can look at most {MAX_AHEAD:,} problems ahead", ahead)
    state, environment = run.to_bytes(history=False), run.spec.environment
    copy = type(run).from_bytes(state, run.data, verify=False, environment=environment)
    deadline = time.monotonic() + MAX_SECONDS
    while copy.problems_done < run.problems_done + ahead:
        if time.monotonic() > deadline:
            raise refusal("problem", "This is too far ahead. Let the run get nearer first", ahead)
        copy.advance(min(run.problems_done + ahead - copy.problems_done, 16))

    while True:
        size, recorder = len(copy.population()), _Recorder(step, seek)
        copy.observe(recorder)
        copy.advance(1)
        if recorder.found is not None:
            break
        if seek is None:
            raise refusal("step", f"This problem's steps are 0 to {len(recorder.steps) - 1}", step)
        step, searched = 0, copy.problems_done - run.problems_done
        if searched > MAX_AHEAD or time.monotonic() > deadline:
            message = f"There is none in the next {searched - ahead:,} problems"
            raise refusal("seek", message, seek)

    steps, events = recorder.steps, recorder.events
    outline, following = steps[recorder.found], steps[recorder.found + 1 :]
    is_last = not following or following[0].number == 1
    narrator = Narrator(run.spec, outline.explore, outline.number == 1, is_last)
    predicted = next(event for event in events if event.happening == Happening.PREDICTION)
    return Trace(
        problems_done=run.problems_done,
        problem=copy.problems_done,
        steps=steps,
        step=recorder.found,
        input=word_input(run.spec.environment, events[0].situation),
        macroclassifiers=size,
        predictions=offered(predicted.predictions),
        stages=narrator.tell(events),
    )
