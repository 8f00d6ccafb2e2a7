"""A user's table: each row is a problem, and its class is the right action."""

import math
from dataclasses import replace
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from xcs_engine.encoding import Words
from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo, InputGroup, View
from xcs_engine.environments.written import PAYOFF, right_or_wrong
from xcs_engine.errors import StateError, refusal
from xcs_engine.limits import MAX_ACTIONS
from xcs_engine.tables.sheets.columns import Column
from xcs_engine.tables.sheets.limits import MAX_CELLS, MAX_COLUMNS
from xcs_engine.tables.sheets.options import Name, TableOptions
from xcs_engine.tables.wording import TableWording


class Table(Environment):
    """A table of your own. Uploading a file, or `load_table`, fills in these fields."""

    kind: Literal["table"] = "table"
    source: TableOptions = Field(description="With the file, this gives the fields below again.")
    data: str = Field(
        pattern="^[0-9a-f]{64}$",
        description="The SHA-256 of the rows: 32-bit words, each row's inputs and then its class.",
    )
    columns: tuple[Column, ...] = Field(min_length=1, max_length=MAX_COLUMNS)
    id_columns: tuple[Name, ...] = Field(
        default=(), max_length=MAX_COLUMNS, description="They name a row, and are not inputs."
    )
    classes: tuple[Name, ...] = Field(min_length=2, max_length=MAX_ACTIONS)
    commonest_class: int = Field(ge=0, description="The answer for a row that no rule matches.")
    training_rows: int = Field(ge=1, le=MAX_CELLS, description="These come first.")
    held_out_rows: int = Field(
        ge=0, le=MAX_CELLS, description="Test problems use these, or training rows if it is 0."
    )

    record_every: ClassVar[int] = 500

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
    def _commonest_is_a_class(self) -> Self:
        if self.commonest_class >= len(self.classes):
            message = f"Input should be below {len(self.classes)}"
            raise refusal("commonest_class", message, self.commonest_class)
        return self

    def info(self) -> EnvironmentInfo:
        return EnvironmentInfo(
            title=self.source.file,
            input_length=len(self.columns),
            actions=len(self.classes),
            payoff_range=PAYOFF,
            optimum=None,
            conditions="interval",
            input_groups=[
                InputGroup(name=column.name, start=position, length=1)
                for position, column in enumerate(self.columns)
            ],
            action_names=list(self.classes),
        )

    def data_hash(self) -> str:
        return self.data

    def dealer(self, data: bytes | None) -> Dealer:
        rows = self.rows(data)
        first_test_row = self.training_rows if self.held_out_rows else 0

        def deal(rng: np.random.Generator, count: int) -> Deck:
            picks = rng.integers(self.training_rows, size=count)
            picks[1::2] = rng.integers(first_test_row, len(rows), size=count // 2)
            deck = self._deck_of(rows.take(picks, axis=0))
            assert deck.answers is not None
            return replace(deck, payoffs=right_or_wrong(deck.answers, len(self.classes)))

        return deal

    def exam(self, data: bytes | None) -> Deck:
        return self._deck_of(self.rows(data)[-self.held_out_rows :])

    def rows(self, data: bytes | None) -> Words:
        """View the constant without copying it."""
        shape = (self.training_rows + self.held_out_rows, len(self.columns) + 1)
        if data is None or len(data) != 4 * math.prod(shape):
            raise StateError("The table's data is missing, or is not the size that its spec says")
        rows = np.frombuffer(data, "<u4").reshape(shape)
        if rows[:, -1].max() >= len(self.classes):
            raise StateError("The table's data has more classes than its spec names")
        return rows

    def _deck_of(self, rows: Words) -> Deck:
        """Without payoffs, which an exam does not read and which could dwarf the table."""
        return Deck(
            inputs=rows[:, :-1].copy(),
            payoffs=np.empty((len(rows), 0)),
            starts=np.arange(len(rows), dtype=np.int32),
            answers=rows[:, -1].astype(np.int32),
            held_out=True,
            default_action=self.commonest_class,
        )

    def views(self) -> list[View]:
        return ["table", "regions", "compaction"]

    def wording(self) -> TableWording:
        return TableWording(
            self.info(), self.columns, self.source.class_column, self.held_out_rows > 0
        )

    def textbook_params(self) -> dict[str, Any]:
        inputs = len(self.columns)
        for_each_class = min(max(30 * math.sqrt(self.training_rows), 200), 2500)
        size = int(round(for_each_class * len(self.classes), -2))
        return {
            "population_size": min(size, 30_000, 2_000_000 // inputs),
            # However wide the table, a new rule bounds about three columns and mutation alters one.
            "p_hash": round(max(0, 1 - 3 / inputs), 3),
            "mu": round(min(0.3, 1.2 / inputs), 4),
            "cover_spread": 1,
        }

    def recommended_params(self) -> dict[str, Any]:
        return {
            "selection": "tournament",
            "crossover": "uniform",
            "mutation_spread": 0.2,
            "beta": 0.25,
            # Real classes overlap, so a nearly right rule must not lose out too steeply.
            "nu": 2,
            "epsilon_0": 5,
            "theta_sub": 50,
            "theta_del": 50,
            # With many classes, random actions would mostly teach what a row is not.
            "p_explore": 0.5,
        }

    def recommended_problems(self) -> int:
        problems = 800 * math.sqrt(self.training_rows) * len(self.classes)
        return int(round(min(problems, 2_000_000), -3))
