"""Starting, controlling and listing runs over REST."""

import re
import time

import pytest

import xcs_engine
from tests.live import eventually
from tests.reference import ENDLESS, MUX, WOODS, assert_undisturbed


@pytest.mark.parametrize("spec", [MUX, WOODS])
def test_a_run_ends_as_it_does_in_the_library(server, spec):
    response = server.http.post("/api/runs", json=spec)
    assert response.status_code == 201
    created = response.json()
    assert (created["status"], created["problems_done"]) == ("queued", 0)
    assert created["spec"] == xcs_engine.RunSpec(**spec).model_dump(mode="json")

    run = server.wait(created["id"])
    assert run["problems_done"] == spec["problems"]
    assert run["latest"] == {name: values[-1] for name, values in server.metrics(run["id"]).items()}
    assert run["engine_version"] == xcs_engine.ENGINE_VERSION
    assert run["platform"] == xcs_engine.PLATFORM
    assert_undisturbed(server, run["id"])


def test_a_drawn_seed_is_kept(server):
    run = server.finish({"environment": MUX["environment"], "problems": 500})
    assert run["seed"] == run["spec"]["seed"]
    assert_undisturbed(server, run["id"])


def test_pausing_stepping_and_pacing_change_nothing(server):
    run_id = server.create(WOODS, paused=True)["id"]
    path = f"/api/runs/{run_id}"
    assert server.post(f"{path}/step")["problems_done"] == 1
    stepped = server.post(f"{path}/step", {"problems": 6})
    assert (stepped["status"], stepped["problems_done"]) == ("paused", 7)

    assert server.http.put(f"{path}/pace", json={"pace": 5}).json()["pace"] == 5
    server.post(f"{path}/resume")
    server.wait(run_id, "running", problems=9)
    paused = server.post(f"{path}/pause")
    time.sleep(0.3)
    assert server.run(run_id)["problems_done"] == paused["problems_done"]

    server.post(f"{path}/resume")
    server.http.put(f"{path}/pace", json={"pace": None})
    server.wait(run_id)
    assert_undisturbed(server, run_id)


def test_a_paced_run_is_never_ahead_of_its_pace(server):
    started = time.monotonic()
    run_id = server.create(ENDLESS, pace=200)["id"]
    run = server.wait(run_id, "running", problems=100)
    assert run["problems_done"] <= 200 * (time.monotonic() - started) + 1
    assert run["seconds_left"] >= (run["problems"] - run["problems_done"]) / 200
    server.post(f"/api/runs/{run_id}/stop")


def test_a_step_past_the_end_finishes_the_run(server):
    run_id = server.create(WOODS | {"problems": 5}, paused=True)["id"]
    run = server.post(f"/api/runs/{run_id}/step", {"problems": 50})
    assert (run["status"], run["problems_done"]) == ("finished", 5)


def test_a_run_stops_early_at_its_target(server):
    run = server.finish(ENDLESS | {"target_performance": 0.99})
    assert run["problems_done"] == run["solved_at"] < 10**6


def test_each_action_needs_a_status_that_allows_it(server):
    run_id = server.create(ENDLESS, pace=1)["id"]

    def answers(*actions):
        return [server.http.post(f"/api/runs/{run_id}/{action}").status_code for action in actions]

    assert answers("resume", "step", "pause", "pause") == [409, 409, 200, 409]
    assert answers("resume", "stop") == [200, 200]
    assert answers("stop", "pause", "resume", "step") == [409] * 4
    refusal = server.http.post(f"/api/runs/{run_id}/resume").json()["detail"]
    assert refusal.startswith("Cannot resume a run that is stopped")


@pytest.mark.parametrize(
    ("changes", "field", "hint"),
    [
        ({"environment": {"kind": "multiplexer", "bits": 12}}, "environment.bits", "11"),
        ({"params": {"beta": 0}}, "params.beta", "above 0"),
        ({"params": {"betta": 0.1}}, "params.betta", "'beta'"),
        ({"params": {"population_size": 1}}, "params.population_size", "at least 2"),
        ({"pacee": 5}, "pacee", "'pace'"),
        ({"pace": 0}, "pace", "0.01"),
        ({"pace": "slow"}, "pace", "auto"),
        ({"seed": 2**53}, "seed", "at most"),
    ],
)
def test_bad_input_names_the_field_and_what_is_allowed(server, changes, field, hint):
    response = server.http.post("/api/runs", json=MUX | changes)
    assert response.status_code == 422
    (error,) = response.json()["errors"]
    assert error["field"] == field
    assert hint in error["message"]
    assert field in response.json()["detail"]


@pytest.mark.parametrize(
    ("body", "media_type", "words"),
    [
        ('{"environment": {"kind": "woods"}, "params": {"beta": NaN}}', "json", "params.beta"),
        ('{"environment": {"kind": "woods"}, "pace": Infinity}', "json", "pace"),
        ('{"environment": {"kind": "woods"}, "name": "\\ud800"}', "json", "name"),
        ('{"environment": ', "json", "Not JSON"),
        ('{"environment": {"kind": "woods"}}', "x-www-form-urlencoded", "application/json"),
    ],
)
def test_a_malformed_body_is_explained(server, body, media_type, words):
    headers = {"Content-Type": f"application/{media_type}"}
    response = server.http.post("/api/runs", content=body, headers=headers)
    assert response.status_code == 422
    assert words in response.json()["detail"]


def test_runs_are_listed_labelled_and_deleted(start_server):
    server = start_server("--workers", 1)
    first, second, third = (server.create(ENDLESS, paused=True)["id"] for _ in range(3))
    server.post(f"/api/runs/{second}/stop")

    def listed(**params):
        page = server.get("/api/runs", **params)
        return page["total"], [run["id"] for run in page["runs"]]

    assert listed() == (3, [third, second, first])
    assert listed(offset=1, limit=1) == (3, [second])
    assert listed(status="paused") == (2, [third, first])

    name = "<b>'); DROP TABLE runs; -- ✓"
    server.http.patch(f"/api/runs/{first}", json={"name": name})
    server.http.patch(f"/api/runs/{first}", json={"notes": "two\nlines"})
    server.post(f"/api/runs/{third}/resume")
    server.wait(third, "running", problems=1)
    assert server.http.delete(f"/api/runs/{third}").status_code == 204
    assert server.http.get(f"/api/runs/{third}").status_code == 404

    server.restart()
    assert listed() == (2, [second, first])
    run = server.run(first)
    assert (run["name"], run["spec"]["name"], run["notes"]) == (name, name, "two\nlines")


def test_metrics_can_be_narrowed_and_thinned(server):
    run_id = server.finish(MUX | {"record_every": 1})["id"]
    whole = server.metrics(run_id)
    assert whole["problems"] == list(range(1, 3001))

    part = server.metrics(run_id, columns="error", after=100, until=200)
    assert part == {"problems": whole["problems"][100:200], "error": whole["error"][100:200]}

    thin = server.metrics(run_id, columns=["error", "performance"], max_points=100)
    assert 20 < len(thin["problems"]) <= 100
    assert max(thin["error"]) == max(whole["error"])
    assert min(thin["performance"]) == min(whole["performance"])


def test_a_run_with_no_point_yet_has_empty_columns(server):
    run_id = server.create(MUX, paused=True)["id"]
    points = server.metrics(run_id)
    assert points["problems"] == points["performance"] == points["macroclassifiers"] == []


def test_an_unknown_column_is_refused(server):
    run_id = server.create(MUX, paused=True)["id"]
    response = server.http.get(f"/api/runs/{run_id}/metrics?columns=performence")
    assert response.status_code == 422
    assert "'performance'" in response.json()["detail"]


def test_a_partial_spec_is_resolved_without_starting_a_run(server):
    before = server.get("/api/runs")["total"]
    resolved = server.post("/api/spec/resolve", {"environment": {"kind": "woods", "map": "woods2"}})
    assert resolved["environment"]["optimum"] == 1.6875
    assert resolved["estimate"]["seconds"] > 0
    assert resolved["spec"]["params"]["population_size"] > 0
    assert server.get("/api/runs")["total"] == before
    assert server.get("/api/spec/schema")["$defs"]["Params"]["properties"]["beta"]["symbol"] == "β"


def test_the_engine_reports_when_it_is_ready(server):
    eventually(lambda: server.get("/api/server")["workers"] == 2)
    assert server.get("/api/server")["engine"] == "ready"


def test_the_api_docs_need_no_network(server):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', server.http.get("/docs").text)
    assert len(addresses) == 3
    for address in addresses:
        assert "//" not in address
        assert server.http.get(address).status_code == 200
    script = server.http.get("swagger/swagger-ui-bundle.js")
    assert script.headers["content-encoding"] == "gzip"
