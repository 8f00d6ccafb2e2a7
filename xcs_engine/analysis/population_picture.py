"""The whole population at a glance: rules by input positions, weighted by numerosity."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from xcs_engine.analysis.conditions import Floats
from xcs_engine.analysis.rules import Rules, View, rules_of

if TYPE_CHECKING:
    from xcs_engine import Run

_MOST_BANDS = 200
_MOST_CELLS = 20_000
_CELLS_PER_BLOCK = 2**20


class Band(BaseModel):
    """One numerous rule, or several neighbours that are too slight to draw apart."""

    rule: int = Field(description="The id of its most numerous rule.")
    numerosity: int
    low: list[int] = Field(description="For each input, the percentage that asks for 0, or low.")
    high: list[int]


class Picture(View):
    importance: list[float] = Field(description="For each input, the share of copies that use it.")
    bands: list[Band] = Field(description="In the order of their conditions.")
    picked: int | None = Field(description="The band that holds the rule asked about.")


def picture(run: Run, rule_id: int | None = None) -> Picture:
    rules = rules_of(run)
    population, length = rules.population, rules.info.input_length
    order = np.lexsort((population.action, rules.column("condition")))
    bands: list[Band] = []
    picked, totals = None, np.zeros((length, 2))
    for start, end in pairwise(_band_edges(population.numerosity[order], length)):
        members = order[start:end]
        ids, copies = population.id[members], population.numerosity[members]
        demands = _weighted_demands(rules, members)
        totals += demands
        low, high = np.rint(100 * demands.T / copies.sum()).astype(int).tolist()
        picked = len(bands) if rule_id is not None and rule_id in ids else picked
        bands.append(Band(rule=ids[copies.argmax()], numerosity=copies.sum(), low=low, high=high))
    importance = totals.sum(axis=1) / max(population.numerosity.sum(), 1)
    return Picture(
        problems_done=run.problems_done, importance=importance.tolist(), bands=bands, picked=picked
    )


def _band_edges(numerosities: NDArray[np.integer], length: int) -> list[int]:
    """Cut at equal steps of numerosity, and on both sides of a rule that fills a step alone."""
    if not len(numerosities):
        return []
    step = numerosities.sum() / min(_MOST_BANDS, _MOST_CELLS // length)
    before = np.cumsum(numerosities) - numerosities
    begins = (np.diff(before // step, prepend=-1) > 0) | (numerosities >= step)
    return [*np.flatnonzero(begins).tolist(), len(numerosities)]


def _weighted_demands(rules: Rules, members: NDArray[np.intp]) -> Floats:
    population, length = rules.population, rules.info.input_length
    blocks = np.array_split(members, -(-len(members) * length // _CELLS_PER_BLOCK))
    demands = np.zeros((length, 2))
    for block in blocks:
        weights = population.numerosity[block].astype(np.float64)
        demands += np.einsum(
            "r,rid->id", weights, rules.conditions.demands(population.conditions[block])
        )
    return demands
