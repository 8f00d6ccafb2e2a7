"""Nothing is lost, whatever happens to the processes or the disk."""

import os
import random
import resource
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import psutil
import pytest

from tests.live import PATIENCE, eventually, messages_until, serve_command
from tests.reference import ENDLESS, MUX, WOODS, assert_undisturbed

# For a longer trial, raise these. Starting a server again is the slow part.
KILLS = int(os.environ.get("XCS_KILLS", "15"))
SERVER_KILLS = int(os.environ.get("XCS_SERVER_KILLS", "4"))
STEADY = ENDLESS | {"record_every": 100, "problems": 10**8}


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def refusal(data_dir, *options):
    command = serve_command(data_dir, "--port", 0, *options)
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    return ended.stderr


def test_kills_at_random_moments_change_no_run(start_server):
    chance = random.Random(0)
    server = start_server()
    paused = server.create(WOODS, paused=True)["id"]
    server.post(f"/api/runs/{paused}/step", {"problems": 123})
    steady = server.create(STEADY, pace=5000)["id"]
    finite = []
    victims = ["server"] * SERVER_KILLS + ["worker"] * (KILLS - SERVER_KILLS)
    chance.shuffle(victims)
    for seed, victim in enumerate(victims):
        # Kills land on flat-out slices, checkpoints, runs that are ending and workers starting.
        finite.append(server.create(MUX | {"seed": seed, "problems": 60_000})["id"])
        finite.append(server.create(WOODS | {"seed": seed}, pace=200)["id"])
        if chance.random() < 0.7:
            server.wait_until_ready()
        time.sleep(chance.uniform(0, 0.25))
        workers = eventually(lambda: [worker for worker in server.workers() if not is_gone(worker)])
        if victim == "worker":
            with suppress(psutil.NoSuchProcess):
                chance.choice(workers).kill()
        else:
            server.kill()
            eventually(lambda workers=workers: all(map(is_gone, workers)))
            server.start()

    for run_id in finite:
        server.wait(run_id)
    server.wait(steady, "running", problems=server.run(steady)["problems_done"] + 1000)
    server.post(f"/api/runs/{steady}/stop")
    assert server.wait(paused, "paused")["problems_done"] == 123
    for run_id in (paused, steady, *finite):
        assert_undisturbed(server, run_id)


def test_progress_is_saved_as_a_run_goes_and_in_full_on_ctrl_c(start_server):
    server = start_server("--workers", 1)
    run_id = server.create(STEADY, pace=5000)["id"]

    def saved():
        with closing(sqlite3.connect(server.data_dir / "runs.sqlite")) as db:
            return db.execute("SELECT max(problems) FROM states").fetchone()[0]

    eventually(saved)
    for how in (signal.SIGINT, signal.SIGTERM):
        seen = server.wait(run_id, "running", problems=saved() + 1)["problems_done"]
        workers = server.workers()
        with server.stream(run_id):
            assert server.stop(how) == 0
        assert all(map(is_gone, workers))
        assert "Traceback" not in server.output
        assert saved() >= seen
        server.start()


def test_a_run_that_keeps_killing_its_worker_fails_alone(start_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, signal\n"
        "from xcs_dashboard.workers import slices\n"
        "compute = slices.compute\n"
        "def crash_on_poison(work):\n"
        "    if work.spec.name == 'poison':\n"
        "        os.kill(os.getpid(), signal.SIGKILL)\n"
        "    return compute(work)\n"
        "slices.compute = crash_on_poison\n"
    )
    server = start_server(env={"PYTHONPATH": str(tmp_path)})
    poison = server.create(MUX | {"name": "poison"})["id"]
    other = server.create(MUX, pace=2000)["id"]
    message = server.wait(poison, "failed")["message"]
    assert "5 workers in a row" in message
    assert "SIGKILL" in message
    assert_undisturbed(server, server.wait(other)["id"])

    server.http.patch(f"/api/runs/{poison}", json={"name": "cured"})
    server.post(f"/api/runs/{poison}/resume")
    assert_undisturbed(server, server.wait(poison)["id"])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's files")
def test_a_full_disk_pauses_runs_until_there_is_room(start_server):
    server = start_server("--workers", 1)
    run_id = server.create(STEADY, pace=5000)["id"]
    server.wait(run_id, "running", problems=1000)
    unlimited = resource.RLIM_INFINITY
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited))

    with server.stream(run_id) as stream:
        assert "disk is full" in messages_until(stream, "paused")[-1]["message"]
    assert "disk is full" in server.get("/api/server")["message"]
    assert server.http.post("/api/runs", json=MUX).status_code == 507
    assert server.http.post(f"/api/runs/{run_id}/resume").status_code == 507
    reached = server.wait(run_id, "paused")["problems_done"]
    assert server.metrics(run_id)["problems"][-1] > reached - 100

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id, "running", problems=reached + 1000)
    assert server.get("/api/server")["message"] is None
    server.post(f"/api/runs/{run_id}/stop")
    assert_undisturbed(server, run_id)


def wipe_a_page_of(store, blob):
    """As a failing disk would. SQLite can then neither read the row nor delete it."""
    content, page = bytearray(store.read_bytes()), 4096
    start = next(
        start
        for start in range(0, len(content), page)
        if any(content[start : start + 4]) and content[start + 4 : start + page] in blob
    )
    content[start : start + page] = bytes(page)
    store.write_bytes(content)


def test_a_damaged_checkpoint_costs_only_that_runs_latest_progress(start_server):
    server = start_server("--workers", 1)
    twice, once, intact = (server.create(MUX | {"seed": n}, paused=True)["id"] for n in (2, 3, 4))
    for run_id in (twice, twice, once, intact):
        server.post(f"/api/runs/{run_id}/step", {"problems": 725})
    finished = server.finish(MUX)["id"]
    fork = server.wait(server.post(f"/api/runs/{finished}/fork", {})["id"])["id"]
    server.stop()
    store = server.data_dir / "runs.sqlite"
    with closing(sqlite3.connect(store)) as db, db:
        of_run = "id IN (SELECT blob_id FROM states WHERE run_id = ? AND problems >= ?)"
        cut_short = f"UPDATE blobs SET state = substr(state, 1, 999) WHERE {of_run}"
        db.executemany(cut_short, [(once, 0), (finished, 0), (fork, 0)])
        (state,) = db.execute(f"SELECT state FROM blobs WHERE {of_run}", (twice, 1450)).fetchone()
    wipe_a_page_of(store, state)
    server.start()

    server.get(f"/api/runs/{twice}/population")
    run = server.run(twice)
    assert (run["status"], run["problems_done"]) == ("paused", 725)
    assert "damaged" in run["message"]
    assert_undisturbed(server, twice)
    assert server.post(f"/api/runs/{intact}/step")["problems_done"] == 726

    server.get(f"/api/runs/{finished}/population")
    for run_id in (twice, once):
        server.post(f"/api/runs/{run_id}/resume")
    for run_id in (twice, once, finished):
        assert_undisturbed(server, server.wait(run_id)["id"])

    assert server.http.get(f"/api/runs/{fork}/population").status_code == 409
    assert "damaged" in server.wait(fork, "failed")["message"]
    assert server.http.delete(f"/api/runs/{twice}").status_code == 204
    with closing(sqlite3.connect(store)) as db:
        unused = "SELECT count(*) FROM blobs WHERE id NOT IN (SELECT blob_id FROM states)"
        assert db.execute(unused).fetchone() == (1,)


def test_a_data_directory_in_use_is_refused(server):
    assert "Another xcs-dashboard is using" in refusal(server.data_dir)
    assert server.get("/api/health")


def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", port)


def test_a_newer_or_foreign_store_is_refused_and_left_untouched(tmp_path):
    store = tmp_path / "runs.sqlite"
    with closing(sqlite3.connect(store)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (x); PRAGMA user_version = 99")
    for content, words in [(store.read_bytes(), "format 99"), (b"text" * 99, "not a database")]:
        store.write_bytes(content)
        assert words in refusal(tmp_path)
        assert store.read_bytes() == content
