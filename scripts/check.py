"""Run every static check: style, types and the direction of imports, in Python and TypeScript."""

import sys
from collections.abc import Callable

from environment import FRONTEND, install_development_tools, npm, require, run

CHECKS: dict[str, Callable[[], int]] = {
    "Ruff": lambda: run("ruff", "check"),
    "Ruff's formatter": lambda: run("ruff", "format", "--check"),
    "mypy": lambda: run("mypy"),
    "import-linter": lambda: run("lint-imports", "--no-logo"),
    "Biome and tsc": lambda: npm("run", "types") or npm("run", "check"),
}

if __name__ == "__main__":
    install_development_tools()
    if not (FRONTEND / "node_modules").is_dir():
        require(npm("ci"))
    failed = []
    for name, check in CHECKS.items():
        print(f"== {name}", flush=True)
        if check():
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
