"""Grow a list a rule at a time, so that the rows that each rule takes are mostly of one class.

A step inserts the candidate that lowers the list's impurity most, wherever it does so. Then each
rule in turn may move its bounds, drop terms, change places or go. Every bound has a price, which
keeps out those that fit only noise.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from xcs_engine.encoding import row_bytes
from xcs_engine.state.population import Population
from xcs_engine.tables.lists.candidates import candidates_from
from xcs_engine.tables.lists.edges import Edges, Terms
from xcs_engine.tables.lists.row_sets import Bits, RowSets, impurity
from xcs_engine.tables.sheets.columns import Indices, Reals

# A bound costs what the best of its rivals would gain by luck, which grows with the logarithm of
# their number. These factors were chosen on `benchmarks.real_tables.TUNING`.
_PRICE_OF_COLUMNS, _PRICE_OF_PLACES = 1.25, 0.6
# "x < 5" has one more bound than "x < 5 or missing", but reads more easily and so costs less.
_PLAINNESS = 0.3
_SHORTLIST, _SHORTLISTED_FROM = 2, 100
# With many classes each step costs more, so only the last few rules stay open to change.
_MOST_OPEN, _OPEN_BY_CLASSES = 12, 150
# No later rule can then split an early one, so its own impurity counts for more.
_FINALITY = 1.05
_SLIGHT = 1e-6

# What may be added to a term's edges: nothing, enough to drop both bounds or one, or a step.
_FAR = 10**6
_STEPS = [-48, -32, -20, -12, -8, -5, -3, -2, -1, 1, 2, 3, 5, 8, 12, 20, 32, 48]
_MOVES = np.array(
    [(0, 0), (-_FAR, _FAR), (-_FAR, 0), (0, _FAR)]
    + [(step, 0) for step in _STEPS]
    + [(0, step) for step in _STEPS]
)
_DROPS = np.abs(_MOVES).max(axis=1) == _FAR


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


def _prices_of_bounds(edges: Edges, weights: Reals) -> Reals:
    # What a split at random gains, on average. The more classes, the less that varies.
    luck = impurity(weights) / max(weights.sum(), _SLIGHT)
    luck = luck / max(int(np.count_nonzero(weights)) - 1, 1) ** 0.5
    places = np.maximum(edges.slots - 1, 1)[edges.column]
    rivals = _PRICE_OF_COLUMNS * np.log1p(len(edges.slots)) + _PRICE_OF_PLACES * np.log(places)
    return np.asarray(edges.is_bound * luck * rivals)


class Grower:
    def __init__(self, population: Population, rows: RowSets, among: Bits) -> None:
        """Only the rows `among` have any say."""
        self._rows, self._among, self._edges = rows, among, rows.edges
        self._candidates = candidates_from(population, rows, among)
        self._prices = _prices_of_bounds(rows.edges, rows.weigh(among))
        self._open_rules = min(_MOST_OPEN, 2 + _OPEN_BY_CLASSES // rows.classes)
        self._own_weight = _FINALITY if rows.classes > self._open_rules else 1

    def lists(self, most: int) -> list[list[Rule]]:
        """For each size from 0 to `most`, the best list found that is no longer."""
        found: dict[int, list[Rule]] = {0: []}
        for rules in islice(self._steps(), most + most // 2):
            needed = self._without_idle(rules)
            found[len(needed)] = needed
            if len(needed) >= most:
                break
        # Pruning reaches the sizes that growth skips, and often betters the others.
        for size in range(max(found), 1, -1):
            if size in found:
                pruned = self._pruned(found[size])
                found[len(pruned)] = max(found.get(len(pruned), pruned), pruned, key=self._right)
        return [found[max(size for size in found if size <= limit)] for limit in range(most + 1)]

    def _pruned(self, rules: list[Rule]) -> list[Rule]:
        """Without the rule that is least missed, of those that take the fewest rows."""
        weights = self._rows.weigh(taken_by(rules, self._among)).sum(axis=0)[:-1]
        lightest = np.argsort(weights, kind="stable")[: self._open_rules].tolist()
        shorter = (rules[:place] + rules[place + 1 :] for place in lightest)
        return self._without_idle(max(shorter, key=self._right))

    def _right(self, rules: list[Rule]) -> float:
        return float(self._rows.weigh(taken_by(rules, self._among)).max(axis=0).sum())

    def _steps(self) -> Iterator[list[Rule]]:
        rules: list[Rule] = []
        while offer := self._best_offer(rules):
            rules = [*rules[: offer.place], offer.rule, *rules[offer.place :]]
            for rule in rules[-self._open_rules :]:
                rules = [other for other in rules if other is not rule]
                offer = self._improved(rule, rules)
                if offer.gain > _SLIGHT:
                    rules.insert(offer.place, offer.rule)
            yield rules

    def _best_offer(self, rules: list[Rule]) -> _Offer | None:
        terms, rows, origins = self._candidates
        gains = self._gains(rows, self._open(rules)).max(axis=0) - self._price(terms)
        ranked = np.argsort(-gains, kind="stable")[:_SHORTLISTED_FROM]
        # The best few are often one rule with its bounds a little apart.
        columns = row_bytes(self._edges.column[terms[ranked, :, 0]])
        shortlist = ranked[np.sort(np.unique(columns, return_index=True)[1])[:_SHORTLIST]]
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
        """The condition itself, then those that differ from it in one bound or lack one term."""
        edges = self._edges
        ends = edges.ends[edges.column[terms[:, :1]]]
        bounds = terms[:, None] + _MOVES
        fits = (ends[..., 0] <= bounds[..., 0]) & (bounds[..., 1] <= ends[..., 1])
        bounds = bounds.clip(ends[..., :1], ends[..., 1:])
        allowed = (fits | _DROPS) & (bounds[..., 0] < bounds[..., 1])
        allowed &= edges.says_something(terms)[:, None]
        allowed[0, 0] = True
        changed, bounds = allowed.nonzero()[0], bounds[allowed]
        neighbours = terms[None].repeat(len(bounds), axis=0)
        neighbours[np.arange(len(bounds)), changed] = bounds
        rest = self._rows.matching_but_one(terms[None])[..., 0]
        return neighbours, rest.take(changed, axis=1) & self._rows.inside(bounds)

    def _open(self, rules: list[Rule]) -> Bits:
        return taken_by(rules, self._among)[:, -self._open_rules - 1 :]

    def _gains(self, rows: Bits, taken: Bits) -> Reals:
        """[place, condition]: how far the impurity falls if it goes before the rule there."""
        before = self._rows.weigh(taken)[..., None]
        lost = self._rows.weigh(taken[:, :, None] & rows[:, None, :])
        gains = impurity(before) - impurity(before - lost)
        for place in range(len(gains) - 1, 0, -1):
            gains[place - 1] += gains[place]
            lost[:, place - 1] += lost[:, place]
        return gains - self._own_weight * impurity(lost)

    def _price(self, terms: Terms) -> Reals:
        lower, upper = terms[..., 0], terms[..., 1]
        plainer = self._edges.ends_gap[lower] & self._edges.is_bound[upper]
        below = np.where(plainer, -_PLAINNESS * self._prices[upper], self._prices[lower])
        return np.asarray((below + self._prices[upper]).sum(axis=-1))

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
