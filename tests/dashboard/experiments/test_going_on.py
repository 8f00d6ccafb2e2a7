"""Commands that are cut off, and spec files that grow."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

import xcs_dashboard
from tests.experiments import STUDY
from tests.live import PATIENCE, WINDOWS, eventually
from xcs_dashboard.batch.folders import EXPERIMENT_EXPORT, STORE
from xcs_dashboard.cli import app

posix_only = pytest.mark.skipif(WINDOWS, reason="it sends signals")

# This operator holds its run up for as long as a file exists, and fails while another does.
PLUGIN = """
import pathlib, time
from xcs_engine.plugins import selection

@selection("gate", compile=False)
def gate(niche, rng):
    while pathlib.Path("shut").exists():
        time.sleep(0.01)
    return 9999 if pathlib.Path("broken").exists() else 0
"""
BASE = STUDY["base"] | {"problems": 1000}
GATED = {"name": "Gated", "params": {"selection": "gate"}}
SPEC = {"base": BASE, "variants": [*STUDY["variants"], GATED], "seeds": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, undrawn):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gate.py").write_text(PLUGIN)
    (tmp_path / "scratch").mkdir()
    return tmp_path


def start(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "xcs_dashboard", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": "scratch"},
    )


def invoke(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def run_here(spec, out):
    Path("here.json").write_text(json.dumps(spec))
    return invoke("run", "here.json", "--out", out, "--workers", "1")


def end(process, how):
    process.send_signal(how)
    errors = process.communicate(timeout=PATIENCE)[1]
    assert "Traceback" not in errors, errors
    return process.returncode, errors


def stored_runs(store, status):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{store}/runs.sqlite?mode=ro", uri=True)) as db,
    ):
        found = db.execute("SELECT summary FROM runs WHERE status = ?", [status])
        return [json.loads(summary) for (summary,) in found]


def contents(folder):
    """An export has ids and timings of its own."""
    return {path.name: path.suffix == ".zip" or path.read_bytes() for path in folder.iterdir()}


def timings(folder):
    """A run that was done again would have taken another time."""
    with zipfile.ZipFile(folder / EXPERIMENT_EXPORT) as export:
        entries = (export.read(name) for name in export.namelist() if name.endswith("run.json"))
        return {json.loads(entry)["summary"]["compute_seconds"] for entry in entries}


@posix_only
def test_run_goes_on_after_a_kill_a_sigterm_and_a_failure_to_the_same_bytes(
    folder, forgetting_plugins
):
    (folder / "spec.json").write_text(json.dumps(SPEC))
    other = {"base": BASE | {"problems": 900}, "variants": STUDY["variants"]}

    def command(out="cut", workers="1"):
        return "run", "spec.json", "--out", out, "--workers", workers, "--plugin", "gate.py"

    (folder / "shut").touch()
    store = folder / "cut" / STORE
    process = start(*command(workers="2"))
    early = eventually(lambda: stored_runs(store, "finished"))
    assert "Another command is at work" in run_here(other, "cut").stderr
    end(process, signal.SIGKILL)
    refused = run_here(other, "cut")
    assert (refused.exit_code, "problems was 1000 and is now 900" in refused.stderr) == (2, True)

    # The killed command's marks must go, to tell when the next one has taken the work up.
    with closing(sqlite3.connect(store / "runs.sqlite")) as db, db:
        db.execute("UPDATE runs SET status = 'queued' WHERE status = 'running'")
    process = start(*command())
    eventually(lambda: stored_runs(store, "running"))
    code, errors = end(process, signal.SIGTERM)
    assert (code, "The same command goes on" in errors) == (143, True)

    (folder / "shut").rename("broken")
    failed = invoke(*command())
    assert (failed.exit_code, "1 of 3 runs did not finish" in failed.stderr) == (1, True)
    (folder / "broken").unlink()
    assert invoke(*command()).exit_code == invoke(*command("whole")).exit_code == 0
    assert contents(folder / "cut") == contents(folder / "whole")
    assert {each["compute_seconds"] for each in early} < timings(folder / "cut")
    assert not any((folder / "scratch").iterdir())


@posix_only
def test_reproduce_goes_on_to_the_same_report(folder):
    command = ("reproduce", "wilson-3", "--seeds", "2", "--workers", "1")
    # A report that cannot be written yet keeps the command from ending before it is killed.
    os.mkfifo("cut.html")
    process = start(*command, "--report", "cut.html")
    store = eventually(lambda: next(folder.glob("*.xcs-store"), None))
    eventually(lambda: stored_runs(store, "finished"))
    end(process, signal.SIGKILL)
    (folder / "cut.html").unlink()

    for report in ("cut.html", "whole.html"):
        assert invoke(*command, "--report", report).exit_code == 0
    assert (folder / "cut.html").read_bytes() == (folder / "whole.html").read_bytes()
    assert not [*folder.glob("*.xcs-store"), *(folder / "scratch").iterdir()]


def test_a_spec_that_grew_keeps_its_runs_and_no_other_spec_harms_them(folder):
    small = {"base": BASE, "seeds": 2}
    large = {"base": BASE, "seeds": 3, "grid": {"params.beta": [0.1, 0.2]}}
    xcs_dashboard.run_experiment(small, out="grown", workers=1, progress=False)
    early = timings(folder / "grown")
    assert run_here(large, "grown").exit_code == 0
    seeds = pd.read_csv("grown/seeds.csv").groupby("variant", sort=False)["seed"].agg(list)
    assert list(seeds.items()) == [("β=0.1", [1, 2, 3]), ("β=0.2", [1, 2, 3])]
    assert early < timings(folder / "grown")

    (folder / "grown" / "figure.svg").write_text("Touched up")
    before = contents(folder / "grown")
    assert "leaves out seed 3" in run_here(large | {"seeds": 2}, "grown").stderr
    assert "is of a run" in run_here(BASE, "grown").stderr
    assert run_here(large, "grown").exit_code == 0
    assert contents(folder / "grown") == before
    assert run_here(large, ".").exit_code == 2
