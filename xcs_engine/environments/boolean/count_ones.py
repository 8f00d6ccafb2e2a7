"""Count ones: the majority of the first k bits."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import model_validator

from xcs_engine.encoding import Bits
from xcs_engine.environments.boolean.majority_on import majority, majority_conditions
from xcs_engine.environments.boolean.relevant_bits import RelevantBitsEnvironment, relevant_setting
from xcs_engine.environments.written import PAYOFF
from xcs_engine.errors import refusal
from xcs_engine.model import setting


class CountOnes(RelevantBitsEnvironment):
    """The answer is 1 if more than half of the relevant bits are 1."""

    kind: Literal["count_ones"] = "count_ones"
    relevant: int = relevant_setting(7)
    payoff: Literal["binary", "layered"] = setting(
        "binary", "Payoff", "1000 or 0, or in proportion to the bits that agree with the action."
    )

    @model_validator(mode="after")
    def _layers_have_a_best_action(self) -> Self:
        if self.payoff == "layered" and self.relevant % 2 == 0:
            raise refusal(
                "relevant",
                "With layered payoff this should be odd, or a tie pays both actions alike",
                self.relevant,
            )
        return self

    def title(self) -> str:
        name = "Layered count ones" if self.payoff == "layered" else "Count ones"
        return f"{name}, {self.relevant} of {self.bits} bits"

    def answers(self, bits: Bits) -> NDArray[np.bool_]:
        return majority(bits[:, : self.relevant])

    def payoffs(self, bits: Bits, answers: NDArray[np.int32]) -> NDArray[np.float64]:
        if self.payoff == "binary":
            return super().payoffs(bits, answers)
        ones = bits[:, : self.relevant].sum(axis=1, dtype=np.int32)
        agreeing = np.stack([self.relevant - ones, ones], axis=1)
        return np.asarray(PAYOFF * agreeing / self.relevant)

    def optimal_conditions(self) -> list[str] | None:
        if self.payoff == "layered":
            return self.fully_specific_conditions()
        conditions = majority_conditions(self.relevant)
        return conditions and self.padded(conditions)

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 3000, "p_hash": 1.0}

    def recommended_params(self) -> dict[str, Any]:
        return {"selection": "tournament", "crossover": "uniform"} | self.noise_params()

    def recommended_problems(self) -> int:
        return 100_000 * self.noise_slowdown()
