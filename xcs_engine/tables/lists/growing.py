"""Grow a list a rule at a time, so that the rows that each rule takes are mostly of one class.

A step inserts the candidate that lowers the list's impurity most, wherever it does so. Then each
rule in turn may move its bounds, drop terms, change places or go. Every bound has a price, which
keeps out those that fit only noise.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xcs_engine.state.population import Population
from xcs_engine.tables.lists.candidates import candidates_from
from xcs_engine.tables.lists.edges import Terms
from xcs_engine.tables.lists.row_sets import Bits, Floats, Indices, RowSets, impurity

PRICE, PRICE_A_SLOT = 1.0, 0.5
SHORTLIST = 3
POOL_PRICE = 0.5
# In a list for many classes, only so many of the last rules are still open to change.
_OPEN_RULES = 12
_SLIGHT = 1e-6


class Rule(NamedTuple):
    terms: Terms
    rows: Bits
    """All that it matches, whether or not an earlier rule takes them."""
    origin: int


class _Offer(NamedTuple):
    gain: float
    place: int
    rule: Rule


def taken_by(rules: list[Rule], among: Bits) -> Bits:
    """[word, rule]: the rows that each is the first to match. The default's come last."""
    taken = np.empty((len(among), len(rules) + 1), np.uint64)
    for place, rule in enumerate(rules):
        taken[:, place], among = among & rule.rows, among & ~rule.rows
    taken[:, -1] = among
    return taken


class Grower:
    def __init__(self, population: Population, rows: RowSets, among: Bits) -> None:
        """Only the rows `among` have any say."""
        self._rows, self._among, self._edges = rows, among, rows.edges
        self._candidates = candidates_from(population, rows, among)
        weights = rows.weigh(among)
        # About what a split at random gains.
        noise = impurity(weights) / max(weights.sum(), _SLIGHT)
        choices = np.log(np.maximum(self._edges.slots - 1, 1))[self._edges.column]
        self._prices = self._edges.is_bound * noise * (PRICE + PRICE_A_SLOT * choices)

    def lists(self, most: int) -> list[list[Rule]]:
        """For each size from 0 to `most`, the best list found that is no longer."""
        best: list[list[Rule]] = [[]] * (most + 1)
        for _, rules in zip(range(most + most // 2 + 1), self._steps(), strict=False):
            needed = self._without_idle(rules)
            if len(needed) > most:
                break
            best[len(needed) :] = [needed] * (most + 1 - len(needed))
        return best

    def _steps(self) -> Iterator[list[Rule]]:
        rules: list[Rule] = []
        while offer := self._best_offer(rules):
            rules = [*rules[: offer.place], offer.rule, *rules[offer.place :]]
            for rule in rules[-_OPEN_RULES:]:
                rules = [other for other in rules if other is not rule]
                offer = self._improved(rule, rules)
                if offer.gain > _SLIGHT:
                    rules.insert(offer.place, offer.rule)
            yield rules

    def _best_offer(self, rules: list[Rule]) -> _Offer | None:
        terms, rows, origins = self._candidates
        gains = self._gains(rows, self._open(rules)).max(axis=0) - POOL_PRICE * self._price(terms)
        ranked = np.argsort(-gains, kind="stable")
        # The best few are often one rule with its bounds a little apart.
        columns = self._edges.column[terms[ranked[:100], :, 0]].tolist()
        distinct = dict(zip(map(tuple, columns[::-1]), ranked[:100][::-1].tolist(), strict=True))
        shortlist = sorted(distinct.values(), key=lambda at: -gains[at])[:SHORTLIST]
        offers = [
            self._improved(Rule(terms[at], rows[:, at], int(origins[at])), rules)
            for at in shortlist
        ]
        return max((o for o in offers if o.gain > _SLIGHT), key=lambda o: o.gain, default=None)

    def _improved(self, rule: Rule, others: list[Rule]) -> _Offer:
        """Move one bound at a time while that helps. A bound that reaches its end is dropped."""
        taken = self._open(others)
        while True:
            terms, rows = self._neighbours(rule.terms)
            by_place = self._gains(rows, taken)
            gains = by_place.max(axis=0) - self._price(terms)
            if gains.max() <= gains[0] + _SLIGHT:
                # Of equally good places the last is best, since it keeps the strongest rules first.
                from_end = int((by_place[::-1, 0] >= by_place[:, 0].max() - _SLIGHT).argmax())
                return _Offer(gains[0], len(others) - from_end, rule)
            # Of equally good bounds, the middle one leaves the widest margin.
            best = np.flatnonzero(gains >= gains.max() - _SLIGHT)
            middle = best[len(best) // 2]
            rule = Rule(terms[middle], rows[:, middle], rule.origin)

    def _neighbours(self, terms: Terms) -> tuple[Terms, Bits]:
        """The condition itself, then all that differ from it in one bound or lack one term."""
        edges, moves = self._edges, [np.array([[0, *terms[0]]])]
        for term in np.flatnonzero(edges.says_something(terms)).tolist():
            lower, upper = terms[term].tolist()
            first, last = edges.first[edges.column[lower]], edges.last[edges.column[lower]]
            move = np.full((upper - first + last - lower + 1, 3), (term, lower, upper))
            move[: upper - first, 1] = np.arange(first, upper)
            move[upper - first : -1, 2] = np.arange(lower + 1, last + 1)
            move[-1, 1:] = first, last
            moves.append(move)
        changed, bounds = np.hsplit(np.concatenate(moves), [1])
        neighbours = terms[None].repeat(len(bounds), axis=0)
        neighbours[np.arange(len(bounds)), changed[:, 0]] = bounds
        rest = self._rows.matching_but_one(terms[None])[..., 0]
        return neighbours, rest.take(changed[:, 0], axis=1) & self._rows.inside(bounds)

    def _open(self, rules: list[Rule]) -> Bits:
        return taken_by(rules, self._among)[:, -_OPEN_RULES - 1 :]

    def _gains(self, rows: Bits, taken: Bits) -> Floats:
        """[place, condition]: how far the impurity falls if it goes before the rule there."""
        before = self._rows.weigh(taken)[..., None]
        lost = self._rows.weigh(taken[:, :, None] & rows[:, None, :])
        gains = impurity(before) - impurity(before - lost)
        for place in range(len(gains) - 1, 0, -1):
            gains[place - 1] += gains[place]
            lost[:, place - 1] += lost[:, place]
        return gains - impurity(lost)

    def _price(self, terms: Terms) -> Floats:
        lower, upper = terms[..., 0], terms[..., 1]
        # "x < 5" reads more easily than "x < 5 or missing", although it has one more bound.
        plainer = self._edges.ends_gap[lower] & self._edges.is_bound[upper]
        prices = np.where(plainer, -10 * _SLIGHT, self._prices[lower]) + self._prices[upper]
        return np.asarray(prices.sum(axis=-1))

    def classes(self, rules: list[Rule]) -> Indices:
        """The class that each rule and the default would name."""
        return np.asarray(self._rows.weigh(taken_by(rules, self._among)).argmax(axis=0))

    def _without_idle(self, rules: list[Rule]) -> list[Rule]:
        """Leave out the rules whose rows would get the same class from those below them."""
        taken, classes = taken_by(rules, self._among), self.classes(rules)
        for place in reversed(range(len(rules))):
            below = taken_by(rules[place + 1 :], taken[:, place])
            if not below[:, classes[place + 1 :] != classes[place]].any():
                rules, classes = rules[:place] + rules[place + 1 :], np.delete(classes, place)
        return rules
