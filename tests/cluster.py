"""A real Dask scheduler and worker processes on loopback."""

import json
import os
import subprocess
import sys

from tests.live import eventually


class Cluster:
    def __init__(self, folder):
        self._folder = folder
        self._processes = []
        self.address = "tcp://127.0.0.1:0"
        self.start_scheduler()

    def start_scheduler(self):
        """On the same port, if there was one before."""
        file = self._folder / "scheduler.json"
        file.unlink(missing_ok=True)
        self.scheduler = self._start(
            *("distributed.cli.dask_scheduler", "--port", self.address.rpartition(":")[2]),
            *("--scheduler-file", file),
        )
        eventually(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, env=None):
        return self._start(
            "distributed.cli.dask_worker", self.address, "--nthreads", 1, "--no-nanny", env=env
        )

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()

    def _start(self, *command, env=None):
        # Each process has a folder of its own, as on a cluster with no shared disk.
        home = self._folder / str(len(self._processes))
        home.mkdir()
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", *map(str, command), *local],
                cwd=home,
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)} | (env or {}),
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process
