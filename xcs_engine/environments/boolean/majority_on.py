"""Majority-on: are most of the bits 1?"""

from itertools import combinations
from math import comb
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Bits
from xcs_engine.environments.boolean import MAX_OPTIMAL_CONDITIONS, BooleanEnvironment
from xcs_engine.limits import MAX_INPUT_LENGTH
from xcs_engine.model import setting


def majority(bits: Bits) -> NDArray[np.bool_]:
    return np.asarray(2 * bits.sum(axis=1, dtype=np.int32) > bits.shape[1])


def majority_conditions(length: int) -> list[str] | None:
    """Every choice of just enough equal bits to settle the majority."""
    enough = {"1": length // 2 + 1, "0": (length + 1) // 2}
    if sum(comb(length, count) for count in enough.values()) > MAX_OPTIMAL_CONDITIONS:
        return None
    return [
        "".join(bit if position in chosen else "#" for position in range(length))
        for bit, count in enough.items()
        for chosen in combinations(range(length), count)
    ]


class MajorityOn(BooleanEnvironment):
    """The answer is 1 if more than half of all bits are 1. Its best rules overlap heavily."""

    kind: Literal["majority_on"] = "majority_on"
    bits: int = setting(7, "Bits", "The input's length.", primary=True, ge=1, le=MAX_INPUT_LENGTH)

    def title(self) -> str:
        return f"{self.bits}-bit majority-on"

    def parts(self) -> dict[str, int]:
        return {"input": self.bits}

    def answers(self, bits: Bits) -> NDArray[np.bool_]:
        return majority(bits)

    def optimal_conditions(self) -> list[str] | None:
        return majority_conditions(self.bits)

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 3000}

    def recommended_problems(self) -> int:
        return 50_000 * self.noise_slowdown()
