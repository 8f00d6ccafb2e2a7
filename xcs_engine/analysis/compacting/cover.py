"""Find a few rules that between them predict all that a population predicts rightly."""

from dataclasses import dataclass, replace

import numpy as np

from xcs_engine.analysis.compacting.cases import Cases
from xcs_engine.analysis.conditions import Conditions, Floats, Mask, Ternary
from xcs_engine.encoding import Words, first_alike, pack_bits
from xcs_engine.state.population import Population

# Only the fittest rules of a huge population are tried, which bounds time and memory.
MAX_CANDIDATES_PER_ACTION = 2000
_MAX_WIDENED = 256
_MAX_ORDERS = 64
_MAX_SEARCH_NODES = 20
_RULES_PER_BLOCK = 32


@dataclass(frozen=True)
class _Judge:
    """Tries the rules of one action on the cases."""

    conditions: Conditions
    cases: Words
    """Each as the condition that matches it alone."""
    payoffs: Floats
    tolerance: float

    def __call__(self, rules: Population) -> tuple[Mask, Mask]:
        """Return [rule, case] matches, and which rules are right in every case that they match."""
        matched = np.empty((len(rules), len(self.cases)), np.bool_)
        is_right = np.empty(len(rules), np.bool_)
        for start in range(0, len(rules), _RULES_PER_BLOCK):
            block = slice(start, start + _RULES_PER_BLOCK)
            matched[block] = self.conditions.covers(rules.conditions[block, None], self.cases)
            is_close = np.abs(rules.prediction[block, None] - self.payoffs) <= self.tolerance
            is_right[block] = (is_close | ~matched[block]).all(axis=1)
        return matched, is_right


def find_cover(
    population: Population, cases: Cases, conditions: Conditions, tolerance: float
) -> Population:
    """Rules that were widened get new ids. Actions share no rules, so each is covered alone."""
    # Stored a word at a time, which is how matching reads them.
    inputs = np.asfortranarray(conditions.only(cases.inputs))
    by_fitness = population.take(np.lexsort((population.id, -population.fitness)))
    parts = [population.take(slice(0))]
    for action in np.unique(population.action):
        rules = by_fitness.take(np.flatnonzero(by_fitness.action == action))
        rules = rules.take(slice(MAX_CANDIDATES_PER_ACTION))
        judge = _Judge(conditions, inputs, cases.payoffs[:, action], tolerance)
        matched, is_right = judge(rules)
        chosen = rules.take(np.flatnonzero(is_right)[_few_rows_covering(matched[is_right])])
        known = matched[is_right].any(axis=0)
        # A sample of the inputs could not show that a wider rule is still right.
        if cases.is_complete and isinstance(conditions, Ternary):
            # NaN is close to no prediction, so a wider rule can claim nothing that was not known.
            chosen = _merged(chosen, replace(judge, payoffs=np.where(known, judge.payoffs, np.nan)))
        # A case that no rule gets right keeps its fittest rule, so that it still has an answer.
        fittest = matched[:, matched.any(axis=0) & ~known].argmax(axis=0)
        parts += [chosen, rules.take(np.unique(fittest))]

    cover = Population.join(parts)
    is_new = cover.id < 0
    cover.id[is_new] = population.id.max(initial=0) + 1 + np.arange(is_new.sum())
    return cover


def _merged(rules: Population, judge: _Judge) -> Population:
    """Replace rules by fewer, wider ones where that is possible, as a logic minimiser would."""
    if not 1 < len(rules) < _MAX_WIDENED:
        return rules
    tries = np.tile(np.arange(len(rules)), _MAX_ORDERS)[:_MAX_WIDENED]
    wide, rng, length = rules.take(tries), np.random.default_rng(0), judge.conditions.length
    # Growing from one case that a rule matches reaches conditions that do not contain the rule.
    matched = judge(wide)[0]
    wide.conditions[:] = judge.cases[
        (matched * rng.random(matched.shape, np.float32)).argmax(axis=1)
    ]
    # Which # can be added depends on those added before, so each copy takes its own order.
    orders = rng.random((len(wide), length)).argsort(axis=1)
    for positions in orders.T:
        dropped = pack_bits(np.arange(length) == positions[:, None])
        wider = wide.replace(conditions=wide.conditions & ~dropped[..., None])
        is_right = judge(wider)[1]
        wide.conditions[is_right] = wider.conditions[is_right]
    wide.id[:], wide.numerosity[:] = -1, 1

    candidates = Population.join([rules, wide])
    matched = judge(candidates)[0]
    # Of rules that match the same cases the first is kept, so the population's own go first.
    distinct = np.unique(first_alike(np.packbits(matched, axis=1)))
    fewest = candidates.take(distinct[_fewest_rows_covering(matched[distinct])])
    return fewest if 0 < len(fewest) < len(rules) else rules


def _fewest_rows_covering(matched: Mask) -> Mask:
    """Solve set cover as an integer program. Gives no rows if the search finds no cover in time."""
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import

    columns = np.unique(matched.T[matched.any(axis=0)], axis=0)
    costs = np.ones(len(matched))
    result = milp(
        costs,
        integrality=costs.astype(np.intp),
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(columns.astype(np.float64), lb=1),
        options={"node_limit": _MAX_SEARCH_NODES},
    )
    return np.zeros(len(matched), np.bool_) if result.x is None else np.asarray(result.x > 0.5)


def _few_rows_covering(matched: Mask) -> list[int]:
    """Take the row with the most uncovered columns until none is left, then drop spare rows."""
    chosen: list[int] = []
    gains, uncovered = matched.sum(axis=1), np.ones(matched.shape[1], np.bool_)
    while gains.any():
        chosen.append(int(gains.argmax()))
        newly = matched[chosen[-1]] & uncovered
        gains -= matched[:, newly].sum(axis=1)
        uncovered &= ~newly
    times_covered = matched[chosen].sum(axis=0)
    for row in chosen[::-1]:
        if (times_covered[matched[row]] > 1).all():
            times_covered -= matched[row]
            chosen.remove(row)
    return chosen
