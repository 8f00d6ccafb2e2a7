"""More seeds and variants for an experiment on a server, and going on after a stop."""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from tests.experiments import ENDLESS_STUDY, STUDY, finish_experiment, wait_for_experiment
from tests.live import eventually
from xcs_dashboard.client import Client, RefusedError

SMALL = {"base": STUDY["base"] | {"problems": 1000}, "variants": STUDY["variants"], "seeds": 2}


def test_a_grown_experiment_keeps_its_runs_and_equals_a_fresh_one(server):
    grown = Client(server.url).start_experiment(SMALL)
    grown.wait()
    early = {run.id: run.info().compute_seconds for run in grown.runs()}
    changes = {"seeds": 3, "grid": {"params.beta": [0.1, 0.2]}}
    plan = server.post(f"/api/experiments/{grown.id}/plan", SMALL | changes)
    assert (plan["kept"], plan["runs"], plan["problems"]) == (4, 8, 8000)

    grown.grow(**changes)
    grown.grow(**changes)
    fresh = Client(server.url).start_experiment(SMALL | changes)
    keys = {"name", "spec", "variants", "runs", "tasks"}
    assert grown.wait().model_dump(include=keys) == fresh.wait().model_dump(include=keys)
    assert early.items() < {run.id: run.info().compute_seconds for run in grown.runs()}.items()
    pd.testing.assert_frame_equal(grown.results(), fresh.results(), check_exact=True)
    pd.testing.assert_frame_equal(grown.metrics(), fresh.metrics(), check_exact=True)

    for loss, words in [
        ({"first_seed": 2}, "leaves out seed 1"),
        ({"variants": SMALL["variants"][:1]}, "no variant with the settings of 'Cannot, β=0.2'"),
        ({"base": SMALL["base"] | {"params": {"nu": 3}}}, "params.nu was 5 and is now 3"),
    ]:
        with pytest.raises(RefusedError, match=words):
            grown.grow(**loss)
    assert grown.info().spec == fresh.info().spec


def test_more_seeds_keep_the_stored_settings_when_a_default_has_changed(server, tmp_path):
    sample = Path(__file__).parents[2] / "samples" / "format-1" / "experiment.xcs.zip"
    with zipfile.ZipFile(sample) as source, zipfile.ZipFile(tmp_path / "old.zip", "w") as copy:
        manifest, *others = source.namelist()
        fields = json.loads(source.read(manifest))
        # As if these 60 rules had been the default.
        assert fields["group"]["definition"]["spec"]["base"].pop("params") == {
            "population_size": 60
        }
        copy.writestr(manifest, json.dumps(fields))
        for name in others:
            copy.writestr(name, source.read(name))
    old = Client(server.url).import_file(tmp_path / "old.zip")

    more = old.info().spec.model_dump(mode="json") | {"seeds": 3}
    plan = server.post(f"/api/experiments/{old.id}/plan", more)
    assert "60" in str(next(each for each in plan["settings"] if "population" in each["path"]))
    old.grow(seeds=3)
    assert [run.info().spec.params.population_size for run in old.runs()] == [60, 60, 60]
    with pytest.raises(RefusedError, match="no variant with the settings"):
        old.grow(grid={"params.beta": [0.1, 0.2]})


def test_a_copy_has_the_experiments_new_name(server):
    path = f"/api/experiments/{finish_experiment(server, SMALL | {'seeds': 1})['id']}"
    assert server.http.patch(path, json={"name": "Renamed"}).json()["spec"]["name"] == "Renamed"
    assert "Renamed" in server.get(f"{path}/snippets")["spec_file"]["text"]


def test_a_stopped_experiment_goes_on_from_where_it_was(server):
    path = f"/api/experiments/{server.post('/api/experiments', ENDLESS_STUDY)['id']}"
    eventually(lambda: server.get(path)["problems_done"])
    stopped_at = server.post(f"{path}/stop")["problems_done"]
    resumed = server.post(f"{path}/resume")
    assert (resumed["counts"]["stopped"], resumed["problems_done"] >= stopped_at) == (0, True)
    eventually(lambda: server.get(path)["problems_done"] > stopped_at)
    server.http.delete(path)


def test_a_figure_keeps_its_verdict_when_another_attempt_is_stopped(server):
    def exhibit():
        return server.get("/api/figures/wilson-3")

    first = wait_for_experiment(server, server.post("/api/figures/wilson-3/run?seeds=1")["id"])
    finished = exhibit()
    again = f"/api/experiments/{server.post('/api/figures/wilson-3/run?seeds=200')['id']}"
    server.post(f"{again}/pause")
    assert exhibit()["judgement"]["verdict"] == "paused"
    server.post(f"{again}/stop")
    assert exhibit() == finished

    path = f"/api/experiments/{first['id']}"
    other = first["spec"] | {"variants": [*first["spec"]["variants"], {"name": "Mine"}]}
    assert "only more seeds" in server.http.put(f"{path}/spec", json=other).text
    for each in (again, path):
        server.http.delete(each)
