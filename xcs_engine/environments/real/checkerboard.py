"""The checkerboard: the answer is the colour of the square that a point lies on."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from xcs_engine.environments.real import RealEnvironment
from xcs_engine.errors import refusal
from xcs_engine.model import setting

MAX_SQUARES = 256


class Checkerboard(RealEnvironment):
    """Name the colour under a point. Each square needs rules of its own, with exact edges."""

    kind: Literal["checkerboard"] = "checkerboard"
    divisions: int = setting(
        4, "Divisions", "Squares along each side of the board.", primary=True, ge=2, le=16
    )
    dimensions: int = setting(
        2, "Dimensions", "With two, the rules are drawn as rectangles.", primary=True, ge=1, le=6
    )

    @model_validator(mode="after")
    def _is_not_vast(self) -> Self:
        if self.squares > MAX_SQUARES:
            message = (
                f"That makes {self.squares:,} squares in {self.dimensions} dimensions, "
                f"and a board has at most {MAX_SQUARES:,}"
            )
            raise refusal("divisions", message, self.divisions)
        return self

    @property
    def squares(self) -> int:
        return int(self.divisions**self.dimensions)

    def title(self) -> str:
        return f"{'×'.join([str(self.divisions)] * self.dimensions)} checkerboard"

    def input_names(self) -> list[str]:
        return [f"x{position}" for position in range(self.dimensions)]

    def answers(self, inputs: NDArray[np.float64]) -> NDArray[np.intp]:
        colours: NDArray[np.intp] = (inputs * self.divisions).astype(np.intp).sum(axis=1) % 2
        return colours

    def edges(self) -> list[float]:
        return [edge / self.divisions for edge in range(1, self.divisions)]

    def textbook_params(self) -> dict[str, Any]:
        return {
            "population_size": max(800, 40 * self.squares * self.dimensions),
            "p_hash": 0,
            "cover_spread": round(1 / self.divisions, 3),
        }

    def recommended_params(self) -> dict[str, Any]:
        return {
            "selection": "tournament",
            "crossover": "uniform",
            "mu": round(0.3 / self.dimensions, 3),
            "mutation_spread": round(0.25 / self.divisions, 3),
        }

    def recommended_problems(self) -> int:
        return max(20_000, 1500 * self.squares * self.dimensions)
