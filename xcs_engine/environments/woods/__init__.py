"""The woods: an animat that senses its eight neighbouring cells looks for food."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
from pydantic import field_validator, model_validator

from xcs_engine.encoding import pack_bits
from xcs_engine.environments.deck import ENDED, Deck
from xcs_engine.environments.info import EnvironmentInfo, InputGroup, View
from xcs_engine.environments.memory import RememberingEnvironment
from xcs_engine.environments.memory.need import Need
from xcs_engine.environments.multi_step import defaults
from xcs_engine.environments.woods.grid import DIRECTIONS, Grid, parse_grid, parse_pasted
from xcs_engine.environments.woods.maps import MAPS, TITLES, MapName
from xcs_engine.environments.woods.memory_wording import WoodsMemoryWording
from xcs_engine.environments.woods.optimum import optimum_of
from xcs_engine.environments.woods.wording import WoodsWording
from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_STEPS
from xcs_engine.model import setting

FOOD_PAYOFF = 1000.0
_LAYOUT = {"map", "rows"}


class Woods(RememberingEnvironment):
    """An animat on a grid senses the eight cells around it, and is paid for reaching food."""

    kind: Literal["woods"] = "woods"
    map: MapName | None = setting(
        None, "Map", "A published map. Woods2 unless rows are given.", primary=True, labels=TITLES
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

    @model_validator(mode="before")
    @classmethod
    def _filled_in_before_memory(cls, fields: Any) -> Any:
        """Only a spec that was filled in has both `map` and `rows`. It means what it did then."""
        if isinstance(fields, dict) and fields.keys() == {"kind", "map", "rows", "max_steps"}:
            return fields | {"memory": "none"}
        return fields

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
        return self._settle_memory()

    @classmethod
    def kept_under(cls, settings: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        replaced = _LAYOUT if _LAYOUT & changes.keys() else ()
        return {name: value for name, value in settings.items() if name not in replaced}

    def need(self) -> Need:
        return super().need() if self.grid.look_alikes else Need(0, optimum_of(self.grid).steps)

    def under_preset(self, is_recommended: bool) -> Self:
        if self.memory:
            return self
        views = self.need().views if is_recommended else 0
        chosen = {"memory": "views", "memory_size": views} if views else {"memory": "none"}
        return self.model_copy(update=chosen)

    @property
    def grid(self) -> Grid:
        return parse_grid(MAPS[self.map] if self.map else self.rows)

    def bare_info(self) -> EnvironmentInfo:
        grid = self.grid
        return EnvironmentInfo(
            title=TITLES.get(self.map, self.map.capitalize()) if self.map else "Own map",
            input_length=grid.senses.shape[1],
            actions=len(DIRECTIONS),
            payoff_range=FOOD_PAYOFF,
            measure="steps",
            optimum=optimum_of(grid).steps,
            input_groups=[
                InputGroup(name=name, start=sensor * grid.bits_per_cell, length=grid.bits_per_cell)
                for sensor, name in enumerate(DIRECTIONS)
            ],
            action_names=list(DIRECTIONS),
        )

    def bare_deck(self) -> Deck:
        grid = self.grid
        return Deck(
            inputs=pack_bits(grid.senses),
            payoffs=FOOD_PAYOFF * (grid.successors == ENDED),
            starts=np.arange(len(grid.cells), dtype=np.int32),
            successors=grid.successors,
            max_steps=self.max_steps,
        )

    def true_payoffs(self, gamma: float, most_inputs: int) -> Deck | None:
        """Discounted along the shortest way to food."""
        if self.has_memory:
            return None
        grid = self.grid
        later = FOOD_PAYOFF * gamma ** grid.distances[grid.successors]
        return replace(
            self.exam(None), payoffs=np.where(grid.successors == ENDED, FOOD_PAYOFF, later)
        )

    def step_limit(self) -> int:
        return self.max_steps

    def views(self) -> list[View]:
        return ["woods", "baseline", "compaction"]

    def wording(self) -> WoodsWording | WoodsMemoryWording:
        bare = WoodsWording(self.bare_info(), self.grid)
        return (
            WoodsMemoryWording(bare, self.layout, self.remembering()) if self.has_memory else bare
        )

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 800, "mu": 0.01, "p_hash": 0.5, "update_on_exploit": True}

    def recommended_params(self) -> dict[str, Any]:
        farthest = self._farthest()
        if self._is_ambiguous():
            params = self.look_alike_params(FOOD_PAYOFF)
        elif self.map in ("woods1", "woods2"):
            return {}
        else:
            params = defaults.LONG_ROUTE_PARAMS | {
                "population_size": defaults.population_for(farthest, self.table_size()),
                "gamma": self.bare_gamma(),
            }
        smallest_gap = FOOD_PAYOFF * params["gamma"] ** (farthest - 1) * (1 - params["gamma"])
        return params | {"epsilon_0": float(f"{min(smallest_gap / 6, 10):.2g}")}

    def recommended_problems(self) -> int:
        if self._is_ambiguous():
            return self.look_alike_problems()
        return defaults.problems_for(self._farthest(), self.grid.distinct_inputs)

    def _is_ambiguous(self) -> bool:
        return self.has_memory or bool(self.grid.look_alikes)

    def bare_gamma(self) -> float:
        return defaults.gamma_for(self._farthest())

    def _farthest(self) -> int:
        return int(self.grid.distances.max())
