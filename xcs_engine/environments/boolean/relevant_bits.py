"""The base of functions that read only the first bits of a longer input."""

from collections.abc import Iterable
from itertools import product
from typing import Self

from pydantic import model_validator

from xcs_engine.environments.boolean import MAX_OPTIMAL_CONDITIONS, BooleanEnvironment
from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_INPUT_LENGTH
from xcs_engine.model import setting


def relevant_setting(default: int) -> int:
    field: int = setting(
        default,
        "Relevant bits",
        "How many of the first bits decide the answer.",
        symbol="k",
        primary=True,
        ge=1,
        le=MAX_INPUT_LENGTH,
    )
    return field


class RelevantBitsEnvironment(BooleanEnvironment):
    bits: int = setting(20, "Bits", "The input's length.", primary=True, ge=1, le=MAX_INPUT_LENGTH)
    relevant: int

    @model_validator(mode="after")
    def _relevant_bits_exist(self) -> Self:
        if self.relevant > self.bits:
            message = f"This should be at most the input's length, {self.bits:,}"
            raise refusal("relevant", message, self.relevant)
        return self

    def parts(self) -> dict[str, int]:
        return {"relevant": self.relevant, "irrelevant": self.bits - self.relevant}

    def padded(self, conditions: Iterable[str]) -> list[str]:
        return [condition.ljust(self.bits, "#") for condition in conditions]

    def fully_specific_conditions(self) -> list[str] | None:
        """[O] where every relevant bit matters to every payoff."""
        if 2**self.relevant > MAX_OPTIMAL_CONDITIONS:
            return None
        return self.padded(map("".join, product("01", repeat=self.relevant)))
