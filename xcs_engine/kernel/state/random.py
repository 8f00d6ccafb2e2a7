"""The learner's random numbers: the SFC64 generator, with its state in a small array."""

import math

import numpy as np
from numpy.typing import NDArray

from xcs_engine.kernel.numba_support.compiler import inlined

Generator = NDArray[np.uint64]


def seeded(seed: np.random.SeedSequence) -> Generator:
    return np.array(np.random.SFC64(seed).state["state"]["state"], np.uint64)


@inlined
def random_word(rng: Generator) -> np.uint64:
    first, second, third, counter = rng[0], rng[1], rng[2], rng[3]
    word: np.uint64 = first + second + counter
    rng[0] = second ^ (second >> np.uint64(11))
    rng[1] = third + (third << np.uint64(3))
    rng[2] = ((third << np.uint64(24)) | (third >> np.uint64(40))) + word
    rng[3] = counter + np.uint64(1)
    return word


@inlined
def uniform(rng: Generator) -> float:
    """Draw from the open interval (0, 1)."""
    return (float(np.int64(random_word(rng) >> np.uint64(12))) + 0.5) * 2.0**-52


@inlined
def below(rng: Generator, count: int) -> int:
    return min(int(uniform(rng) * count), count - 1)


@inlined
def failures_before_success(rng: Generator, log_failure_chance: float, most: int) -> int:
    """One geometric draw, in place of a coin toss for each trial. It counts up to `most`."""
    draw = uniform(rng)
    # As log(x) < 2 (x - 1) / (x + 1) below 1, this often spares the logarithm.
    if 2 * (draw - 1) <= (most + 0.01) * log_failure_chance * (draw + 1):
        return most
    return int(min(math.log(draw) / log_failure_chance, most))
