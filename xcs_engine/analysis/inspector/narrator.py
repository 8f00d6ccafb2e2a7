"""Follows a step's events in order, and has each told as its stage."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from xcs_engine.analysis.inspector.stage import Stage, rules_in, with_copies
from xcs_engine.analysis.inspector.stages import (
    acting,
    breeding,
    matching,
    own,
    selecting,
    studying,
    updating,
    upkeep,
)
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.state.events import Happening
from xcs_engine.state.population import Population


def narrate(step: Step) -> list[Stage]:
    return list(_Narrator(step).tell())


class _Narrator:
    def __init__(self, step: Step) -> None:
        self._step = step
        self._niche: Population | None = None
        """The set that the GA is to look at next. The kernel reports it only if the GA is due."""

    def tell(self) -> Iterator[Stage]:
        for happening, alike in groupby(self._step.moments, lambda moment: moment.happening):
            moments = list(alike)
            yield from self._tell_decision(happening, moments)
            yield from self._tell_learning(happening, moments)
            yield from self._tell_ga(happening, moments)
        yield from self._tell_waiting()

    def _tell_decision(self, happening: Happening, moments: list[Moment]) -> Iterator[Stage]:
        step, moment = self._step, moments[0]
        match happening:
            case Happening.INPUT:
                yield matching.tell_input(step)
            case Happening.CONTRAST:
                yield studying.tell_contrast(step, moments)
            case Happening.MATCH:
                yield matching.tell_match(step, moment)
            case Happening.COVERING:
                yield matching.tell_covering(step, moments)
            case Happening.DELETION:
                yield upkeep.tell_deletion(step, moments)
                self._revise_niche(with_copies(rules_in(moments), -1))
            case Happening.PREDICTION if step.params.supervised:
                yield studying.tell_vote(step, moment)
            case Happening.ACTION if step.params.supervised:
                yield studying.tell_correct_set(step, moment)
            case Happening.PREDICTION:
                yield acting.tell_prediction(step, moment)
                if step.resized:
                    yield updating.tell_set_sizes(step, moment.rules, step.resized)
                if step.params.ga_site == "match_set":
                    self._niche = step.resized or moment.rules
            case Happening.ACTION:
                yield acting.tell_action(step, moment)
            case Happening.PAYOFF:
                yield acting.tell_payoff(step, moment)

    def _tell_learning(self, happening: Happening, moments: list[Moment]) -> Iterator[Stage]:
        step, moment = self._step, moments[0]
        breeds_in_action_set = step.params.ga_site == "action_set"
        match happening:
            case Happening.BEFORE_SCORING:
                self._before_update = moment
            case Happening.AFTER_SCORING:
                yield studying.tell_scoring(step, self._before_update, moment)
            case Happening.BEFORE_UPDATE:
                self._before_update = moment
                if breeds_in_action_set:
                    yield from self._tell_waiting()
            case Happening.AFTER_UPDATE:
                yield updating.tell_update(step, self._before_update, moment)
                if breeds_in_action_set:
                    self._niche = moment.rules
                self._revise_niche(moment.rules)
            case Happening.ADDITION:
                yield own.tell_addition(step, moments)
                self._revise_niche(rules_in(moments))
            case Happening.SET_SUBSUMPTION:
                yield upkeep.tell_subsumption(step, moments)
                self._revise_niche(upkeep.absorb(moments)[1])

    def _tell_ga(self, happening: Happening, moments: list[Moment]) -> Iterator[Stage]:
        step, moment = self._step, moments[0]
        match happening:
            case Happening.GA:
                stamps = np.full(len(moment.rules), moment.clock)
                self._niche, self._breeding = None, moment.rules.replace(time_stamp=stamps)
                yield selecting.tell_trigger(step, moment.rules, self._breeding)
                yield selecting.tell_selection(step, self._breeding)
            case Happening.PARENTS:
                self._family = breeding.Family(moment)
                yield selecting.tell_parents(step, self._breeding, moment.rules)
            case Happening.CROSSOVER:
                yield breeding.tell_crossover(step, self._family, moment)
                self._family.crossed = with_copies(moment.rules, 1)
            case Happening.MUTATION:
                yield breeding.tell_mutation(step, self._family, moment)
                self._family.offspring = with_copies(moment.rules, 1)
                yield breeding.tell_starting_values(step, self._family, self._family.offspring)
            case Happening.SUBSUMPTION:
                for one in moments:
                    yield upkeep.tell_subsumption(step, [one])
                self._family.settled += len(moments)
            case Happening.INSERTION:
                yield upkeep.tell_insertion(step, self._family, moments)
                self._family.settled += len(moments)

    def _tell_waiting(self) -> Iterator[Stage]:
        if self._niche and self._step.explore:
            yield selecting.tell_trigger(self._step, self._niche, None)
        self._niche = None

    def _revise_niche(self, newer: Population) -> None:
        if self._niche is None:
            return
        # Where a rule is listed twice, the later entry holds.
        latest = newer.take(slice(None, None, -1))
        _, old, new = np.intersect1d(self._niche.id, latest.id, return_indices=True)
        columns = {name: values.copy() for name, values in vars(self._niche).items()}
        for name, values in vars(latest).items():
            columns[name][old] = values[new]
        self._niche = self._niche.replace(**columns).take(columns["numerosity"] > 0)
