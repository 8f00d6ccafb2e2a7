"""What a run records, since a spec and a seed repeat exactly only where both are the same."""

import platform
import zlib

import numpy as np
from numpy.typing import ArrayLike

ENGINE_VERSION = "2"
"""Raised whenever a spec and a seed would give another run than in the last release."""

# Versions that differ from this one only in what they fill into a spec. Their runs keep their specs
# with everything filled in, so those still repeat.
SAME_LEARNING = {"1", ENGINE_VERSION}

_PINNED_DRAWS = 0xF2737AA4


def _numpy_draws() -> int:
    """A checksum of each kind of draw that decks make, which NumPy may change in any release."""
    rng = np.random.Generator(np.random.SFC64(np.random.SeedSequence(0, spawn_key=(1, 0))))
    draws: list[ArrayLike] = [
        rng.integers(2**32, size=99, dtype=np.uint32),
        rng.integers(2**31, size=99, dtype=np.int32),
        rng.integers(1000, size=99),
        rng.choice(np.arange(1000), 99),
        rng.normal(size=999).astype(np.float32),
        rng.permutation(99),
    ]
    return zlib.crc32(np.concatenate(draws, dtype="<f8").tobytes())


PLATFORM = f"{platform.system()} {platform.machine()}"
"""It names NumPy's version too, if that deals other problems than those that this engine pins."""
if _numpy_draws() != _PINNED_DRAWS:
    PLATFORM += f", NumPy {np.__version__}"


def repeats_here(engine_version: str, platform: str) -> bool:
    """Whether a run that recorded these comes out the same if it is computed again now."""
    return engine_version in SAME_LEARNING and platform == PLATFORM
