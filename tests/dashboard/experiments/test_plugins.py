"""Experiments on users' operators, with the plugins loaded and then without them."""

import io

import pandas as pd
import pytest

from tests.experiments import import_file
from xcs_dashboard.client import Client

BASE = {"environment": {"kind": "key_and_door"}, "problems": 200}
SPEC = {
    "base": BASE,
    "variants": [
        {"name": "Plain"},
        {"name": "Specify", "params": {"after_update": "specify", "metrics": ["mean_rate"]}},
    ],
    "grid": {"params.p_sp": [0.2, 0.8]},
    "seeds": 2,
}
NAMES = ["Plain", "Specify, P_Sp=0.2", "Specify, P_Sp=0.8"]


@pytest.fixture(scope="module")
def experiment_id(plugged):
    experiment = Client(plugged.url).start_experiment(SPEC)
    return experiment.wait().id


def test_a_parameter_multiplies_only_the_variants_that_choose_its_operator(plugged):
    assert plugged.post("/api/experiments/plan", SPEC)["variants"] == NAMES
    grid = {"params.p_sp": [0.2, 0.8], "params.after_update": ["nothing", "specify"]}
    assert plugged.post("/api/experiments/plan", {"base": BASE, "grid": grid})["runs"] == 30


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"variants": []}, "Set params.after_update to 'specify'"),
        ({"grid": {"params.p_sp": [0.2, 2]}}, "at most 1"),
        ({"grid": {"params.p_sp": [0.2, 0.2]}}, "a name or values of its own"),
        ({"grid": {"plugins": [{}]}}, "Give a path"),
    ],
)
def test_a_grid_that_cannot_work_is_refused(plugged, changes, message):
    refusal = plugged.http.post("/api/experiments", json=SPEC | changes)
    assert refusal.status_code == 422
    assert message in refusal.json()["detail"]


def test_parameters_are_listed_and_the_record_of_plugins_is_not(plugged, experiment_id):
    path = f"/api/experiments/{experiment_id}"
    (task,) = plugged.get(f"{path}/results")["table"]["variants"]["sections"]
    listed = [each["symbol"] or each["title"] for each in task["lines"][1]["settings"]]
    assert sorted(listed) == ["After each update", "N_Sp", "Own metrics", "P_Sp"]
    for name in ("results.csv", "curves.csv"):
        frame = pd.read_csv(io.BytesIO(plugged.http.get(f"{path}/{name}").content))
        assert set(frame["params.p_sp"].dropna()) == {0.2, 0.8}
        assert not frame.columns.str.contains("plugins").any()
    report = plugged.http.get(f"{path}/report.html").text
    assert "P_Sp: 0.8" in report
    assert 'alt="Mean rate"' in report
    assert "digest" not in report
    assert "after_update:specify, metric:mean_rate, task:key_and_door" in report


def test_without_its_plugins_an_experiment_still_opens(plugged, experiment_id, server):
    copy = import_file(server, plugged.http.get(f"/api/experiments/{experiment_id}/export").content)
    ours, theirs = (
        Client(server.url).experiment(copy),
        Client(plugged.url).experiment(experiment_id),
    )
    assert ours.info().variants == NAMES
    pd.testing.assert_frame_equal(ours.results(), theirs.results())
    pd.testing.assert_frame_equal(ours.metrics(), theirs.metrics())
    assert ours.figure() == theirs.figure()
    plain, specify, _ = (trace.y for trace in ours.figure("mean_rate").data if not trace.fill)
    assert (plain, specify[-1]) == ((), pytest.approx(0.04))
    for name in ("report.html", "figure.svg", "seeds.csv", "snippets", "export"):
        response = server.http.get(f"/api/experiments/{copy}/{name}")
        assert response.status_code == 200, response.text
