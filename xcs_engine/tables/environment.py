"""A user's table: each row is a problem, and its class is the right action.

Where the target is a number, there is one action, and that number is its payoff.
"""

import math
import operator
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import ConfigDict, Field, model_validator

from xcs_engine.encoding import Words
from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import (
    EnvironmentInfo,
    Examples,
    InputGroup,
    Term,
    View,
)
from xcs_engine.environments.written import PAYOFF, right_or_wrong
from xcs_engine.errors import StateError, refusal
from xcs_engine.limits import MAX_ACTIONS, MAX_TARGET
from xcs_engine.model import WITH_CLASSES, setting
from xcs_engine.tables.learning import defaults
from xcs_engine.tables.learning.guiding import guide_for
from xcs_engine.tables.learning.target import NumberTarget
from xcs_engine.tables.learning.weighing import pass_lengths
from xcs_engine.tables.sheets.columns import Column, Reals
from xcs_engine.tables.sheets.limits import MAX_CELLS, MAX_COLUMNS
from xcs_engine.tables.sheets.options import Name, TableOptions
from xcs_engine.tables.wording import RegressionWording, TableWording


class Table(Environment):
    """A table of your own. Uploading a file, or `load_table`, fills in these fields."""

    model_config = ConfigDict(json_schema_extra={"settable": ["class_weight"]})

    kind: Literal["table"] = "table"
    source: TableOptions = Field(description="With the file, this gives the fields below again.")
    data: str = Field(
        pattern="^[0-9a-f]{64}$",
        description="The SHA-256 of the rows: 32-bit words, each row's inputs and then its class. "
        "A target is a 64-bit float in place of the class.",
    )
    columns: tuple[Column, ...] = Field(min_length=1, max_length=MAX_COLUMNS)
    id_columns: tuple[Name, ...] = Field(
        default=(), max_length=MAX_COLUMNS, description="They name a row, and are not inputs."
    )
    classes: tuple[Name, ...] = Field(default=(), max_length=MAX_ACTIONS)
    commonest_class: int = Field(
        default=0, ge=0, description="The answer for a row that no rule matches."
    )
    target: NumberTarget | None = Field(
        default=None,
        exclude_if=operator.not_,
        description="In a regression, this takes the place of the classes.",
    )
    training_rows: int = Field(ge=1, le=MAX_CELLS, description="These come first.")
    held_out_rows: int = Field(
        ge=0, le=MAX_CELLS, description="Test problems use these, or training rows if it is 0."
    )
    class_weight: Literal["none", "balanced"] = setting(
        "none",
        "Class weights",
        "Balanced learns from each class equally often, however few rows it has.",
        labels={"none": "Each row alike", "balanced": "Each class alike"},
        choices_only_with={"balanced": WITH_CLASSES},
    )
    has_row_weights: bool = Field(
        default=False, description="The data ends with a 32-bit float for each training row."
    )
    relevance: tuple[Annotated[float, Field(ge=0, le=1)], ...] = Field(
        default=(), max_length=MAX_COLUMNS, description="How much each column tells, from 0 to 1."
    )
    clustering: float = Field(
        default=0,
        ge=0,
        le=1,
        exclude_if=operator.not_,
        description="The share of a class's rows whose nearest row is of that class too.",
    )

    record_every: ClassVar[int] = 250

    @model_validator(mode="before")
    @classmethod
    def _file_was_loaded(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and "data" not in fields:
            message = (
                "Upload the table first, with POST /api/tables, or read it with load_table. Then "
                "use the environment that this gives. Only a spec file can name a file"
            )
            raise refusal("data", message, None)
        return fields

    @model_validator(mode="after")
    def _has_classes_or_a_target(self) -> Self:
        if len(self.classes) == 1 or bool(self.classes) == bool(self.target):
            raise refusal("classes", "A table has two or more, or else a target", self.classes)
        if self.target and self.class_weight != "none":
            raise refusal("class_weight", "A regression has no classes", self.class_weight)
        if self.target and not all(term.fits(self.columns) for term in self.target.terms):
            raise refusal("target", "Each term should be read off one of the columns", None)
        return self

    @model_validator(mode="after")
    def _commonest_is_a_class(self) -> Self:
        if self.commonest_class >= self._actions:
            message = f"Input should be below {self._actions}"
            raise refusal("commonest_class", message, self.commonest_class)
        return self

    @model_validator(mode="after")
    def _relevance_is_of_the_columns(self) -> Self:
        if len(self.relevance) not in (0, len(self.columns)):
            raise refusal("relevance", "Input should have a number for each column", self.relevance)
        return self

    @property
    def _actions(self) -> int:
        return len(self.classes) or 1

    @classmethod
    def kept_under(cls, settings: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        return {} if changes.keys() >= {"source", "data"} else settings

    def info(self) -> EnvironmentInfo:
        return EnvironmentInfo(
            title=self.source.file,
            input_length=len(self.columns),
            actions=self._actions,
            payoff_range=self.target.spread if self.target else PAYOFF,
            measure="error" if self.target else "accuracy",
            optimum=None,
            conditions="interval",
            input_groups=[
                InputGroup(name=column.name, start=position, length=1)
                for position, column in enumerate(self.columns)
            ],
            action_names=list(self.classes) or None,
        )

    def as_task(self) -> Self:
        source = self.source.model_copy(update={"class_weight": "none"})
        return self.model_copy(update={"source": source, "class_weight": "none"})

    def not_settings(self) -> set[str]:
        settings = {"source"} if self.target else {"source", "class_weight"}
        unused = "source.test_share" if self.source.folds else "source.fold"
        return Table.model_fields.keys() - settings | {"source.class_weight", unused}

    def data_hash(self) -> str:
        return self.data

    def examples(self) -> Examples:
        return Examples(
            scored_rows=self.held_out_rows or self.training_rows,
            guide=lambda: guide_for(self.columns, self.relevance),
            supervised=None
            if self.target
            else defaults.supervision(*self._shape(), self.clustering),
        )

    def terms(self) -> list[Term]:
        if self.target:
            return [choice.term(self.columns) for choice in self.target.terms]
        # A table of classes keeps only each value's place among its column's, from 0 to 1.
        return [replace(term, name=f"rank of {term.name}") for term in super().terms()]

    def _shape(self) -> tuple[int, int, int]:
        return self.training_rows, len(self.columns), len(self.classes)

    def dealer(self, data: bytes | None) -> Dealer:
        rows, weights = self.rows(data)[: self.training_rows], self.weights(data)
        is_even, totals = not np.ptp(weights), np.cumsum(weights)
        passes = pass_lengths(self._actions_of(rows), weights, self._actions)

        def deal(rng: np.random.Generator, count: int) -> Deck:
            if is_even:
                picks = rng.integers(len(rows), size=count)[::2]
            else:
                draws = rng.integers(2**32, size=count // 2, dtype=np.uint32) / 2**32
                picks = np.searchsorted(totals, draws * totals[-1], "right")
            deck = self._deck_of(rows.take(picks, axis=0))
            assert deck.answers is not None
            payoffs = deck.payoffs if self.target else right_or_wrong(deck.answers, self._actions)
            return replace(
                deck,
                payoffs=payoffs,
                starts=deck.starts.repeat(2),
                pass_lengths=passes,
                examples=None if self.target else rows,
            )

        return deal

    def exam(self, data: bytes | None) -> Deck:
        return self._deck_of(self.rows(data)[-self.held_out_rows :])

    def rows(self, data: bytes | None) -> Words:
        """Each row's inputs and then its class or target, the training rows first. It is a view."""
        shape = (
            self.training_rows + self.held_out_rows,
            len(self.columns) + (2 if self.target else 1),
        )
        words = math.prod(shape)
        if data is None or len(data) != 4 * (words + self.has_row_weights * self.training_rows):
            raise StateError("The table's data is missing, or is not the size that its spec says")
        rows = np.frombuffer(data, "<u4", words).reshape(shape)
        if self.target and not (np.abs(_targets_of(rows)) <= MAX_TARGET).all():
            raise StateError("The table's data has a target that is out of range")
        if self._actions_of(rows).max() >= self._actions:
            raise StateError("The table's data has more classes than its spec names")
        return rows

    def training_inputs(self, data: bytes | None) -> Words:
        return self.rows(data)[: self.training_rows, : len(self.columns)]

    def _actions_of(self, rows: Words) -> Words:
        return np.zeros(len(rows), np.uint32) if self.target else rows[:, -1]

    def weights(self, data: bytes | None) -> Reals:
        """How often each training row is learned from. Their mean is 1."""
        labels, weights = self.rows(data)[: self.training_rows, -1], np.ones(self.training_rows)
        if data and self.has_row_weights:
            weights *= np.frombuffer(data, "<f4", offset=len(data) - 4 * len(weights))
            if not (np.isfinite(weights) & (weights > 0)).all():
                raise StateError("The table's data has a weight that is not above 0")
        if self.class_weight == "balanced":
            weights /= np.bincount(labels, weights)[labels]
        return np.asarray(weights / weights.mean())

    def _deck_of(self, rows: Words) -> Deck:
        """Without classes' payoffs, which an exam does not read and which could dwarf the table."""
        return Deck(
            inputs=rows[:, : len(self.columns)].copy(),
            payoffs=_targets_of(rows) if self.target else np.empty((len(rows), 0)),
            starts=np.arange(len(rows), dtype=np.int32),
            answers=self._actions_of(rows).astype(np.int32),
            held_out=True,
            default_action=self.commonest_class,
            default_prediction=self.target.mean if self.target else 0.0,
        )

    def views(self) -> list[View]:
        """No compaction: the rule list is about as accurate as a cover, and far shorter."""
        return ["regression", "fit"] if self.target else ["table", "regions"]

    def wording(self) -> TableWording:
        return RegressionWording(self, self.target) if self.target else TableWording(self)

    def textbook_params(self) -> dict[str, Any]:
        if self.target:
            return defaults.regression_textbook_params(*self._shape()[:2], self.target)
        return defaults.textbook_params(*self._shape())

    def recommended_params(self) -> dict[str, Any]:
        if self.target:
            return defaults.regression_params(len(self.columns))
        return defaults.TRIAL_AND_ERROR

    def recommended_problems(self) -> int:
        if self.target:
            return defaults.regression_problems(self.training_rows)
        return defaults.trial_and_error_problems(self.training_rows, len(self.classes))


def _targets_of(rows: Words) -> Reals:
    """As one column."""
    return rows[:, -2:].copy().view("<f8")
