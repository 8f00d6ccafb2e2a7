import math

import numpy as np
import pytest

from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.state import random


def test_the_generator_is_numpys_sfc64():
    seed = np.random.SeedSequence(5)
    state, random_word = random.seeded(seed), entry_point(random.random_word)
    words = [random_word(state) for _ in range(200)]
    assert words == np.random.SFC64(seed).random_raw(200).tolist()


@pytest.mark.parametrize("chance", [1e-9, 0.01, 0.04, 0.5, 0.99])
def test_a_geometric_draw_is_the_plain_one_up_to_its_limit(chance):
    seed, log_failure = np.random.SeedSequence(6), math.log1p(-chance)
    state, twin = random.seeded(seed), random.seeded(seed)
    failures, uniform = entry_point(random.failures_before_success), entry_point(random.uniform)
    for most in [1, 2, 7, 25, 300] * 400:
        plain = int(math.log(uniform(twin)) / log_failure)
        assert failures(state, log_failure, most) == min(plain, most)
