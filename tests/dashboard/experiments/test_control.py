import pytest

from tests.experiments import (
    ENDLESS_STUDY,
    STUDY,
    finish_experiment,
    import_file,
    wait_for_experiment,
)
from tests.live import eventually


def test_an_experiment_is_paused_resumed_stopped_and_deleted_as_one(server):
    created = server.post("/api/experiments", ENDLESS_STUDY)
    path = f"/api/experiments/{created['id']}"
    assert (created["variants"], created["runs"]) == (["Learns", "Cannot"], 12)
    assert server.http.post(f"{path}/resume").status_code == 409

    def reach():
        curves = server.get(f"{path}/curves")["curves"]
        return min(max(curve["problems"], default=0) for curve in curves)

    eventually(reach)
    assert server.post(f"{path}/pause")["counts"]["paused"] == 12
    paused_at = reach()
    assert server.http.post(f"{path}/pause").status_code == 409
    server.post(f"{path}/resume")
    eventually(lambda: reach() > paused_at)

    assert server.post(f"{path}/stop")["status"] == "stopped"
    assert [row["unfinished"] for row in server.get(f"{path}/results")["rows"]] == [6, 6]
    run_id = server.get(f"{path}/seeds", variant="Learns")[0]["run_id"]
    assert server.http.delete(path).status_code == 204
    assert server.http.get(path).status_code == 404
    assert server.http.get(f"/api/runs/{run_id}").status_code == 404


def test_an_experiment_is_listed_under_its_new_name(server):
    experiment_id = finish_experiment(server, STUDY | {"name": "", "seeds": 1})["id"]
    listed = {each["id"]: each["name"] for each in server.get("/api/experiments")}
    assert listed[experiment_id] == "6-multiplexer by population size"
    server.http.patch(f"/api/experiments/{experiment_id}", json={"name": "Renamed"})
    assert server.get("/api/experiments")[0]["name"] == "Renamed"


@pytest.mark.parametrize("path", ["/api/experiments", "/api/experiments/plan"])
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"seeds": 10**9}, "seeds: This experiment has 2,000,000,000 runs"),
        ({"grid": {"params.beta": [0.1, 7]}}, "grid.params.beta: Input should be"),
    ],
)
def test_a_refused_experiment_starts_no_run(server, path, changes, words):
    before = server.get("/api/runs", grouped=True)["total"]
    response = server.http.post(path, json=STUDY | changes)
    assert response.status_code == 422
    assert words in response.json()["detail"]
    assert server.get("/api/runs", grouped=True)["total"] == before


def test_an_unfinished_experiments_export_goes_on_alone_to_the_same_numbers(server):
    spec = STUDY | {"base": STUDY["base"] | {"problems": 300_000}, "seeds": 2}
    original = server.post("/api/experiments", spec)["id"]
    eventually(lambda: server.get(f"/api/experiments/{original}")["problems_done"])
    exported = server.http.get(f"/api/experiments/{original}/export").content

    def outcome(experiment_id):
        path = f"/api/experiments/{experiment_id}"
        spec = wait_for_experiment(server, experiment_id)["spec"]
        return spec, server.get(f"{path}/curves"), server.get(f"{path}/results")

    expected = outcome(original)
    server.http.delete(f"/api/experiments/{original}")
    copy = import_file(server, exported)
    imported = server.get(f"/api/experiments/{copy}")
    assert 0 < imported["problems_done"] < imported["runs"] * spec["base"]["problems"]
    server.post(f"/api/experiments/{copy}/resume")
    assert outcome(copy) == expected
