"""How users' code reaches the server and its workers."""

import json
import os
import subprocess
import sys

import pytest

from tests.dashboard.plugins.specs import BOTH, CHATTY, COIN, copy_idea
from tests.live import PATIENCE
from tests.reference import MUX, assert_undisturbed

SCRIPT = """
import asyncio, json, sys
from typing import Literal
from xcs_dashboard.service.lab import open_lab
from xcs_engine import Run, RunSpec
from xcs_engine.environments.boolean import BooleanEnvironment
from xcs_engine.plugins import selection

SEEN = []

@selection("last", compile=False)
def last(niche, rng):
    SEEN.append(len(niche))
    return len(niche) - 1

class FirstBit(BooleanEnvironment):
    kind: Literal["first_bit"] = "first_bit"
    def title(self): return "First bit"
    def parts(self): return {"bits": 4}
    def answers(self, bits): return bits[:, 0]
    def recommended_problems(self): return 300

async def main():
    here = Run({"environment": {"kind": "first_bit"}, "params": {"selection": "last"}})
    here.finish()
    async with open_lab("data") as lab:
        run = await lab.wait((await lab.create(here.spec)).id)
        assert run.status == "finished", run.message
        assert (await lab.state(run.id)).rules() == here.rules()

asyncio.run(main())
"""
CLASH = "from xcs_engine.plugins import accuracy\n\n@accuracy('flat')\ndef flat(rule): return 1\n"


def python(folder, *arguments):
    """Only the subfolder `site` is on its path."""
    return subprocess.run(
        [sys.executable, "-P", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "site")},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


def install_idea(folder):
    info = folder / "site/idea-1.dist-info"
    info.mkdir(parents=True)
    copy_idea(info.parent)
    (info / "METADATA").write_text("Name: idea\nVersion: 1\n")
    (info / "top_level.txt").write_text("idea\nshares\n")
    (info / "entry_points.txt").write_text("[xcs_dashboard.plugins]\nidea = idea\n")


def test_workers_run_what_the_server_loaded_though_its_files_are_gone(plugged):
    assert_undisturbed(plugged, plugged.finish(BOTH)["id"])
    assert_undisturbed(plugged, plugged.finish(COIN)["id"])


def test_workers_run_what_was_defined_with_no_file_as_in_a_notebook(tmp_path):
    ended = python(tmp_path, "-c", SCRIPT)
    assert ended.returncode == 0, ended.stderr


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\ndef f(:\n", "on line 2 of idea.py (`def f(:`). SyntaxError"),
        ("import json\njson.loads('')\n", "on line 2 of idea.py (`json.loads('')`). JSONDecode"),
        (CLASH, "on line 3 of idea.py (`@accuracy('flat')`). The accuracy 'flat' is already"),
    ],
)
def test_a_plugin_that_cannot_be_loaded_gets_one_line(tmp_path, source, words):
    (tmp_path / "new").mkdir()
    (tmp_path / "idea.py").write_text(CLASH)
    (tmp_path / "new/idea.py").write_text(source)
    (tmp_path / "spec.json").write_text(json.dumps(BOTH))
    options = ("--plugin", "idea", "--plugin", "idea.py", "--plugin", "new/idea.py")
    ended = python(tmp_path, "-m", "xcs_dashboard", "run", "spec.json", *options)
    assert ended.returncode == 2
    assert ended.stderr.startswith(f"The plugin new/idea.py failed to load {words}")
    assert ended.stderr.count("\n") == 1


def test_run_finds_an_installed_plugin_and_gives_its_notice_once(tmp_path):
    install_idea(tmp_path)
    (tmp_path / "spec.json").write_text(json.dumps(CHATTY | {"problems": 600}))
    ended = python(tmp_path, "-m", "xcs_dashboard", "run", "spec.json", "--json")
    assert ended.returncode == 0, ended.stderr
    (notice,) = json.loads(ended.stdout)["run"]["notices"]
    assert ended.stderr.count(notice) == 1
    assert "Warning" not in ended.stderr


def test_the_engine_loads_installed_plugins_only_for_a_spec_that_needs_them(tmp_path):
    install_idea(tmp_path)
    script = (
        f"import sys, xcs_engine\nxcs_engine.RunSpec(**{MUX})\nassert 'idea' not in sys.modules\n"
        f"print(*xcs_engine.RunSpec(**{BOTH}).plugins)"
    )
    ended = python(tmp_path, "-c", script)
    assert ended.stdout.split() == ["selection:fittest", "task:equality"], ended.stderr
