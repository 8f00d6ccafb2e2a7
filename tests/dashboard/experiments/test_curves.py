import numpy as np
import pytest
from scipy import stats

from tests.experiments import STUDY, finish_experiment


def column(runs, name):
    return np.array([run.metrics()[name] for run in runs])


def test_a_curve_is_the_mean_of_the_librarys_runs_with_students_band(server, study, library_runs):
    curve = server.get(f"{study}/curves", metric="macroclassifiers")["curves"][0]
    sizes = column(library_runs["Learns"], "macroclassifiers")
    assert curve["mean"] == pytest.approx(sizes.mean(axis=0))
    margin = stats.t.ppf(0.975, 5) * stats.sem(sizes)
    assert curve["high"] == pytest.approx(sizes.mean(axis=0) + margin)
    assert set(curve["seeds"]) == {6}


def test_thinning_keeps_the_extremes_and_a_zoom_brings_back_every_point(server, study):
    def cannot(**query):
        (curve,) = server.get(f"{study}/curves", variant="Cannot", **query)["curves"]
        assert curve["index"] == 1
        return curve

    full, thin = cannot(), cannot(max_points=12)
    assert len(thin["mean"]) <= 12 < len(full["mean"])
    assert (min(thin["mean"]), max(thin["mean"])) == (min(full["mean"]), max(full["mean"]))
    zoomed = cannot(max_points=12, start=1050, end=1450)
    assert zoomed["problems"] == [1000, 1100, 1200, 1300, 1400, 1500]
    assert cannot(start=5000, end=10)["mean"] == []


def test_single_seeds_come_on_demand(server, study, library_runs):
    assert server.get(f"{study}/curves")["curves"][0]["singles"] == []
    singles = server.get(f"{study}/curves", singles=True)["curves"][0]["singles"]
    values = [single["values"] for single in singles]
    assert values == column(library_runs["Learns"], "performance").tolist()


def test_runs_that_stop_at_their_target_stay_in_the_mean(server):
    spec = STUDY | {"base": STUDY["base"] | {"target_performance": 0.99}, "variants": []}
    path = f"/api/experiments/{finish_experiment(server, spec)['id']}"
    ends = {
        run["problems_done"] // 100 for run in server.get(f"{path}/seeds", variant="6-multiplexer")
    }
    assert len(ends) > 1
    assert set(server.get(f"{path}/curves")["curves"][0]["seeds"]) == {6}


def test_one_seed_cannot_be_run_on_alone(server):
    path = f"/api/experiments/{finish_experiment(server, STUDY | {'seeds': 2})['id']}"
    assert server.get(f"{path}/curves")["curves"][0]["problems"][-1] == 8000
    run_id = server.get(f"{path}/seeds", variant="Learns")[0]["run_id"]
    assert server.http.post(f"/api/runs/{run_id}/extend", json={"problems": 200}).status_code == 409
    assert server.run(run_id)["problems"] == 8000


def test_any_runs_can_be_overlaid(server, study):
    woods = {"name": "Learns", "environment": {"kind": "woods"}, "problems": 100}
    runs = [server.finish(woods | {"seed": seed}) for seed in (1, 2)]
    ids = [run["id"] for run in runs]

    alone = server.get("/api/experiments/overlay/curves", run=ids)
    assert alone["optimum"] == 1.6875
    assert alone["curves"][1]["mean"] == server.metrics(ids[1])["performance"]

    mixed = server.get(f"{study}/curves", run=ids[:1])
    names = [curve["name"] for curve in mixed["curves"]]
    assert names == ["Learns", "Cannot", f"Learns #{runs[0]['number']}"]
    assert (mixed["optimum"], mixed["label"]) == (None, "Fraction correct or Steps to food")


def test_an_unknown_variant_gets_the_nearest_name(server, study):
    response = server.http.get(f"{study}/curves", params={"variant": "learns"})
    assert response.status_code == 422
    assert "Did you mean 'Learns'" in response.text
