"""Interval rules as rectangles over two of a run's inputs."""

from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query
from numpy.typing import NDArray
from pydantic import Field

from xcs_dashboard.errors import InvalidError
from xcs_dashboard.schemas.runs import Count, Model
from xcs_dashboard.server.api.costly import CostlyRoute
from xcs_dashboard.server.api.dependencies import StateDep
from xcs_engine import analysis
from xcs_engine.encoding import GRID_STEPS, unpack_intervals
from xcs_engine.environments.wording import Wording
from xcs_engine.state.population import Population

router = APIRouter(prefix="/runs/{run_id}", tags=["population"], route_class=CostlyRoute)

DRAWN_RULES = 150
DRAWN_EXAMPLES = 400

Rows = NDArray[np.intp]
Input = Annotated[Count | None, Query(description="By default, one that the rules use most.")]


class Tick(Model):
    at: float = Field(description="From 0 to 1, like every position here.")
    label: str


class Axis(Model):
    position: int = Field(description="Among `inputs`.")
    name: str
    ticks: list[Tick]


class Region(Model):
    id: int
    condition: str
    action: int
    fitness: float
    left: float
    right: float
    bottom: float
    top: float


class Example(Model):
    x: float
    y: float
    action: int = Field(description="The right one.")


class Regions(Model):
    problems_done: int
    inputs: list[str]
    x: Axis
    y: Axis
    rules: list[Region] = Field(description="The fittest that expect their action to be right.")
    shading: float = Field(description="A fill opacity, by fitness, that overlaps do not blacken.")
    examples: list[Example]


@router.get("/regions")
def get_regions(
    state: StateDep,
    x: Input = None,
    y: Input = None,
    rule: Annotated[Count | None, Query(description="Include this rule in any case.")] = None,
) -> Regions:
    environment, info = state.spec.environment, state.info
    if "regions" not in environment.views():
        raise InvalidError("environment", "Only a task of classes over real inputs has regions")
    for name, position in (("x", x), ("y", y)):
        if position is not None and position >= info.input_length:
            raise InvalidError(name, f"Input should be below {info.input_length}")
    if x is None or y is None:
        x, y = _most_used(analysis.picture(state).importance, x, y)

    population, wording = state.population(), environment.wording()
    confident = np.flatnonzero(population.prediction > info.payoff_range / 2)
    drawn = population.take(drawn_rows(population, confident, rule))
    sides = unpack_intervals(drawn.conditions[:, [x, y]])

    # The same examples every time, so that only the rules move.
    deck = environment.dealer(state.data)(np.random.default_rng(0), DRAWN_EXAMPLES)
    assert deck.answers is not None
    examples = np.column_stack([(deck.inputs[:, [x, y]] / GRID_STEPS).round(4), deck.answers])
    depth = float(drawn.fitness @ np.diff(sides, axis=2).prod(axis=(1, 2)))
    return Regions(
        problems_done=state.problems_done,
        inputs=[wording.input_name(position) for position in range(info.input_length)],
        shading=0.4 / max(depth, 0.5),
        x=axis_of(wording, x),
        y=axis_of(wording, y),
        rules=[
            Region(left=across[0], right=across[1], bottom=up[0], top=up[1], **fields)
            for fields, (across, up) in zip(drawn.to_dicts(environment), sides, strict=True)
        ],
        examples=[
            Example(x=across, y=up, action=action)
            for across, up, action in np.unique(examples, axis=0).tolist()
        ],
    )


def drawn_rows(population: Population, among: Rows, picked: int | None) -> Rows:
    """The fittest of these rows, and that of the rule with this id."""
    fittest = among[np.argsort(-population.fitness[among], kind="stable")[:DRAWN_RULES]]
    return np.union1d(fittest, np.flatnonzero(population.id == picked))


def _most_used(importance: list[float], x: int | None, y: int | None) -> tuple[int, int]:
    """Fill in the axes that were not chosen. Two are put in order, so that they never swap."""
    ranked = np.argsort(np.negative(importance), kind="stable").tolist()
    free = [position for position in ranked if position not in (x, y)] or ranked
    if x is None and y is None:
        return min(free[:2]), max(free[:2])
    return free[0] if x is None else x, free[0] if y is None else y


def axis_of(wording: Wording, position: int) -> Axis:
    ticks = [Tick(at=at, label=label) for at, label in wording.ticks(position)]
    return Axis(position=position, name=wording.input_name(position), ticks=ticks)
