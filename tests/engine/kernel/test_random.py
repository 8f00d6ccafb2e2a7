import numpy as np

from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.state import random


def test_the_generator_is_numpys_sfc64():
    seed = np.random.SeedSequence(5)
    state, random_word = random.seeded(seed), entry_point(random.random_word)
    words = [random_word(state) for _ in range(200)]
    assert words == np.random.SFC64(seed).random_raw(200).tolist()
