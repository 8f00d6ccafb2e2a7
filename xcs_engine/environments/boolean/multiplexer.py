"""The multiplexer: the first k bits address one of the other 2**k, which is the answer."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import field_validator

from xcs_engine.encoding import Bits
from xcs_engine.environments.boolean import MAX_OPTIMAL_CONDITIONS, BooleanEnvironment
from xcs_engine.environments.info import Recipe
from xcs_engine.environments.written import PAYOFF
from xcs_engine.limits import MAX_INPUT_LENGTH, MAX_PAIR_SUMS, MAX_POPULATION_BITS
from xcs_engine.model import setting

ADDRESS_BITS = {k + 2**k: k for k in range(1, 20) if k + 2**k <= MAX_INPUT_LENGTH}

# Found by a search for the fewest problems to solve, on seeds that no test or benchmark uses.
_TUNED: dict[int, dict[str, Any]] = {
    20: {"population_size": 3000, "theta_ga": 8, "mu": 0.015, "p_hash": 0.65, "theta_sub": 40},
    37: {"population_size": 8000, "theta_ga": 8, "mu": 0.004, "p_hash": 0.85, "theta_sub": 40},
}
_INFORMED: dict[str, Any] = {
    "mutation": "informed",
    "selection": "tournament",
    "tau": 0.5,
    "crossover": "uniform",
    "chi": 1,
    "mam": False,
    "nu": 25,
    "theta_ga": 4,
    "theta_sub": 30,
    "theta_del": 15,
    "delta": 0.13,
}


class Multiplexer(BooleanEnvironment):
    """The first bits are an address. The answer is the data bit that they point at."""

    kind: Literal["multiplexer"] = "multiplexer"
    bits: int = setting(
        11, "Bits", "k address bits and 2^k data bits: 6, 11, 20, 37, 70, 135, ...", primary=True
    )
    payoff: Literal["binary", "layered"] = setting(
        "binary", "Payoff", "1000 or 0, or a level for each address and data bit."
    )

    @field_validator("bits")
    @classmethod
    def _is_a_multiplexer(cls, bits: int) -> int:
        if bits not in ADDRESS_BITS:
            sizes = ", ".join(map(str, ADDRESS_BITS))
            raise ValueError(f"A multiplexer has k + 2^k bits: {sizes}")
        return bits

    @property
    def address_bits(self) -> int:
        return ADDRESS_BITS[self.bits]

    def title(self) -> str:
        return f"{'Layered ' * (self.payoff == 'layered')}{self.bits}-multiplexer"

    def parts(self) -> dict[str, int]:
        return {"address": self.address_bits, "data": 2**self.address_bits}

    def addresses(self, bits: Bits) -> NDArray[np.intp]:
        addresses = np.zeros(len(bits), np.uint16)
        for position in range(self.address_bits):
            addresses += addresses + bits[:, position]
        return addresses.astype(np.intp)

    def answers(self, bits: Bits) -> Bits:
        return bits.take(np.arange(self.address_bits, bits.size, self.bits) + self.addresses(bits))

    def payoffs(self, bits: Bits, answers: NDArray[np.int32]) -> NDArray[np.float64]:
        binary = super().payoffs(bits, answers)
        if self.payoff == "binary":
            return binary
        levels = 200 * self.addresses(bits) + 100 * answers
        return levels[:, None] + 300 * (binary / PAYOFF)

    def payoff_range(self) -> float:
        return PAYOFF if self.payoff == "binary" else 200.0 * (1 << self.address_bits) + 200

    def optimal_conditions(self) -> list[str] | None:
        data_bits = 1 << self.address_bits
        if 2 * data_bits > MAX_OPTIMAL_CONDITIONS:
            return None
        return [
            f"{address:0{self.address_bits}b}" + ("#" * address + bit).ljust(data_bits, "#")
            for address in range(data_bits)
            for bit in "01"
        ]

    def textbook_params(self) -> dict[str, Any]:
        sizes = {3: 200, 6: 400, 11: 800, 20: 2000, 37: 5000, 70: 30_000}
        p_hash = {20: 0.5, 37: 0.65}.get(self.bits, 0.33 if self.bits < 20 else 1.0)
        return {"population_size": sizes.get(self.bits, 100_000), "p_hash": p_hash}

    def recommended_params(self) -> dict[str, Any]:
        params: dict[str, Any] = {"selection": "tournament", "crossover": "uniform"}
        if self.bits > 11:
            params |= {"tau": 0.3, "chi": 1, "delta": 0.2, "nu": 10}
        if self.bits > 37:
            params |= self._long_input_params()
        return params | _TUNED.get(self.bits, {}) | self.noise_params()

    def _long_input_params(self) -> dict[str, Any]:
        """A nearly right rule errs rarely, so only long averages tell it from a right one."""
        return {
            "population_size": min(375 * self.bits, MAX_POPULATION_BITS // (2 * self.bits)),
            "beta": round(4 / self.bits, 4),
            "mam": False,
            "nu": 30,
            "theta_sub": 2 << self.address_bits,
            "theta_del": 30,
            "p_hash": round(1 - self.address_bits / self.bits, 3),
            "mu": round(0.4 / self.bits, 4),
        }

    def recommended_problems(self) -> int:
        problems = {3: 2000, 6: 5000, 11: 20_000, 20: 50_000, 37: 200_000, 70: 1_000_000}
        return problems.get(self.bits, round(275 * self.bits**2, -6)) * self.noise_slowdown()

    def informed(self) -> Recipe | None:
        if self.bits < 37 or 2 * self.bits**2 > MAX_PAIR_SUMS:
            return None
        size = round(24 * self.bits * self.address_bits, -2)
        # A covered rule has about as many bits as a right one, and an offspring about one change.
        by_length = {
            "population_size": min(size, MAX_POPULATION_BITS // (2 * self.bits)),
            "p_hash": round(1 - (self.address_bits + 0.5) / self.bits, 3),
            "mu": round(1.1 / self.bits, 4),
        }
        problems = max(100_000, round(45 * self.bits**2, -5)) * self.noise_slowdown()
        return Recipe(_INFORMED | by_length | self.noise_params(), problems)
