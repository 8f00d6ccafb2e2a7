"""What a run records, since a spec and a seed repeat exactly only where both are the same."""

import platform

ENGINE_VERSION = "2"
"""Raised whenever a spec and a seed would give another run than in the last release."""

# Versions that differ from this one only in what they fill into a spec. Their runs keep their specs
# with everything filled in, so those still repeat.
SAME_LEARNING = {"1", ENGINE_VERSION}

PLATFORM = f"{platform.system()} {platform.machine()}"


def repeats_here(engine_version: str, platform: str) -> bool:
    """Whether a run that recorded these comes out the same if it is computed again now."""
    return engine_version in SAME_LEARNING and platform == PLATFORM
