"""What the server says of a run holds: its copies, its origin, its limits and its number."""

import json

import pytest

from tests.live import eventually
from xcs_engine.limits import MAX_POINTS

SPEC = {"environment": {"kind": "multiplexer", "bits": 6}, "problems": 2000, "seed": 1}


def stopped_at(server, problems):
    path = f"/api/runs/{server.create(SPEC, paused=True)['id']}"
    if problems:
        server.post(f"{path}/step", {"problems": problems})
    return server.post(f"{path}/stop")


def fork_of(server, run, **body):
    return server.wait(server.post(f"/api/runs/{run['id']}/fork", body)["id"])


def snippets_of(server, run):
    return server.get(f"/api/runs/{run['id']}/snippets")


def outcome(server, run_id):
    return server.metrics(run_id), server.get(f"/api/runs/{run_id}/population", limit=1000)


def assert_python_repeats(server, run):
    snippet, names = snippets_of(server, run)["python"], {}
    assert snippet["caveat"] is None
    exec(snippet["text"], names)
    assert names["run"].id != run["id"]
    assert outcome(server, names["run"].id) == outcome(server, run["id"])


def test_a_copy_of_a_stopped_run_ends_where_it_did(server):
    run = stopped_at(server, 829)
    assert_python_repeats(server, run)
    assert json.loads(snippets_of(server, run)["spec_file"]["text"])["problems"] == 829
    assert all(form["caveat"] for form in snippets_of(server, stopped_at(server, 0)).values())


def test_a_fork_is_repeated_once_its_parent_is_gone(server):
    parent = server.finish(SPEC)
    fork = fork_of(server, parent, at=700, changes={"params": {"mu": 0}})
    assert [run["id"] for run in server.get("/api/runs", parent=parent["id"])["runs"]] == [
        fork["id"]
    ]
    server.http.delete(f"/api/runs/{parent['id']}").raise_for_status()
    assert_python_repeats(server, fork)


def test_a_run_that_began_with_rules_is_repeated(server):
    rules = server.http.get(f"/api/runs/{server.finish(SPEC)['id']}/population/export").content
    run = server.http.post("/api/runs/from-population", content=rules).json()
    assert_python_repeats(server, server.wait(run["id"]))


def test_a_copy_of_a_stopped_experiment_promises_nothing(server):
    def caveats(experiment):
        return [form["caveat"] for form in server.get(f"{experiment}/snippets").values()]

    def start(problems):
        spec = {"base": {"environment": SPEC["environment"], "problems": problems}, "seeds": 2}
        return f"/api/experiments/{server.post('/api/experiments', spec)['id']}"

    short, endless = start(100), start(10**11)
    server.post(f"{endless}/stop")
    eventually(lambda: server.get(short)["status"] == "finished")
    assert not any(caveats(short))
    assert all("will differ" in caveat for caveat in caveats(endless))


def test_an_exported_fork_keeps_its_origin(server):
    parent = server.finish(SPEC)
    export = server.http.get(f"/api/runs/{fork_of(server, parent, at=700)['id']}/export").content
    imported = server.http.post("/api/import", content=export).json()
    assert server.run(imported["id"])["parent"] == {"id": parent["id"], "problems": 700}


def test_an_extended_run_learns_as_a_longer_one_does(server):
    run = server.finish(SPEC)
    server.post(f"/api/runs/{run['id']}/extend", {"problems": 1000})
    server.wait(run["id"], problems=3000)
    assert outcome(server, run["id"]) == outcome(
        server, server.finish(SPEC | {"problems": 3000})["id"]
    )


def test_inherited_points_count_toward_the_limit(server):
    dense = server.finish(SPEC | {"record_every": 1})
    sparse, longest = {"record_every": 10}, 10 * MAX_POINTS
    body = {"changes": sparse | {"problems": longest}}
    fork = fork_of(server, dense, changes=sparse | {"problems": 3000})
    for refused in (
        server.http.post(f"/api/runs/{dense['id']}/fork", json=body),
        server.http.post(f"/api/runs/{fork['id']}/extend", json={"problems": longest - 3000}),
    ):
        assert refused.status_code == 422
        assert "at most 19,982,009 problems long" in refused.json()["detail"]
    assert server.run(fork["id"]) == fork


def test_a_name_of_spaces_is_no_name(server):
    run = server.create(SPEC, name="   ", paused=True)
    assert run["name"] == "6-multiplexer"
    refused = server.http.patch(f"/api/runs/{run['id']}", json={"name": "  "})
    assert refused.json()["errors"] == [{"field": "name", "message": "This should not be empty"}]


@pytest.mark.parametrize(
    ("call", "field"),
    [
        ({"method": "POST", "json": SPEC | {"problems": "2,000"}}, "problems"),
        ({"method": "GET", "params": {"offset": "2,000"}}, "offset"),
    ],
)
def test_a_refusal_does_not_speak_of_parsing(server, call, field):
    message = "Input should be a whole number, such as 2000"
    errors = server.http.request(url="/api/runs", **call).json()["errors"]
    assert errors == [{"field": field, "message": message}]


def test_a_deleted_runs_number_is_not_used_again(start_server):
    server = start_server("--workers", 1)
    run = server.create(SPEC, paused=True)
    server.http.delete(f"/api/runs/{run['id']}").raise_for_status()
    server.restart()
    assert server.create(SPEC, paused=True)["number"] == run["number"] + 1
