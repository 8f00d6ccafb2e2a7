"""The real-valued multiplexer: each input counts as a 1 from a threshold up."""

from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from xcs_engine.encoding import Bits
from xcs_engine.environments.boolean.multiplexer import Multiplexer
from xcs_engine.environments.info import EnvironmentInfo
from xcs_engine.environments.real import RealEnvironment
from xcs_engine.model import setting


@cache
def _boolean(bits: int) -> Multiplexer:
    return Multiplexer(bits=bits)


class RealMultiplexer(RealEnvironment):
    """A multiplexer on real inputs. The learner must also find where 0 turns into 1."""

    kind: Literal["real_multiplexer"] = "real_multiplexer"
    inputs: Literal[3, 6, 11, 20] = setting(
        6, "Inputs", "k address inputs and 2^k data inputs.", primary=True
    )
    threshold: float = setting(
        0.5, "Threshold", "An input counts as 1 from here up.", ge=0.05, le=0.95
    )

    def info(self) -> EnvironmentInfo:
        boolean = _boolean(self.inputs).info()
        return boolean.model_copy(
            update={"title": f"Real-valued {boolean.title}", "conditions": "interval"}
        )

    def input_names(self) -> list[str]:
        return [f"x{position}" for position in range(self.inputs)]

    def answers(self, inputs: NDArray[np.float64]) -> Bits:
        return _boolean(self.inputs).answers((inputs >= self.threshold).view(np.uint8))

    def edges(self) -> list[float]:
        return [self.threshold]

    def textbook_params(self) -> dict[str, Any]:
        sizes = {3: 400, 6: 800, 11: 3000, 20: 10_000}
        return {"population_size": sizes[self.inputs], "p_hash": 0, "cover_spread": 1}

    def recommended_params(self) -> dict[str, Any]:
        size = max(1000, self.textbook_params()["population_size"])
        return super().recommended_params() | {"population_size": size}

    def recommended_problems(self) -> int:
        return {3: 10_000, 6: 30_000, 11: 100_000, 20: 400_000}[self.inputs]
