import re

import numpy as np


def test_q_learning_fills_its_table_and_finds_the_food(server):
    run = server.create(
        {"environment": {"kind": "woods"}, "problems": 3000, "seed": 1}, paused=True
    )
    baseline = server.get(f"/api/runs/{run['id']}/baseline")
    assert baseline["table_size"] == baseline["metrics"]["macroclassifiers"][-1] == 560
    steps = baseline["metrics"]["performance"]
    assert steps[0] > 5
    assert np.mean(steps[-50:]) < 1.8


def test_the_baseline_of_a_very_long_run_is_cut_short(server):
    spec = {"environment": {"kind": "woods", "max_steps": 10_000}, "problems": 10**9}
    run = server.create(spec, paused=True)
    baseline = server.get(f"/api/runs/{run['id']}/baseline")
    assert baseline["problems_done"] == baseline["metrics"]["problems"][-1] == 500


def test_only_the_woods_have_one(server):
    run = server.create({"environment": {"kind": "multiplexer"}}, paused=True)
    assert server.http.get(f"/api/runs/{run['id']}/baseline").status_code == 409


def test_a_saved_curve_draws_it_beside_the_run(server):
    run = server.finish({"environment": {"kind": "woods"}, "problems": 300, "seed": 1})

    def figure(**query):
        return server.http.get("/api/experiments/overlay/figure.svg", params=query)

    def curves(image):
        return sum(path.count("L") > 15 for path in re.findall(r'd="([^"]*)" clip-path', image))

    alone, both = (figure(run=run["id"], baseline=wanted).text for wanted in (False, True))
    assert ("Q-learning" in alone, "Q-learning" in both) == (False, True)
    assert curves(both) == 2 * curves(alone) > 0
    assert figure(baseline=True).status_code == 422
