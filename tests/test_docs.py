"""The examples of the pages on scripting run as they are written, in order."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["scripting.md", "own-problems.md"])
def test_a_pages_examples_run(page, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    text = (DOCS / page).read_text("utf-8").replace("http://127.0.0.1:8000", server.url)
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert {language for language, _ in blocks} == {"python", "toml", "sh"}
    names = {}
    for language, code in blocks:
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "toml":  # Its first line names the file.
            Path(code.split()[1]).write_text(code, "utf-8")
        else:
            subprocess.run(["sh", "-ec", code], check=True)
