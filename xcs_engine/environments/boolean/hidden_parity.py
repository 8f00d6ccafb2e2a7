"""Hidden parity: the XOR of the first k bits."""

from typing import Any, Literal

import numpy as np

from xcs_engine.encoding import Bits
from xcs_engine.environments.boolean.relevant_bits import RelevantBitsEnvironment, relevant_setting


class HiddenParity(RelevantBitsEnvironment):
    """The answer is 1 if an odd number of the relevant bits are 1. No part of them gives a hint."""

    kind: Literal["hidden_parity"] = "hidden_parity"
    relevant: int = relevant_setting(5)

    def title(self) -> str:
        return f"{self.relevant}-bit parity hidden in {self.bits}"

    def answers(self, bits: Bits) -> Bits:
        parity: Bits = np.bitwise_xor.reduce(bits[:, : self.relevant], axis=1)
        return parity

    def optimal_conditions(self) -> list[str] | None:
        return self.fully_specific_conditions()

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 3000, "p_hash": 0.6}

    def recommended_params(self) -> dict[str, Any]:
        return {"selection": "tournament", "crossover": "uniform"} | self.noise_params()

    def recommended_problems(self) -> int:
        return 200_000 * self.noise_slowdown()
