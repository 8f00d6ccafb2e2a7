"""What follows from a map alone: its optimum, the cells that mislead, and the memory for them."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.encoding import row_bytes, unpack_bits
from xcs_engine.environments.woods import Woods
from xcs_engine.environments.woods.optimum import optimum_of
from xcs_engine.errors import refusal
from xcs_engine.spec.run_spec import RunSpec


class MapSurvey(BaseModel):
    """Blank cells are numbered in reading order, and the lists run over them."""

    rows: list[str]
    optimum: float = Field(
        description="The fewest steps to food, averaged over the blank cells, for an animat that "
        "forgets nothing but is not told where it starts."
    )
    optimum_is_exact: bool = Field(description="If not, the true one may be higher.")
    shortest: float = Field(description="The mean of `distances`.")
    distinct_inputs: int
    cells: list[list[int]] = Field(description="Each cell's row and column, from 0.")
    inputs: list[str] = Field(description="What the animat senses there, with an empty memory.")
    distances: list[int] = Field(description="The fewest steps to food.")
    aliases: list[list[int]] = Field(
        description="Groups of cells that look alike, but differ in their steps to food or share "
        "no best move."
    )
    views: int = Field(description="How many views the recommended preset remembers on this map.")
    foretold: float = Field(description="The steps to food that learning should reach with those.")


def woods_of(spec: RunSpec) -> Woods:
    if not isinstance(spec.environment, Woods):
        raise refusal("environment", "This run is not in the woods", spec.environment.kind)
    return spec.environment


def survey_map(rows: Sequence[str] | str) -> MapSurvey:
    """Check a map, given as rows or as one text. A fault raises a ValidationError saying where."""
    return survey(Woods(rows=(rows,) if isinstance(rows, str) else tuple(rows)))


def survey(woods: Woods) -> MapSurvey:
    grid, optimum, need = woods.grid, optimum_of(woods.grid), woods.need()
    deck = woods.exam(None)
    inputs = unpack_bits(deck.inputs[deck.starts], woods.info().input_length)
    return MapSurvey(
        rows=list(grid.rows),
        optimum=optimum.steps,
        optimum_is_exact=optimum.is_exact,
        shortest=grid.distances.mean(),
        distinct_inputs=grid.distinct_inputs,
        cells=grid.cells.tolist(),
        inputs=row_bytes(inputs + np.uint8(ord("0"))).astype(str).tolist(),
        distances=grid.distances.tolist(),
        aliases=list(map(list, grid.look_alikes)),
        views=need.views,
        foretold=need.performance,
    )
