"""How well a run's rules fit the values that they are to predict."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query
from numpy.typing import NDArray
from pydantic import Field

from xcs_dashboard.errors import InvalidError
from xcs_dashboard.schemas.runs import Count, Model
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import StateDep
from xcs_dashboard.server.api.population.regions import Axis, axis_of, drawn_rows
from xcs_engine import analysis
from xcs_engine.analysis.fitting.agreement import Agreement
from xcs_engine.analysis.probing import offered
from xcs_engine.analysis.rules import Rules, rules_of
from xcs_engine.analysis.wording import word_rule
from xcs_engine.encoding import pack_reals
from xcs_engine.environments.real.functions import FunctionEnvironment

router = APIRouter(prefix="/runs/{run_id}", tags=["population"], route_class=CostlyRoute)

# Along each input, by the number of inputs.
GRID_SIDES = {1: 400, 2: 72}

Picked = Annotated[Count | None, Query(description="The id of a rule to single out.")]


class Piece(Model):
    id: int
    sentence: str
    fitness: float
    accurate: bool
    intervals: list[list[float]] = Field(description="For each input, on a scale from 0 to 1.")
    ends: list[float] = Field(description="Its predictions at its lower and its upper bounds.")


class Graph(Model):
    problems_done: int
    axes: list[Axis]
    target: str
    side: int = Field(description="Each input is cut into this many cells.")
    actual: list[float] = Field(description="At the cells' centres. The first input runs fastest.")
    predicted: list[float | None] = Field(description="Null where no rule matches.")
    rules: list[Piece] = Field(description="The fittest.")


@router.get("/fit")
def get_fit(state: StateDep, rule: Picked = None) -> Agreement:
    """Predicted against actual values, with their mean error and R²."""
    return analysis.fit(state, rule)


@router.get("/graph")
def get_graph(state: StateDep, rule: Picked = None) -> Graph:
    """A function of one or two inputs on a grid, beside the rules' predictions and the rules."""
    task, length = state.spec.environment, state.info.input_length
    if not isinstance(task, FunctionEnvironment) or "graph" not in task.views():
        raise InvalidError("environment", "Only a function of one or two inputs has a graph")
    side, wording, rules = GRID_SIDES[length], task.wording(), rules_of(state)
    cells = np.indices([side] * length).reshape(length, -1)[::-1].T
    grid = task.deck_of(np.ascontiguousarray(pack_reals((cells + 0.5) / side)))
    drawn = rules.take(drawn_rows(rules.population, np.arange(len(rules)), rule))
    # Further digits would only make the answer longer.
    decimals = 4 - int(np.log10(state.info.payoff_range))
    return Graph(
        problems_done=state.problems_done,
        axes=[axis_of(wording, position) for position in range(length)],
        target=wording.target().name,
        side=side,
        actual=grid.payoffs[:, 0].round(decimals).tolist(),
        predicted=offered(state.predict_packed(grid.inputs)[:, 0].round(decimals)),
        rules=[
            Piece(**dict(each), sentence=word_rule(each, wording), ends=ends)
            for each, ends in zip(drawn.describe(), _ends(drawn).tolist(), strict=True)
        ],
    )


def _ends(rules: Rules) -> NDArray[np.float64]:
    population = rules.population
    if not population.is_linear:
        return np.column_stack([population.prediction] * 2)
    corners = (rules.formulas.scaled_terms(population.conditions[..., end]) for end in (0, 1))
    return np.column_stack([(terms * population.models[:, 0]).sum(axis=1) for terms in corners])
