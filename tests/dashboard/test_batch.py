"""`xcs-dashboard run`, and the snippets that repeat a run."""

import json
import re
import shutil
import subprocess

import pandas as pd
import pytest
from typer.testing import CliRunner

from tests.orchard import orchard
from tests.reference import LARGE, MUX, as_lists
from xcs_dashboard.cli import app
from xcs_dashboard.client import Client
from xcs_dashboard.experiments.spec_files import read_spec_file
from xcs_engine import Run
from xcs_engine.metrics import MAIN_METRICS

AWKWARD_NAME = 'it\'s "β" $HOME `id` \\n'
SWEEP = """
seeds = 2

[base]
environment = { kind = "table", file = "orchard.csv", class_column = "use" }
problems = 3000

[grid]
params.beta = [0.1, 0.3]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    orchard().to_csv("orchard.csv", index=False)
    return tmp_path


@pytest.fixture
def run_file(folder):
    def run(name, content, *options):
        (folder / name).write_text(content, "utf-8")
        return CliRunner().invoke(app, ["run", name, *options], catch_exceptions=False)

    return run


def runs_of(path):
    """Without the options that a table was read with, which a copy spells out."""
    runs = read_spec_file(path).spec.runs()
    return [run.model_dump(exclude={"environment": {"source"}}) for _, run in runs]


def test_a_run_writes_results_that_the_dashboard_opens(run_file, folder, server):
    result = run_file("mux.json", "\ufeff" + json.dumps(MUX), "--json")
    local = Run(MUX)
    local.finish()

    assert result.exit_code == 0
    outcome = json.loads(result.stdout)
    assert outcome["run"]["problems_done"] == MUX["problems"]
    assert pd.read_csv("mux-results/metrics.csv").to_dict("list") == as_lists(local.metrics())
    assert len(pd.read_csv("mux-results/rules.csv")) == len(local.rules())
    imported = Client(server.url).import_file(outcome["archive"])
    assert server.metrics(imported.id) == as_lists(local.metrics())

    other = run_file("mux.json", json.dumps(MUX | {"seed": 99}), "--out", "mux-results")
    assert (other.exit_code, "not empty" in other.stderr) == (2, True)
    unseeded = run_file("mux.json", json.dumps(MUX | {"seed": None}), "--out", "mux-results")
    assert unseeded.exit_code == 0


def test_an_experiment_on_a_table_runs_from_toml_and_its_copies_repeat_it(run_file, folder, server):
    result = run_file("sweep.toml", SWEEP, "--workers", "1")
    assert result.exit_code == 0
    assert "β=0.3" in result.stdout
    curves = pd.read_csv("sweep-results/curves.csv")

    imported = Client(server.url).import_file("sweep-results/experiment.xcs.zip")
    pd.testing.assert_frame_equal(imported.metrics(), curves)

    snippets = server.get(f"/api/experiments/{imported.id}/snippets")
    names = {}
    exec(snippets["python"]["text"], names)
    path = f"/api/experiments/{names['experiment'].id}"
    files = [file for file in (folder / "sweep-results").iterdir() if file.suffix != ".zip"]
    assert len(files) == 8
    for file in files:
        name, query = file.name, {}
        if name == "panels.pdf":
            name, query = "figure.pdf", {"metric": MAIN_METRICS}
        assert file.read_bytes() == server.http.get(f"{path}/{name}", params=query).content, name

    (folder / "copy.json").write_text(snippets["spec_file"]["text"], "utf-8")
    assert runs_of(folder / "copy.json") == runs_of(folder / "sweep.toml")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", "environment = {", "a.toml: .*(line 1|end of document)"),
        ("a.json", "{,}", "a.json: .*line 1"),
        ("a.json", "[]", "should be an object"),
        ("a.yaml", "", r"\.toml or \.json"),
        ("a.toml", "environment.kind = 'woods'\nparams.betta = 1", "params.betta: .*'beta'"),
        ("a.toml", SWEEP.replace("0.3", "3"), "grid.params.beta: .*at most 1"),
        ("a.toml", SWEEP.replace("orchard", "absent"), "absent.csv"),
        ("a.toml", SWEEP.replace('"use"', '"uses"'), "no column 'uses'"),
        ("a.toml", "environment.kind = 'table'", "environment.file: "),
        ("a.json", '{"seed": 1, "seed": 2}', "'seed' is there twice"),
        ("a.toml", "pace = 5", "pace: .*flat out"),
    ],
    ids=range(11),
)
def test_a_bad_spec_exits_with_its_cause_and_writes_nothing(
    run_file, folder, name, content, message
):
    result = run_file(name, content)
    assert result.exit_code == 2
    assert re.search(message, result.stderr), result.stderr
    assert not (folder / "a-results").exists()


@pytest.mark.parametrize(
    ("sabotage", "message"),
    [
        (
            "slices.prepare, slices.compute = lambda: None, lambda work: 1 / 0",
            "The run is failed: .*exited with code 1",
        ),
        ("import os; os._exit(3)", "exited with code 3 while loading the engine"),
    ],
)
def test_a_failure_in_the_workers_exits_with_1(run_file, folder, monkeypatch, sabotage, message):
    (folder / "sitecustomize.py").write_text(
        f"from xcs_dashboard.workers import slices; {sabotage}"
    )
    monkeypatch.setenv("PYTHONPATH", str(folder))
    result = run_file("doomed.json", json.dumps(LARGE))
    assert result.exit_code == 1
    assert re.search(message, result.stderr), result.stderr


def test_a_tables_options_vary_by_variant_and_by_grid(folder):
    half = '[[variants]]\nname = "half"\nenvironment = { test_share = 0.5 }\n'
    grid = SWEEP.replace("params.beta = [0.1, 0.3]", "environment.split_seed = [1, 2]")
    (folder / "splits.toml").write_text(grid + half)

    variants = read_spec_file(folder / "splits.toml").spec.resolve()

    assert list(variants) == ["half, split_seed=1", "half, split_seed=2"]
    one, other = (spec.environment for spec in variants.values())
    assert one.held_out_rows == other.held_out_rows == pytest.approx(200, abs=2)
    assert one.data != other.data


def start_by_python(snippets):
    names = {}
    exec(snippets["python"]["text"], names)
    return names["run"].id


def start_by_curl(snippets):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed")
    answer = subprocess.run(snippets["curl"]["text"], shell=True, check=True, capture_output=True)
    return json.loads(answer.stdout)["id"]


@pytest.mark.parametrize("start", [start_by_python, start_by_curl])
def test_a_copied_run_or_fork_gives_the_same_result(server, start):
    run = server.finish({"name": AWKWARD_NAME, "environment": {"kind": "woods"}, "problems": 300})
    changes = {"params": {"mu": 0}, "problems": 500}
    fork = server.wait(
        server.post(f"/api/runs/{run['id']}/fork", {"at": 120, "changes": changes})["id"]
    )

    for original in (run, fork):
        copy = server.wait(start(server.get(f"/api/runs/{original['id']}/snippets")))
        assert copy["id"] != original["id"]
        assert copy["spec"] == original["spec"]
        assert server.metrics(copy["id"]) == server.metrics(original["id"])
    assert "is a fork" in server.get(f"/api/runs/{fork['id']}/snippets")["spec_file"]["caveat"]


def test_a_copied_spec_file_gives_the_same_result(server, run_file):
    client = Client(server.url)
    environment = client.upload_table("orchard.csv", "use", test_share=0.5, split_seed=7)
    run = client.start_run({"environment": environment, "problems": 3000})
    run.wait()

    result = run_file("copy.json", server.get(f"/api/runs/{run.id}/snippets")["spec_file"]["text"])

    assert result.exit_code == 0
    pd.testing.assert_frame_equal(pd.read_csv("copy-results/metrics.csv"), run.metrics())
