"""Runs that approximate a function, through the server."""

import numpy as np
import pytest

from tests.experiments import finish_experiment
from xcs_engine import Run

RIDGE = {
    "environment": {"kind": "function", "function": "crossed_ridge"},
    "params": {"population_size": 300},
    "problems": 4000,
    "seed": 1,
}


@pytest.fixture(scope="module")
def path(server):
    return f"/api/runs/{server.finish(RIDGE)['id']}"


def test_the_graph_at_a_point_of_the_history_is_that_of_the_same_run_in_python(server, path):
    run = Run(RIDGE)
    run.advance(2000)
    graph = server.get(f"{path}/graph", at=2000)
    centres = (np.arange(graph["side"]) + 0.5) / graph["side"]
    inputs = np.array([(across, up) for up in centres for across in centres])
    assert graph["actual"] == pytest.approx(run.spec.environment.values(inputs), abs=1e-4)
    predicted = np.array(graph["predicted"], float)
    np.testing.assert_allclose(predicted, run.predict(inputs)[:, 0], atol=1e-4)
    held = {rule["id"]: rule for rule in run.rules()}
    for piece in graph["rules"]:
        rule = held[piece["id"]]
        ends = rule["intercept"] + np.dot([rule["slope_x0"], rule["slope_x1"]], piece["intervals"])
        assert piece["ends"] == pytest.approx(ends, abs=1e-6)


def test_a_fork_and_a_file_of_rules_keep_the_fit(server, path):
    error = server.get(f"{path}/fit")["error"]
    fork = server.wait(server.post(f"{path}/fork", {"changes": {"problems": 5000}})["id"])
    assert server.get(f"/api/runs/{fork['id']}/fit", at=4000)["error"] == error
    file = server.http.get(f"{path}/population/export?format=csv").content
    started = server.http.post("/api/runs/from-population?paused=true", content=file).json()
    assert server.get(f"/api/runs/{started['id']}/fit")["error"] == pytest.approx(error, 1e-12)


@pytest.mark.parametrize("view", ["population/compaction", "regions", "kinds"])
def test_a_view_of_choices_is_refused(server, path, view):
    assert server.http.get(f"{path}/{view}").status_code == 422


def test_an_experiment_compares_errors_of_which_less_is_better(server):
    spec = {
        "base": {"environment": {"kind": "function"}},
        "grid": {"params.prediction": ["constant", "linear"]},
        "seeds": 2,
    }
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}"
    constant, linear = server.get(f"{path}/results", threshold=0.01)["rows"]
    assert (constant["reached"], linear["reached"]) == (0, 2)
    assert linear["performance"]["value"] < 0.01 < constant["performance"]["value"]
    assert "Mean absolute error" in server.http.get(f"{path}/report.html").text
    assert "no threshold" in server.http.get(f"{path}/results.tex").text
