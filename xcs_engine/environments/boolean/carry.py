"""Carry: does adding two numbers overflow?"""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Bits
from xcs_engine.environments.boolean import MAX_OPTIMAL_CONDITIONS, BooleanEnvironment
from xcs_engine.limits import MAX_INPUT_LENGTH
from xcs_engine.model import setting


def _deciding_digits(bit: str, digits: int) -> list[tuple[str, str]]:
    """The most general pairs of numbers whose carry is `bit`.

    Two equal high digits decide it. One of them passes the question on to the lower digits.
    """
    if digits == 1:
        return [("1", "1")] if bit == "1" else [("0", "#"), ("#", "0")]
    both = bit.ljust(digits, "#")
    return [(both, both)] + [
        pair
        for first, second in _deciding_digits(bit, digits - 1)
        for pair in ((bit + first, "#" + second), ("#" + first, bit + second))
    ]


class Carry(BooleanEnvironment):
    """The input is two numbers, high bit first. The answer is the carry out of their sum."""

    kind: Literal["carry"] = "carry"
    operand_bits: int = setting(
        4,
        "Bits a number",
        "The length of each of the two numbers.",
        symbol="k",
        primary=True,
        ge=1,
        le=MAX_INPUT_LENGTH // 2,
    )

    def title(self) -> str:
        return f"{self.operand_bits}-bit carry"

    def parts(self) -> dict[str, int]:
        return {"first number": self.operand_bits, "second number": self.operand_bits}

    def answers(self, bits: Bits) -> Bits:
        carry: NDArray[Any] = np.zeros(len(bits), np.uint8)
        for digit in reversed(range(self.operand_bits)):
            carry = (carry + bits[:, digit] + bits[:, self.operand_bits + digit]) >> 1
        return carry

    def optimal_conditions(self) -> list[str] | None:
        if 3 << self.operand_bits > MAX_OPTIMAL_CONDITIONS:
            return None
        return ["".join(pair) for bit in "01" for pair in _deciding_digits(bit, self.operand_bits)]

    def textbook_params(self) -> dict[str, Any]:
        return {"population_size": 3000}

    def recommended_problems(self) -> int:
        return 50_000 * self.noise_slowdown()
