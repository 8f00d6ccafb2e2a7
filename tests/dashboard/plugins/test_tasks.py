"""Users' tasks and Gymnasium's, wherever a server takes a built-in one."""

from pathlib import Path

import pytest

from examples import key_and_door
from tests.engine.environments import own_tasks
from tests.experiments import finish_experiment, import_file
from tests.live import LiveServer
from xcs_engine import Run

TASKS = {
    "count_two": ({"kind": "count_two"}, "probe?input=01000"),
    "warm_and_dry": ({"kind": "warm_and_dry"}, "regions"),
    "key_and_door": ({"kind": "key_and_door", "cells": 3}, "baseline"),
    "gymnasium": ({"kind": "gymnasium", "id": "CartPole-v1"}, "episode?at=20"),
}
EACH_TASK = pytest.mark.parametrize("kind", TASKS)


def spec_of(kind):
    return {"environment": TASKS[kind][0], "problems": 60, "record_every": 10, "seed": 3}


def undisturbed(kind, problems):
    run = Run(spec_of(kind))
    run.advance(problems)
    return run


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A server that was killed with a finished run of each task, and started again."""
    files = [Path(module.__file__) for module in (own_tasks, key_and_door)]
    options = ["--workers", 1, "--plugin", files[0], "--plugin", files[1]]
    with LiveServer(tmp_path_factory.mktemp("tasks"), *options) as live:
        live.ids = {kind: live.finish(spec_of(kind))["id"] for kind in TASKS}
        live.kill()
        live.start()
        yield live
    assert "Traceback" not in live.output, live.output


@EACH_TASK
def test_the_form_offers_it(served, kind):
    schema = served.get("/api/spec/schema")
    model = schema["properties"]["environment"]["discriminator"]["mapping"][kind].split("/")[-1]
    assert "required" not in schema["$defs"][model]
    resolved = served.post("/api/spec/resolve", {"environment": {"kind": kind}})
    assert resolved["estimate"]["seconds"] > 0


@EACH_TASK
def test_every_view_opens(served, kind):
    path, earlier = f"/api/runs/{served.ids[kind]}", undisturbed(kind, 20)
    rules = served.get(f"{path}/population", at=20, limit=10_000)["rules"]
    assert {(rule["condition"], rule["prediction"]) for rule in rules} == {
        (rule["condition"], rule["prediction"]) for rule in earlier.rules()
    }
    assert served.get(f"{path}/rules/{rules[0]['id']}", at=20)["sentence"]
    assert served.get(f"{path}/trace", at=20)["problem"] == 21
    for view in ("population/picture", "population/export", TASKS[kind][1]):
        assert served.http.get(f"{path}/{view}").status_code == 200, view
    compacts = "compaction" in served.get(path)["environment"]["views"]
    assert served.http.get(f"{path}/population/compaction").is_success == compacts


@EACH_TASK
def test_an_exported_run_goes_on_as_an_undisturbed_one(served, kind):
    archive = served.http.get(f"/api/runs/{served.ids[kind]}/export").content
    imported = import_file(served, archive)
    served.post(f"/api/runs/{imported}/extend", {"problems": 40})
    served.wait(imported, problems=100)
    expected = undisturbed(kind, 100).metrics()
    found = served.metrics(imported)
    for name in ("performance", "error", "macroclassifiers"):
        assert found[name] == pytest.approx(expected[name], rel=1e-6)


def test_an_experiment_compares_them(served):
    variants = [{"name": kind, "environment": task} for kind, (task, _) in TASKS.items()]
    base = {"environment": {"kind": "gymnasium", "id": "FrozenLake-v1"}, "problems": 20}
    spec = {"base": base, "variants": variants, "seeds": 2}
    path = f"/api/experiments/{finish_experiment(served, spec)['id']}"
    rows = served.get(f"{path}/results")["rows"]
    assert [(row["name"], row["seeds"]) for row in rows] == [(kind, 2) for kind in TASKS]
    assert "found" not in str([row["settings"] for row in rows])


def test_only_a_task_that_draws_has_an_episode(served):
    refused = served.http.get(f"/api/runs/{served.ids['key_and_door']}/episode")
    assert refused.status_code == 422
