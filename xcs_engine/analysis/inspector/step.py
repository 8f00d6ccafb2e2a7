"""What is kept of the one step that is to be told."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from xcs_engine.analysis.inspector.votes import total_vote
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.spec.plugins.operators import OPERATORS, Operator
from xcs_engine.state.events import Event, Happening
from xcs_engine.state.population import Population

if TYPE_CHECKING:
    from xcs_engine import Run

MAX_LISTED_RULES = 500


@dataclass(frozen=True)
class Moment(Event):
    totals: dict[str, float]
    """The sums and means over the whole population that the happening depends on."""


@dataclass
class Step:
    run: Run
    """The copy that is being traced."""
    explore: bool
    previous_payoff: float | None
    """None on a problem's first step."""
    picked: int | None
    """The id of the rule to work the formulas out for."""
    moments: list[Moment] = field(default_factory=list)
    ended: bool = False
    timed_out: bool = False
    resized: Population | None = None
    """[M] after its rules have estimated its size, if they do."""

    def __post_init__(self) -> None:
        self.params, self.info = self.run.spec.params, self.run.info
        self.wording = self.run.spec.environment.wording()
        self.problems_done = self.run.problems_done
        self.has_choice = self.info.measure != "error"
        self.learns = self.explore or self.params.update_on_exploit

    def note(self, event: Event) -> None:
        """Call it from the observer, while the run stands at this event."""
        self.moments.append(Moment(**vars(event), totals=self._totals(event.happening)))
        match event.happening:
            case Happening.ACTION if self.learns and self.params.set_size_from == "match_set":
                self.resized = self.run.matching_packed(event.situation)
            case Happening.AFTER_SCORING:
                self.ended = True
            case Happening.PAYOFF:
                row, action = self.first(Happening.INPUT), self.first(Happening.ACTION)
                self.ended = self.run.ends_problem(int(row.value), int(action.value))

    def _totals(self, happening: Happening) -> dict[str, float]:
        if happening not in (Happening.MATCH, Happening.PARENTS, Happening.DELETION):
            return {}
        rules = self.run.population()
        if not (copies := int(rules.numerosity.sum())):
            return {}
        totals = {
            "copies": copies,
            "prediction_mean": rules.prediction @ rules.numerosity / copies,
            "error_mean": rules.error @ rules.numerosity / copies,
            "fitness_mean": rules.fitness.sum() / copies,
        }
        if happening == Happening.DELETION and not self.operator(Hook.DELETION_VOTE):
            totals["votes"] = total_vote(self.params, rules, totals["fitness_mean"])
        return totals

    def operator(self, hook: Hook) -> Operator | None:
        """The user's function that runs in place of the built-in one, if any does."""
        return OPERATORS.get(hook.key_of(getattr(self.params, hook.key)))

    def first(self, happening: Happening) -> Moment:
        return next(moment for moment in self.moments if moment.happening == happening)

    def pick(self, rules: Population, *kin: Population) -> int:
        """The position of the rule to work through. `kin` are the same rules under other ids.

        That is the one asked for, or else the most numerous of [A], or else the first.
        """
        acting = self.first(Happening.ACTION).rules
        wanted = [self.picked, *acting.id[acting.most_numerous()[:1]]]
        for rule_id in wanted:
            for ids in (rules.id, *(others.id for others in kin)):
                if len(found := np.flatnonzero(ids == rule_id)):
                    return int(found[0])
        return 0

    def pick_in_set(self, rules: Population) -> int:
        """The same for a set, which is listed from its most numerous rule down."""
        listed = rules.most_numerous()[:MAX_LISTED_RULES]
        return int(listed[self.pick(rules.take(listed))])

    def sheet(self, rules: Population, row: int, **given: Any) -> Worksheet:
        columns = rules.columns() | {"generality": rules.generality(self.info)}
        return Worksheet(self.params, row, **(columns | given))
