"""Stored runs and experiments whose plugin is missing or changed."""

from tests.dashboard.plugins.specs import BOTH, COIN, copy_idea
from tests.experiments import finish_experiment, import_file
from tests.live import LiveServer
from tests.reference import assert_undisturbed

GRID = {
    "base": {key: BOTH[key] for key in ("environment", "problems")},
    "grid": {"params.selection": ["roulette", "fittest"]},
    "seeds": 2,
}
MISSING = "selection 'fittest' is not loaded"


def copy_over(source, target, path):
    export = source.http.get(f"{path}/export")
    return f"{path.rpartition('/')[0]}/{import_file(target, export.content)}"


def assert_refused(answer, status, words):
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True), answer.text


def test_a_run_is_shown_without_its_plugin_and_says_why_it_cannot_go_on(plugged, server):
    run = plugged.create(BOTH, paused=True)
    there = f"/api/runs/{run['id']}"
    plugged.post(f"{there}/step", {"problems": 500})
    path = copy_over(plugged, server, there)
    path = copy_over(server, server, path)

    assert "optimal_share" in server.get(f"{path}/metrics")
    assert server.get(f"{path}/metrics") == plugged.get(f"{there}/metrics")
    rules = server.get(f"{path}/population")["rules"]
    assert [rule["id"] for rule in rules] == [
        rule["id"] for rule in plugged.get(f"{there}/population")["rules"]
    ]
    assert server.get(f"{path}/history")["points"] == [0, 500]
    assert server.get(f"{path}/population", at=0)["rules"] == []
    assert server.http.patch(path, json={"name": "Kept"}).json()["spec"]["name"] == "Kept"
    for snippet in server.get(f"{path}/snippets").values():
        assert "selection 'fittest' and task 'equality'" in snippet["caveat"]

    for action, body in {"resume": None, "step": None, "extend": {"problems": 5}}.items():
        assert_refused(server.http.post(f"{path}/{action}", json=body), 409, MISSING)
    for view in ("trace", "population?at=100"):
        assert_refused(server.http.get(f"{path}/{view}"), 409, MISSING)
    assert_refused(server.http.post(f"{path}/fork", json={}), 422, MISSING)
    assert_refused(server.http.post("/api/runs", json=run["spec"]), 422, MISSING)

    changes = {"environment": {"kind": "multiplexer", "bits": 6}}
    changes["params"] = {"selection": "roulette"}
    fork = server.post(f"{path}/fork", {"changes": changes})
    assert "plugins" not in server.wait(fork["id"])["spec"]
    assert server.http.delete(path).is_success


def test_an_experiment_is_shown_without_its_plugin(plugged, server):
    there = f"/api/experiments/{finish_experiment(plugged, GRID)['id']}"
    path = copy_over(plugged, server, there)
    for view in ("results", "curves"):
        assert server.get(f"{path}/{view}") == plugged.get(f"{there}/{view}")
    assert "does not have it" in server.get(f"{path}/snippets")["python"]["caveat"]
    assert server.http.patch(path, json={"name": "Kept"}).is_success
    assert server.http.delete(copy_over(server, server, path)).is_success
    assert server.http.delete(path).is_success


def test_an_unfinished_run_waits_for_its_plugin_and_goes_on_to_the_same_bits(tmp_path):
    idea = copy_idea(tmp_path)
    source = idea.read_text()
    with LiveServer(tmp_path, "--workers", 1, "--plugin", idea) as server:
        coin = server.create(COIN | {"params": {}}, paused=True)["id"]
        run_id = server.create(BOTH | {"problems": 10**6}, pace=2000)["id"]
        path, reached = f"/api/runs/{run_id}", server.wait(run_id, "running", 1)["problems_done"]
        idea.write_text(source.replace("< luck", "> luck").replace("== self.side", "!= self.side"))
        server.workers()[0].kill()
        server.wait(run_id, "running", reached + 1000)
        server.http.patch(path, json={"notes": "Any edit saves the run"})
        server.kill()

        server.start()
        waiting = server.http.patch(path, json={"name": "Still here"}).json()
        assert waiting["status"] == "queued"
        assert "selection 'fittest' has changed" in waiting["message"]
        assert "An unfinished run waits" in server.output
        assert_refused(server.http.post(f"{path}/resume"), 409, "has changed")
        assert_refused(server.http.post("/api/runs", json=waiting["spec"]), 422, "has changed")
        assert_refused(server.http.post(f"/api/runs/{coin}/step"), 409, "'Coin-v0' has changed")
        fork = server.post(f"{path}/fork", {"changes": {"plugins": None}})
        server.post(f"/api/runs/{fork['id']}/stop")
        assert server.run(run_id) == waiting

        idea.write_text(source)
        server.restart()
        assert server.wait(run_id, "running", waiting["problems_done"] + 500)["message"] is None
        server.post(f"{path}/pause")
        assert_undisturbed(server, run_id)
