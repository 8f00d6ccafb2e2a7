"""Every link in the docs holds, and the examples on scripting run as written, in order."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / (name or page.name)
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_picture_is_shown_with_alt_text():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    shown = re.findall(r"!\[[^]]+\]\((?:docs/)?images/([^)]+)", text)
    assert set(shown) == {picture.name for picture in (DOCS / "images").iterdir()}


@pytest.mark.parametrize(
    "page",
    [
        "introduction.md",
        "inspecting.md",
        "inspector.md",
        "woods.md",
        "scripting.md",
        "own-problems.md",
        "control.md",
        "plugins.md",
        "regression.md",
        "memory.md",
        "tables.md",
        "table-files.md",
        "rule-lists.md",
        "regression-tables.md",
    ],
)
def test_a_pages_examples_run(page, server, forgetting_plugins, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    text = (DOCS / page).read_text("utf-8").replace("http://127.0.0.1:8000", server.url)
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    languages = {language for language, _ in blocks}
    assert {"python"} <= languages <= {"python", "toml", "sh", "text", "csv"}
    names = {"__name__": "__main__"}
    for language, code in blocks:
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "toml":  # Its first line names the file.
            Path(code.split()[1]).write_text(code, "utf-8")
        elif language == "sh":
            subprocess.run(["sh", "-ec", code], check=True)
