"""The Hatchling hook that builds the frontend into the wheel. No built file is kept in git."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontendBuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install serves the checkout's own build, which a developer keeps fresh.
        if version == "editable" and Path(self.root, "backend/xcs_dashboard/static").is_dir():
            return
        npm = [sys.executable, str(Path(self.root, "scripts", "npm.py"))]
        subprocess.run([*npm, "ci", "--prefer-offline"], check=True)
        subprocess.run([*npm, "run", "build"], check=True)
