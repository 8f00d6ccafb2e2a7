"""Dask pauses a worker that is short of memory, and then gives it no task."""

from contextlib import closing

from distributed import Client

from tests.cluster import Cluster
from tests.live import eventually
from tests.reference import ENDLESS, assert_undisturbed

STEADY = ENDLESS | {"record_every": 1000, "problems": 10**9}


def test_a_run_leaves_a_paused_worker_and_the_server_says_why(start_server, tmp_path):
    with closing(Cluster(tmp_path)) as cluster, Client(cluster.address) as dask:
        server = start_server("--dask", cluster.address)
        cluster.add_worker()
        run_id = server.create(STEADY, pace=20_000)["id"]

        def message():
            return server.get("/api/server")["message"] or ""

        def goes_on():
            reached = server.run(run_id)["problems_done"]
            server.wait(run_id, "running", problems=reached + 1000)

        def limit_memory(limit):
            def change(dask_worker):
                dask_worker.memory_manager.memory_limit = limit

            dask.run(change, workers=[first])

        goes_on()
        (first,) = dask.nthreads()
        limit_memory(2**20)
        eventually(lambda: f"{first} was paused by Dask" in message(), patience=60)
        assert server.get("/api/server")["workers"] == 0

        healthy = cluster.add_worker()
        goes_on()

        healthy.kill()
        limit_memory(2**40)
        eventually(lambda: not message())
        goes_on()
        server.post(f"/api/runs/{run_id}/stop")
        assert_undisturbed(server, run_id)
        assert server.stop() == 0
