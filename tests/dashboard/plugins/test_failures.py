"""A plugin that raises, runs as plain Python or never ends."""

import time
from contextlib import closing

import pytest

from tests.cluster import Cluster
from tests.dashboard.plugins.specs import BOTH, CHATTY, copy_idea, flawed, selecting
from tests.live import eventually
from tests.reference import MUX, assert_undisturbed


def hang(server, spec, words, output):
    """Start a run, and return its path once its plugin has said that it is stuck."""
    before = output().count(words)
    run = server.create(spec)
    eventually(lambda: output().count(words) > before)
    return f"/api/runs/{run['id']}"


@pytest.mark.parametrize(
    ("spec", "culprit", "words"),
    [
        (selecting("broken"), "The selection", "(`return niche[len(niche)].action`). Index"),
        (flawed("raises"), "Equality", '(`return {}["answers"]`). KeyError'),
        (flawed("deals badly"), "The task", "(`return 1 / 0`). ZeroDivisionError"),
    ],
)
def test_an_exception_fails_only_its_own_run_and_gives_the_line(plugged, spec, culprit, words):
    other, run_id = plugged.create(MUX)["id"], plugged.create(spec)["id"]
    message = plugged.wait(run_id, "failed")["message"]
    assert message.startswith(culprit)
    assert f"of idea.py {words}" in message
    traced = plugged.http.get(f"/api/runs/{run_id}/trace", params={"problem": 1000})
    assert traced.status_code == 409
    assert words in traced.json()["detail"]
    assert_undisturbed(plugged, plugged.wait(other)["id"])


def test_plain_python_is_noticed_once_and_its_prints_show(plugged):
    for _ in range(2):
        run = plugged.finish(CHATTY)
    plugged.get(f"/api/runs/{run['id']}/trace")
    (notice,) = run["notices"]
    assert notice.startswith("The accuracy 'chatty' runs as plain Python")
    assert plugged.output.count(notice) == 1
    assert "Twenty problems so far" in plugged.output


def test_pausing_an_endless_loop_frees_the_only_worker(plugged):
    path = hang(plugged, selecting("endless"), "Looping", lambda: plugged.output)
    other = plugged.create(MUX)["id"]
    assert plugged.post(f"{path}/pause")["status"] == "paused"
    assert_undisturbed(plugged, plugged.wait(other)["id"])
    assert plugged.get(path)["status"] == "paused"

    # The new worker has yet to compile this, which is not learning time.
    began = time.monotonic()
    run = plugged.finish(BOTH | {"problems": 100})
    assert run["compute_seconds"] < (time.monotonic() - began) / 2
    assert run["notices"] == []


@pytest.mark.parametrize(
    ("spec", "view", "words"),
    [
        (selecting("endless"), "trace?problem=1000", "selection 'endless' failed on line"),
        (flawed("sleeps"), "trace", "was given up"),
        (flawed("loops"), "population/compaction", "It took too long"),
    ],
)
def test_the_server_gets_its_own_threads_back(plugged, spec, view, words):
    run = plugged.create(spec, paused=True)
    refused = plugged.http.get(f"/api/runs/{run['id']}/{view}")
    assert refused.status_code == 409
    assert words in refused.json()["detail"]


def test_a_dask_worker_needs_no_file_and_is_freed_from_endless_loops(start_server, tmp_path):
    with closing(Cluster(tmp_path)) as cluster:
        cluster.add_worker(env={"PYTHONUNBUFFERED": "1"})
        log, idea = tmp_path / "1/log", copy_idea(tmp_path)
        server = start_server("--dask", cluster.address, "--plugin", idea)
        hang(server, selecting("endless"), "Looping", log.read_text)
        assert server.stop() == 0
        server = start_server("--dask", cluster.address, "--plugin", idea)
        idea.unlink()
        path = hang(server, flawed("sleeps"), "The task sleeps", log.read_text)
        assert server.http.delete(path).is_success
        assert_undisturbed(server, server.finish(BOTH)["id"])
        assert server.stop() == 0
