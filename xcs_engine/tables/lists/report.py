"""A run's list in its table's words, with the figures by which a reader can judge it."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.tables.lists.decision_list import DEFAULT_CONDITION, DecisionList
from xcs_engine.tables.lists.drawing import choices_of
from xcs_engine.tables.lists.influence import Influence
from xcs_engine.tables.scores import (
    Accuracies,
    ask_population,
    count_pairs,
    scoring_rows,
    shares,
    table_of,
    training_rows,
)
from xcs_engine.tables.sheets.columns import read_terms

if TYPE_CHECKING:
    from xcs_engine import Run

_PAIRED_COLUMNS, _MOST_PAIRS, _LEAST_PAIR_SHARE = 7, 4, 0.05


class ListedRule(BaseModel):
    condition: str = Field(
        description='Its terms joined by " and ". The default\'s is "otherwise".'
    )
    terms: list[str]
    predicted: str
    support: int = Field(description="The training rows that it is the first to match.")
    tested: int = Field(description="The held-out rows that it is the first to match.")
    precision: float | None = Field(description="The share of the latter that are of its class.")
    origin: int | None = Field(description="The id of the population's rule that it was cut from.")


class SizeEstimate(BaseModel):
    size: int
    estimate: float = Field(description="Weighted accuracy, cross-validated on the training rows.")


class ColumnShare(BaseModel):
    columns: list[str]
    share: float


class RuleList(BaseModel):
    problems_done: int
    class_column: str
    classes: list[str]
    rules: list[ListedRule] = Field(description="In order, with the default last.")
    size: int = Field(description="The number of rules before the default.")
    suggested_size: int
    sizes: list[SizeEstimate]
    held_out: bool = Field(description="False if none were held out, so training rows stand in.")
    weighs_classes_evenly: bool
    score: Accuracies
    population_score: Accuracies
    commonest_class_score: Accuracies
    population_rules: int
    columns: list[ColumnShare] = Field(description="Each one's share of the influence on answers.")
    pairs: list[ColumnShare] = Field(description="The share of the answers that takes both.")

    def text(self) -> str:
        """The list as plain text, to paste into a report."""
        rows = "held-out" if self.held_out else "training"
        lines = [f"Rules for {self.class_column}. The first that matches a row decides it.", ""]
        for number, rule in enumerate(self.rules, 1):
            start = f"{number:2}. If {rule.condition}" if rule.terms else "    Otherwise"
            facts = f"Support {rule.support:,}"
            if rule.precision is not None:
                facts += f", precision {rule.precision:.1%} of {rule.tested:,} {rows}"
            lines += [f"{start}: {rule.predicted}", f"    {facts}"]
        lines += ["", f"On {rows} rows, after {self.problems_done:,} problems:"]
        for name, score in [
            ("This list", self.score),
            ("The whole population", self.population_score),
            ("The commonest class", self.commonest_class_score),
        ]:
            lines.append(
                f"    {name}: accuracy {score.accuracy:.1%}, balanced {score.balanced_accuracy:.1%}"
            )
        if self.weighs_classes_evenly:
            lines.append("Classes were weighed evenly.")
        return "\n".join([*lines, ""])


def rule_list(run: Run, size: int | None = None) -> RuleList:
    """A table's run as a short ordered list, of the suggested size or of at most `size` rules."""
    table, choices, scoring = table_of(run), choices_of(run), scoring_rows(run)
    chosen = choices.of_size(size)
    columns, pairs = _influences(run, chosen)
    return RuleList(
        problems_done=run.problems_done,
        class_column=table.source.class_column,
        classes=list(table.classes),
        rules=listed_rules(run, chosen),
        size=len(chosen),
        suggested_size=len(choices.suggested()),
        sizes=[
            SizeEstimate(size=len(each), estimate=estimate)
            for each, estimate in zip(choices.lists, choices.estimates, strict=True)
        ],
        held_out=table.held_out_rows > 0,
        weighs_classes_evenly=table.class_weight == "balanced",
        score=scoring.score(chosen.classes[chosen.deciding(scoring.inputs)]),
        population_score=scoring.score(ask_population(run, scoring.inputs)[0]),
        commonest_class_score=scoring.score(table.commonest_class),
        population_rules=len(run.population()),
        columns=columns,
        pairs=pairs,
    )


def listed_rules(run: Run, rules: DecisionList) -> list[ListedRule]:
    table, scoring = table_of(run), scoring_rows(run)
    support = np.bincount(rules.deciding(training_rows(run).inputs), minlength=len(rules) + 1)
    counts = count_pairs(rules.deciding(scoring.inputs), scoring.labels, rules.shares.shape)
    tested = counts.sum(axis=1)
    precision = shares(counts[np.arange(len(counts)), rules.classes], tested)
    terms = [*read_terms(table.columns, rules.conditions), []]
    return [
        ListedRule(
            condition=" and ".join(terms[place]) or DEFAULT_CONDITION,
            terms=terms[place],
            predicted=table.classes[rules.classes[place]],
            support=support[place],
            tested=tested[place],
            precision=precision[place],
            origin=origin,
        )
        for place, origin in enumerate([*rules.origins, None])
    ]


def _influences(run: Run, rules: DecisionList) -> tuple[list[ColumnShare], list[ColumnShare]]:
    names = [column.name for column in table_of(run).columns]
    influence = Influence(run, rules.class_shares)
    alone = influence.of_columns(rules.columns())
    ranked = sorted(rules.columns().tolist(), key=lambda column: -alone[column])
    pairs = [
        ColumnShare(columns=[names[one], names[other]], share=share)
        for one, other in combinations(ranked[:_PAIRED_COLUMNS], 2)
        if (share := influence.of_pair(one, other)) >= _LEAST_PAIR_SHARE
    ]
    return (
        [ColumnShare(columns=[names[column]], share=alone[column]) for column in ranked],
        sorted(pairs, key=lambda pair: -pair.share)[:_MOST_PAIRS],
    )
