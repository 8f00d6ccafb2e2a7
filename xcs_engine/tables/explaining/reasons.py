"""The rules behind each prediction, in words that are true of its row."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np
from pydantic import Field

from xcs_engine.encoding import GRID_STEPS, Words
from xcs_engine.environments.written import PAYOFF
from xcs_engine.state.voting import votes_of
from xcs_engine.tables.environment import Table
from xcs_engine.tables.lists.decision_list import (
    DEFAULT_CONDITION,
    DecisionList,
    first_matches,
    is_bounded,
    is_inside,
)
from xcs_engine.tables.scores import table_of
from xcs_engine.tables.sheets.columns import Indices, read_terms

if TYPE_CHECKING:
    from xcs_engine import Run

DECIDING_RULES = 3
_NO_RULE = -1
_ANY_VALUE = (0, GRID_STEPS - 1)

_Key = tuple[int | None, int | None]
"""A deciding rule's id and number."""


# There may be 100,000 of these, and Pydantic's models would take several times the memory.
@dataclass(slots=True)
class DecidingRule:
    id: Annotated[int | None, Field(description="For a list's rule, that which it was cut from.")]
    condition: str
    prediction: float
    weight: Annotated[float, Field(description="Its share of the class's payoff, or of the mean.")]
    number: Annotated[int | None, Field(description="Its place in the list, from 1.")] = None
    formula: Annotated[str | None, Field(description="In a regression, how it predicts.")] = None
    gives: Annotated[str | None, Field(description="That prediction in the target's form.")] = None


class Reasons(NamedTuple):
    rules: list[tuple[DecidingRule, ...]]
    """For each row. Rows may share them."""
    conditions: dict[_Key, Words]


def from_list(rules: DecisionList, table: Table, deciding: Indices) -> Reasons:
    texts = [*map(" and ".join, read_terms(table.columns, rules.conditions)), DEFAULT_CONDITION]
    payoffs = (PAYOFF * rules.shares.max(axis=1)).tolist()
    each = [
        DecidingRule(origin, texts[place], payoffs[place], 1.0, place + 1)
        for place, origin in enumerate([*rules.origins, None])
    ]
    conditions = {
        (rule.id, rule.number): at for rule, at in zip(each, rules.conditions, strict=False)
    }
    return Reasons([(each[place],) for place in deciding.tolist()], conditions)


def from_population(run: Run, inputs: Words, actions: Indices, brief: bool) -> Reasons:
    """The weightiest of the rules that match each row and have its action.

    If `brief`, there is only one, and its share is not worked out.
    """
    rules, table, params = run.population(), table_of(run), run.spec.params
    # The small extra gives a rule that predicts 0 a weight where all the others do too.
    votes = rules.fitness * (np.maximum(rules.prediction, 0) + 1e-9)
    if params.supervised:
        votes = votes_of(rules, PAYOFF, params.epsilon_0) + 1e-9
    elif table.target:
        votes = rules.fitness
    chosen = np.empty((len(inputs), 1 if brief else DECIDING_RULES), np.intp)
    ranked, totals = np.argsort(-votes, kind="stable"), np.zeros(len(inputs))
    for action in np.unique(actions):
        rows, own = np.flatnonzero(actions == action), ranked[rules.action[ranked] == action]
        conditions, columns = rules.conditions[own], np.ascontiguousarray(inputs[rows].T)
        chosen[rows] = np.append(own, _NO_RULE)[first_matches(conditions, columns, chosen.shape[1])]
        if not brief:
            cast = zip(votes[own], conditions, strict=True)
            totals[rows] = sum(vote * is_inside(condition, columns) for vote, condition in cast)

    used = np.unique(chosen[chosen != _NO_RULE]).tolist()
    wording = table.read_conditions(rules.conditions[used])
    facts = {
        rule: (int(rules.id[rule]), condition, float(rules.prediction[rule]))
        for rule, condition in zip(used, wording, strict=True)
    }
    by_row: list[tuple[DecidingRule, ...]]
    if brief:
        alone = {rule: (DecidingRule(*facts[rule], np.nan),) for rule in used}
        by_row = [alone.get(rule, ()) for rule in chosen[:, 0].tolist()]
    else:
        cast_by = votes.tolist()
        by_row = [
            tuple(DecidingRule(*facts[at], cast_by[at] / total) for at in row if at != _NO_RULE)
            for row, total in zip(chosen.tolist(), totals.tolist(), strict=True)
        ]
    return Reasons(by_row, {(facts[rule][0], None): rules.conditions[rule] for rule in used})


def own_up(reasons: Reasons, table: Table, stand_ins: dict[int, dict[int, str]]) -> None:
    """Where a term holds only of a value's stand-in, put [row][column]'s words in its place."""
    untrue: dict[tuple[_Key, tuple[int, ...]], list[tuple[int, int]]] = {}
    bounded = {key: is_bounded(each).tolist() for key, each in reasons.conditions.items()}
    for row, words in stand_ins.items():
        for place, rule in enumerate(reasons.rules[row]):
            key = rule.id, rule.number
            if key in bounded and (columns := tuple(at for at in words if bounded[key][at])):
                untrue.setdefault((key, columns), []).append((row, place))

    rests = np.empty((len(untrue), len(table.columns), 2), np.uint32)
    for rest, (key, columns) in zip(rests, untrue, strict=True):
        rest[:] = reasons.conditions[key]
        rest[list(columns)] = _ANY_VALUE
    for ((_, columns), uses), terms in zip(
        untrue.items(), read_terms(table.columns, rests), strict=True
    ):
        for row, place in uses:
            condition = " and ".join([*terms, *(stand_ins[row][at] for at in columns)])
            own = list(reasons.rules[row])
            own[place] = replace(own[place], condition=condition)
            reasons.rules[row] = tuple(own)
