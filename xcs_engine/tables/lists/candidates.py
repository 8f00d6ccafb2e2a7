"""The conditions that a list may be made of: the fittest rules', cut down to a few terms."""

from typing import NamedTuple

import numpy as np

from xcs_engine.encoding import row_bytes
from xcs_engine.state.population import Population
from xcs_engine.tables.lists.edges import MOST_TERMS, Terms
from xcs_engine.tables.lists.row_sets import Bits, RowSets, impurity
from xcs_engine.tables.sheets.columns import Indices

_FITTEST_RULES = 500
_TERMS_TRIED = 8


class Candidates(NamedTuple):
    terms: Terms
    rows: Bits
    origins: Indices
    """The id of the population's rule that each was cut from."""


def candidates_from(population: Population, rows: RowSets, among: Bits) -> Candidates:
    """Drop each rule's terms one by one, the least missed first, and keep each short stage."""
    edges = rows.edges
    fittest = np.lexsort((population.id, -population.fitness))[:_FITTEST_RULES]
    terms = _narrowest(edges.terms_of(population.conditions[fittest]), rows)
    stages = []
    while terms.shape[1]:
        if terms.shape[1] <= MOST_TERMS:
            stage = np.tile(edges.no_term, (len(terms), MOST_TERMS, 1))
            stage[:, : terms.shape[1]] = terms
            stages.append(stage)
        terms = _without_least_missed(terms, rows, among)

    terms = np.stack(stages, axis=1).reshape(-1, MOST_TERMS, 2)
    says = edges.says_something(terms)
    terms[~says] = edges.no_term
    order = np.argsort(np.where(says, terms[..., 0], len(edges.column)), axis=1)
    terms = np.take_along_axis(terms, order[..., None], axis=1)
    distinct = np.sort(np.unique(row_bytes(terms), return_index=True)[1])
    kept = distinct[says[distinct].any(axis=1)]
    origins = population.id[fittest].repeat(len(stages)).astype(np.intp)
    return Candidates(terms[kept], rows.matching(terms[kept]), origins[kept])


def _narrowest(terms: Terms, rows: RowSets) -> Terms:
    shares = (terms[..., 1] - terms[..., 0]) / rows.edges.slots
    count = np.clip((shares < 1).sum(axis=1).max(initial=0), 1, _TERMS_TRIED)
    order = np.argsort(shares, axis=1, kind="stable")[:, :count]
    return np.take_along_axis(terms, order[..., None], axis=1)


def _without_least_missed(terms: Terms, rows: RowSets, among: Bits) -> Terms:
    count = terms.shape[1]
    says = rows.edges.says_something(terms)
    dropped = says.argmin(axis=1)
    full = says.all(axis=1)
    inside = rows.weigh(rows.matching_but_one(terms[full]) & among[:, None, None])
    outside = rows.weigh(among)[:, None, None] - inside
    dropped[full] = (impurity(inside) + impurity(outside)).argmin(axis=0)
    kept: Terms = terms[np.arange(count) != dropped[:, None]]
    return kept.reshape(len(terms), count - 1, 2)
