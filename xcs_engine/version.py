"""What a run records, since a spec and a seed repeat exactly only where both are the same."""

import platform

ENGINE_VERSION = "1"
"""Raised whenever a spec and a seed would give another run than in the last release."""

PLATFORM = f"{platform.system()} {platform.machine()}"
