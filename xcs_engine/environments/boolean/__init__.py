"""What all Boolean functions share: random bits in, one right answer out."""

from abc import abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import GRID_STEPS, Bits, Words, pack_bits, unpack_bits
from xcs_engine.environments.base import Dealer
from xcs_engine.environments.deck import Deck
from xcs_engine.environments.info import EnvironmentInfo, View, groups_of
from xcs_engine.environments.wording import Wording
from xcs_engine.environments.written import (
    PAYOFF,
    SingleStepEnvironment,
    blaming,
    fault,
    right_or_wrong,
)
from xcs_engine.limits import MAX_PAYOFF, MAX_POPULATION_BITS
from xcs_engine.model import setting

MAX_EXAM_BITS = 20
MAX_OPTIMAL_CONDITIONS = 2048
_EXAMPLES = 3
# The textbook's values are for inputs of about this length.
_TEXTBOOK_BITS = 11


class BooleanWording(Wording):
    """Every string of bits is as likely an input as any other."""

    def reach(self, condition: str) -> str:
        length, fixed = len(condition), len(condition) - condition.count("#")
        if length <= MAX_EXAM_BITS:
            return f"{2 ** (length - fixed):,} of the {2**length:,} inputs"
        return f"1 input in {2**fixed:,}" if fixed <= 40 else f"1 input in 2^{fixed}"

    def examples(self, condition: str, seed: int) -> list[str]:
        symbols = np.array(list(condition))
        fillings = np.random.default_rng(seed).choice(["0", "1"], (_EXAMPLES, len(symbols)))
        return sorted({"".join(bits) for bits in np.where(symbols == "#", fillings, symbols)})


class BooleanEnvironment(SingleStepEnvironment):
    noise_sd: float = setting(
        0.0,
        "Payoff noise",
        "The standard deviation of Gaussian noise added to each payoff.",
        symbol="σ",
        primary=True,
        ge=0,
        le=1e6,
    )

    @abstractmethod
    def parts(self) -> dict[str, int]:
        """The input's parts in order, with their lengths."""

    def payoffs(self, bits: Bits, answers: NDArray[np.int32]) -> NDArray[np.float64]:
        """[row, action], before noise."""
        return right_or_wrong(answers, self._count_actions())

    def payoff_range(self) -> float:
        return PAYOFF

    @property
    def length(self) -> int:
        return sum(self.parts().values())

    def info(self) -> EnvironmentInfo:
        with blaming(self):
            return EnvironmentInfo(
                title=self.title() + (f", σ={self.noise_sd:g}" if self.noise_sd else ""),
                input_length=self.length,
                actions=self._count_actions(),
                payoff_range=self.payoff_range(),
                input_groups=groups_of(self.parts()),
                action_names=self.action_names(),
            )

    def dealer(self, data: bytes | None) -> Dealer:
        used_bits = pack_bits(np.ones(self.length))

        def deal(rng: np.random.Generator, count: int) -> Deck:
            inputs = rng.integers(GRID_STEPS, size=(count, len(used_bits)), dtype=np.uint32)
            deck = self.deck_of(inputs & used_bits)
            if self.noise_sd:
                deck.payoffs[:] += rng.normal(0, self.noise_sd, (count, 1))
            return deck

        return deal

    def exam(self, data: bytes | None) -> Deck | None:
        if self.length > MAX_EXAM_BITS:
            return None
        return self.deck_of(np.arange(1 << self.length, dtype=np.uint32)[:, None])

    def true_payoffs(self, gamma: float, most_inputs: int) -> Deck | None:
        return self.exam(None) if 2**self.length <= most_inputs else None

    def without_noise(self) -> Self:
        return self.model_copy(update={"noise_sd": 0.0})

    def views(self) -> list[View]:
        return ["probe", "compaction"]

    def wording(self) -> BooleanWording:
        return BooleanWording(self.info())

    def deck_of(self, inputs: Words) -> Deck:
        """One problem for each packed input, without noise."""
        bits = unpack_bits(inputs, self.length)
        answers = self._checked_answers(bits)
        with blaming(self):
            payoffs = np.ascontiguousarray(self.payoffs(bits, answers), np.float64)
        shape = (len(bits), self._count_actions())
        if payoffs.shape != shape:
            raise fault(self, "payoffs", f"should have the shape {shape}, not {payoffs.shape}")
        if not -MAX_PAYOFF <= payoffs.min() <= payoffs.max() <= MAX_PAYOFF:
            raise fault(self, "payoffs", f"should be within ±{MAX_PAYOFF:g}, and never NaN")
        return Deck(inputs, payoffs, np.arange(len(inputs), dtype=np.int32), answers)

    def recommended_problems(self) -> int:
        return max(10_000, 2000 * self.length) * self.noise_slowdown()

    def textbook_params(self) -> dict[str, Any]:
        """Covered rules must be general enough to meet another input before they are deleted."""
        if self.length <= _TEXTBOOK_BITS:
            return {}
        return {
            "population_size": min(70 * self.length, MAX_POPULATION_BITS // (2 * self.length)),
            "p_hash": round(1 - 7 / self.length, 4),
            "mu": round(0.44 / self.length, 6),
        }

    def recommended_params(self) -> dict[str, Any]:
        return self.noise_params()

    def noise_params(self) -> dict[str, Any]:
        """Noise gives even a perfect rule a mean error of 0.8σ, and calls for longer averages."""
        if not self.noise_sd:
            return {}
        threshold = round(10 + 0.9 * self.noise_sd, 2)
        return {"epsilon_0": threshold, "beta": 0.05, "theta_sub": 100, "theta_ga": 25}

    def noise_slowdown(self) -> int:
        return 4 if self.noise_sd else 1
