"""The population as a table: searched, sorted and paged."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from xcs_engine.analysis.rules import Rule, Rules, View, rules_of
from xcs_engine.analysis.searching.query import select
from xcs_engine.errors import refusal, suggest

if TYPE_CHECKING:
    from xcs_engine import Run

DEFAULT_SORT = "-numerosity"


class RulePage(View):
    total: int = Field(description="How many rules pass the search, less those folded.")
    folded: int = Field(description="How many more do, but are alike to an earlier one.")
    macroclassifiers: int = Field(description="How many rules the population has.")
    knows_optimum: bool = Field(description="Whether [O] is known, so that is:optimal works.")
    offset: int
    position: int | None = Field(description="Where the rule asked about stands, or its like.")
    alike: list[int] = Field(description="For each rule listed, how many are folded into it.")
    rules: list[Rule]


def search(
    run: Run,
    q: str = "",
    sort: str = DEFAULT_SORT,
    offset: int = 0,
    limit: int | None = None,
    fold: bool = False,
) -> RulePage:
    """The rules that pass `q`, ordered by columns such as `action,-prediction` and then by id.

    Several of a table's rules may read the same. With `fold`, the first stands for them all.
    """
    page, rules = page_of(run, q, sort, offset, limit, fold)
    return page.model_copy(update={"rules": rules.describe()})


def page_of(
    run: Run,
    q: str,
    sort: str,
    offset: int,
    limit: int | None,
    fold: bool,
    rule_id: int | None = None,
) -> tuple[RulePage, Rules]:
    """A search's page, and apart from it the rules that it is to list."""
    for name, count in (("offset", offset), ("limit", limit or 0)):
        if count < 0:
            raise refusal(name, "Input should be at least 0", count)
    rules = rules_of(run)
    found = find(rules, q, sort)
    groups, alike = rules.population.id, np.zeros(len(found), np.intp)
    if fold:
        groups = rules.likeness
        firsts, sizes = np.unique(groups[found], return_index=True, return_counts=True)[1:]
        found, alike = found[np.sort(firsts)], sizes[firsts.argsort()] - 1
    is_asked = rules.population.id == (-1 if rule_id is None else rule_id)
    positions = np.flatnonzero(np.isin(groups[found], groups[is_asked])).tolist()
    page = RulePage(
        problems_done=run.problems_done,
        total=len(found),
        folded=alike.sum(),
        macroclassifiers=len(rules),
        knows_optimum=run.spec.environment.optimal_conditions() is not None,
        offset=offset,
        position=positions[0] if positions else None,
        alike=alike[offset:][:limit].tolist(),
        rules=[],
    )
    return page, rules.take(found[offset:][:limit])


def find(rules: Rules, q: str, sort: str) -> NDArray[np.intp]:
    """The positions of the rules that pass `q`, in order."""
    signs = _parse_sort(sort, ["condition", *rules.number_columns])
    found = np.flatnonzero(select(rules, q))
    keys = [sign * rules.column(name)[found].astype(np.float64) for name, sign in signs.items()]
    return found[np.lexsort([rules.population.id[found], *reversed(keys)])]


def _parse_sort(sort: str, columns: list[str]) -> dict[str, int]:
    signs: dict[str, int] = {}
    for key in sort.replace(",", " ").split():
        name = key.lstrip("+-")
        if name not in columns:
            raise refusal("sort", f"Unknown column {name!r:.40}. {suggest(name, columns)}", key)
        signs.setdefault(name, -1 if key.startswith("-") else 1)
    return signs
