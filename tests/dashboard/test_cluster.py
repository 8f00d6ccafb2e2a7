"""The same slices on a Dask cluster."""

import socket
import subprocess
from contextlib import closing

from tests.cluster import Cluster
from tests.live import PATIENCE, eventually, messages_until, serve_command
from tests.reference import ENDLESS, WOODS, assert_undisturbed, upload_table


def test_runs_are_identical_while_the_cluster_changes(start_server, tmp_path):
    with closing(Cluster(tmp_path)) as cluster:
        server = start_server("--dask", cluster.address)

        def says(words):
            return eventually(lambda: words in (server.get("/api/server")["message"] or ""))

        says("Waiting for a Dask worker")
        (tmp_path / "sitecustomize.py").write_text(
            "import xcs_engine\nxcs_engine.ENGINE_VERSION = 'other'\n"
        )
        outdated = cluster.add_worker(env={"PYTHONPATH": str(tmp_path)})
        long = server.create(ENDLESS)["id"]
        says("is refused: it has engine other")
        assert (server.get("/api/server")["workers"], server.run(long)["status"]) == (0, "queued")
        assert server.workers() == []

        # The run is flat out and has one worker, so the kill lands in the middle of a slice.
        first = cluster.add_worker()
        server.wait(long, "running", problems=1)
        first.kill()
        outdated.kill()
        says("Waiting for a Dask worker")
        reached = server.run(long)["problems_done"]
        cluster.add_worker()
        server.wait(long, "running", problems=reached + 1)
        server.post(f"/api/runs/{long}/pause")

        watched = server.create(WOODS, pace=1000)["id"]
        with server.stream(watched) as stream:
            messages = messages_until(stream, "finished")
        streamed = [at for m in messages for at in m.get("metrics", {}).get("problems", [])]
        assert streamed == server.metrics(watched)["problems"]

        cluster.scheduler.kill()
        says("Lost the Dask scheduler")
        table, data = upload_table(server)
        delayed = server.create(table)["id"]
        cluster.start_scheduler()
        cluster.add_worker()
        server.wait(delayed)
        assert_undisturbed(server, long)
        assert_undisturbed(server, watched)
        assert_undisturbed(server, delayed, data)
        assert server.stop() == 0


def test_an_unreachable_scheduler_gets_a_clear_message(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        command = serve_command(tmp_path, "--port", 0, "--dask", address)
        ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 1
    assert ended.stderr.startswith(f"Cannot reach a Dask scheduler at {address}")
