import numpy as np
import pytest
from numba.core import types

from xcs_engine.kernel.numba_support import machine
from xcs_engine.kernel.numba_support.compiler import entry_point

ANY_PROCESSORS = machine._operation(types.int64, 4, machine._take_places_one_by_one)


def take_here(places, word):
    return machine.take_places(places, 1, word, 640)


def take_anywhere(places, word):
    return ANY_PROCESSORS(places, 1, word, 640)


@pytest.mark.parametrize("take", [take_here, take_anywhere])
def test_the_places_of_bits_are_the_same_with_any_instructions(take):
    take, most = entry_point(take), machine.PLACES_AT_ONCE
    take._cache.disable()  # It is keyed on the kernel's sources, and not on this file.
    rng = np.random.default_rng(1)
    for size in range(65):
        bits = sorted(rng.permutation(64)[:size].tolist())
        word = np.uint64(sum(1 << bit for bit in bits)).astype(np.int64)
        places = np.full(most + 2, 7, np.uint32)
        assert take(places, word) % 2**64 == sum(1 << bit for bit in bits[most:])
        assert places[1 : 1 + min(size, most)].tolist() == [640 + bit for bit in bits[:most]]
        assert places[0] == places[-1] == 7
