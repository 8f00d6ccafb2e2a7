"""Earlier populations, extending and forking."""

import sqlite3
from contextlib import closing
from itertools import pairwise

import pytest

import xcs_engine
from tests.reference import (
    MUX,
    WOODS,
    as_lists,
    assert_same_state,
    assert_undisturbed,
    exported_state,
)
from xcs_dashboard.errors import InvalidError
from xcs_dashboard.schemas.runs import Progress
from xcs_dashboard.service import history
from xcs_dashboard.store import states
from xcs_dashboard.store.database import open_database


def progress(problems, seconds, version=xcs_engine.ENGINE_VERSION):
    return Progress(
        problems_done=problems,
        compute_seconds=seconds,
        engine_version=version,
        platform=xcs_engine.PLATFORM,
    )


def test_any_earlier_population_is_exact_and_looking_changes_nothing(server):
    run_id = server.create(WOODS, paused=True)["id"]
    server.post(f"/api/runs/{run_id}/step", {"problems": 100})
    server.post(f"/api/runs/{run_id}/resume")
    points = server.get(f"/api/runs/{server.wait(run_id)['id']}/history")["points"]
    assert points[:5] == [0, 1, 2, 5, 10]
    assert points[-1] == 600
    expected = xcs_engine.Run(WOODS)
    for at in (0, 37, 100, 333, 600):
        expected.advance(at - expected.problems_done)
        rules = server.get(f"/api/runs/{run_id}/population", at=at, limit=1000)["rules"]
        assert {(rule["condition"], rule["action"], rule["fitness"]) for rule in rules} == {
            (rule["condition"], rule["action"], rule["fitness"]) for rule in expected.rules()
        }
    assert server.http.get(f"/api/runs/{run_id}/population?at=601").status_code == 422
    assert_undisturbed(server, run_id)


def test_an_extended_run_is_as_if_it_had_been_that_long(server):
    run_id = server.finish(MUX | {"problems": 1234})["id"]
    extended = server.post(f"/api/runs/{run_id}/extend", {"problems": 1000})
    assert extended["problems"] == extended["spec"]["problems"] == 2234
    assert server.wait(run_id)["problems_done"] == 2234
    assert_undisturbed(server, run_id)


def test_extending_goes_past_a_target_and_keeps_a_paused_run_paused(server):
    reached = server.finish(MUX | {"problems": 10**6, "target_performance": 0.9})
    server.post(f"/api/runs/{reached['id']}/extend", {"problems": 500})
    assert server.wait(reached["id"])["problems_done"] == reached["problems_done"] + 500

    paused = server.create(MUX, paused=True)
    extended = server.post(f"/api/runs/{paused['id']}/extend", {"problems": 500})
    assert (extended["status"], extended["problems"]) == ("paused", 3500)
    server.post(f"/api/runs/{paused['id']}/resume")
    run = server.wait(paused["id"])
    assert run["problems_done"] == run["spec"]["problems"] == 3500


def test_a_fork_goes_on_from_an_earlier_point_with_other_parameters(server):
    original = server.finish(MUX)["id"]
    changes = {"params": {"chi": 0, "mu": 0}, "problems": 5000}
    fork = server.post(f"/api/runs/{original}/fork", {"at": 1525, "changes": changes})
    assert fork["parent"] == {"id": original, "problems": 1525}
    server.wait(fork["id"])
    assert_undisturbed(server, original)
    server.http.delete(f"/api/runs/{original}")

    expected = xcs_engine.Run(MUX)
    expected.advance(1525)
    expected = expected.fork(changes)
    expected.advance(5000 - 1525)
    assert server.metrics(fork["id"]) == as_lists(expected.metrics())
    assert_same_state(exported_state(server, fork["id"]), expected)
    assert server.get(f"/api/runs/{fork['id']}/history")["points"][0] == 1525


def test_a_fork_of_a_finished_run_goes_on_as_long_again(server):
    fork = server.post(f"/api/runs/{server.finish(MUX)['id']}/fork", {})
    assert server.wait(fork["id"])["problems_done"] == 6000


@pytest.mark.parametrize(
    ("fork", "field"),
    [
        ({"at": 3001}, "at"),
        ({"changes": {"problems": 10}}, "problems"),
        ({"changes": {"params": {"mu": 2}}}, "params.mu"),
        ({"changes": {"environment": {"bits": 6}}}, "environment"),
    ],
)
def test_an_impossible_fork_names_the_field(server, fork, field):
    response = server.http.post(f"/api/runs/{server.finish(MUX)['id']}/fork", json=fork)
    assert response.status_code == 422
    assert response.json()["errors"][0]["field"] == field


@pytest.mark.parametrize(("size", "kept"), [(1000, 32), (8 * 2**20, 8)])
def test_stored_states_are_bounded_and_spread_over_the_run(tmp_path, size, kept):
    with open_database(tmp_path) as database, closing(sqlite3.connect(database.path)) as db:
        count = 5 * kept
        for step in range(1, count + 1):
            states.put(db, "run", states.StoredState(progress(step, step), bytes(size)))
        stored = [place.problems_done for place in states.index(db, "run")]
    assert len(stored) == kept
    assert (stored[0], stored[-2], stored[-1]) == (1, count - 1, count)
    assert max(b - a for a, b in pairwise(stored)) <= 3 * count / kept


def test_only_stored_states_are_offered_where_replay_is_slow_or_would_differ():
    slow = [progress(0, 0), progress(4321, 4000), progress(10_000, 9000)]
    assert history.slider_stops(slow, 10_000) == [0, 1, 2, 4321, 10_000]
    with pytest.raises(InvalidError, match="nearest are at 4,321 and 10,000"):
        history.check_reachable(slow, 7000)

    upgraded = [progress(0, 0), progress(555, 0.01, version="old"), progress(1000, 0.02)]
    assert history.slider_stops(upgraded, 1000) == [0, 555, *range(560, 1001, 10)]
