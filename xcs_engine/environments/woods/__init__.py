"""The woods: an animat that senses its eight neighbouring cells looks for food."""

from dataclasses import replace
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import field_validator, model_validator

from xcs_engine.encoding import pack_bits
from xcs_engine.environments.base import Dealer, Environment
from xcs_engine.environments.deck import ENDED, Deck
from xcs_engine.environments.info import EnvironmentInfo, InputGroup, View
from xcs_engine.environments.multi_step import defaults
from xcs_engine.environments.woods.grid import DIRECTIONS, Grid, parse_grid, parse_pasted
from xcs_engine.environments.woods.maps import MAPS, MapName
from xcs_engine.environments.woods.wording import WoodsWording
from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_STEPS
from xcs_engine.model import setting

FOOD_PAYOFF = 1000.0


class Woods(Environment):
    """An animat on a grid senses the eight cells around it, and is paid for reaching food."""

    kind: Literal["woods"] = "woods"
    map: MapName | None = setting(
        None, "Map", "A published map. Woods2 unless rows are given.", primary=True
    )
    rows: tuple[str, ...] | None = setting(
        None, "Own map", "One string a row: . is blank, O and Q are rocks, F and G are food."
    )
    max_steps: int = setting(
        defaults.USUAL_STEP_LIMIT,
        "Step limit",
        "A problem ends after this many steps without food. Long maps get a higher default.",
        ge=1,
        le=MAX_STEPS,
    )

    record_every: ClassVar[int] = 10

    @field_validator("rows")
    @classmethod
    def _is_a_map(cls, rows: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return None if rows is None else parse_pasted(rows).rows

    @model_validator(mode="after")
    def _resolve(self) -> Self:
        if self.rows is not None and self.map is not None:
            raise refusal("map", "Give either map or rows, not both", self.map)
        if self.rows is None and self.map is None:
            self.fill(map="woods2")
        if "max_steps" not in self.model_fields_set:
            self.fill(max_steps=defaults.step_limit_for(self._farthest()))
        return self

    @property
    def grid(self) -> Grid:
        return parse_grid(MAPS[self.map] if self.map else self.rows)

    def info(self) -> EnvironmentInfo:
        grid = self.grid
        return EnvironmentInfo(
            title=self.map.capitalize() if self.map else "Own map",
            input_length=grid.senses.shape[1],
            actions=len(DIRECTIONS),
            payoff_range=FOOD_PAYOFF,
            measure="steps",
            optimum=float(grid.distances.mean()),
            input_groups=[
                InputGroup(name=name, start=sensor * grid.bits_per_cell, length=grid.bits_per_cell)
                for sensor, name in enumerate(DIRECTIONS)
            ],
            action_names=list(DIRECTIONS),
        )

    def exam(self, data: bytes | None) -> Deck:
        grid = self.grid
        return Deck(
            inputs=pack_bits(grid.senses),
            payoffs=FOOD_PAYOFF * (grid.successors == ENDED),
            starts=np.arange(len(grid.cells), dtype=np.int32),
            successors=grid.successors,
            max_steps=self.max_steps,
        )

    def dealer(self, data: bytes | None) -> Dealer:
        deck = self.exam(data)
        return lambda rng, count: replace(deck, starts=rng.choice(deck.starts, count))

    def true_payoffs(self, gamma: float, most_inputs: int) -> Deck:
        """Discounted along the shortest way to food."""
        grid = self.grid
        later = FOOD_PAYOFF * gamma ** grid.distances[grid.successors]
        return replace(
            self.exam(None), payoffs=np.where(grid.successors == ENDED, FOOD_PAYOFF, later)
        )

    def step_limit(self) -> int:
        return self.max_steps

    def views(self) -> list[View]:
        return ["woods", "baseline", "compaction"]

    def wording(self) -> WoodsWording:
        return WoodsWording(self.info(), self.grid)

    def table_size(self) -> int:
        return self.grid.distinct_inputs * len(DIRECTIONS)

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 800, "mu": 0.01, "p_hash": 0.5, "update_on_exploit": True}

    def recommended_params(self) -> dict[str, Any]:
        if self.map in ("woods1", "woods2"):
            return {}
        farthest = self._farthest()
        gamma = defaults.gamma_for(farthest)
        smallest_gap = FOOD_PAYOFF * gamma ** (farthest - 1) * (1 - gamma)
        return {
            "population_size": defaults.population_for(farthest, self.table_size()),
            "gamma": gamma,
            "epsilon_0": float(f"{min(smallest_gap / 6, 10):.2g}"),
            **defaults.LONG_ROUTE_PARAMS,
        }

    def recommended_problems(self) -> int:
        return defaults.problems_for(self._farthest(), self.grid.distinct_inputs)

    def _farthest(self) -> int:
        return int(self.grid.distances.max())
