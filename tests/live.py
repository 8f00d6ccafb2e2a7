"""A real `xcs-dashboard serve` process, for tests and benchmarks."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psutil
from websockets.sync.client import connect

# Long enough for the engine to compile on a busy machine.
PATIENCE = 300
WINDOWS = sys.platform == "win32"
# Windows sends Ctrl-C to a whole console. So a server gets its own, which this joins to press it.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def eventually(check, patience=PATIENCE):
    """Call `check` until it returns something true, and return that."""
    deadline = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def peak_megabytes(pid):
    """On Linux."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def serve_command(data_dir, *options):
    command = [sys.executable, "-m", "xcs_dashboard", "serve", "--no-browser"]
    return [*command, "--data-dir", str(data_dir), *map(str, options)]


class LiveServer:
    def __init__(self, folder, *options, env=None):
        self.data_dir = Path(folder) / "data"
        self._log = Path(folder) / "server.log"
        self._options = options
        self._env = os.environ | (env or {})
        self.port = 0
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        """Start on the same data, and on the same port if there was one before."""
        options = ("--port", self.port, "--workers", 2, *self._options)
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                serve_command(self.data_dir, *options),
                stdout=log,
                stderr=log,
                env=self._env,
                creationflags=OWN_CONSOLE,
            )
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        sockets = psutil.Process(self.process.pid).net_connections()
        # With --browser, a second socket is opened later, to hand over the token.
        listening = (each for each in sockets if each.status == psutil.CONN_LISTEN)
        self.port = min(listening, key=lambda each: each.fd).laddr.port
        self.url = f"http://127.0.0.1:{self.port}"
        self.token, self.view_token = re.findall(r"token=(\S+)", self.output) or (None, None)
        self._headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        self.http = httpx.Client(
            base_url=self.url, headers=self._headers, timeout=PATIENCE, trust_env=False
        )
        self.get("/api/health")

    def stop(self, how=signal.SIGINT):
        self.http.close()
        if WINDOWS and self.process.poll() is None:
            subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(self.process.pid)], check=True)
        else:
            self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.http.close()

    def restart(self):
        self.stop()
        self.start()

    @property
    def output(self):
        return self._log.read_text("utf-8")

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if not WINDOWS or "conhost" not in child.cmdline()[0]]

    def wait_until_ready(self, workers=1):
        eventually(lambda: self.get("/api/server")["workers"] >= workers)

    def get(self, path, **params):
        return _checked(self.http.get(path, params=params or None))

    def post(self, path, body=None):
        return _checked(self.http.post(path, json=body))

    def create(self, spec, **extra):
        return self.post("/api/runs", spec | extra)

    def run(self, run_id):
        return self.get(f"/api/runs/{run_id}")

    def metrics(self, run_id, **params):
        return self.get(f"/api/runs/{run_id}/metrics", **params)

    def wait(self, run_id, status="finished", problems=0):
        """Return the run once it has that status and has done at least that many problems."""

        def arrived():
            run = self.run(run_id)
            assert run["status"] != "failed" or status == "failed", run["message"]
            return run["status"] == status and run["problems_done"] >= problems and run

        return eventually(arrived)

    def finish(self, spec):
        return self.wait(self.create(spec)["id"])

    def stream(self, run_id, options=None, **params):
        """Open the run's websocket. Use it in a `with` block."""
        query = urlencode(params, doseq=True)
        address = f"ws://127.0.0.1:{self.port}/api/runs/{run_id}/stream?{query}"
        defaults = {"additional_headers": self._headers, "proxy": None, "open_timeout": PATIENCE}
        return connect(address, **defaults | (options or {}))


def messages_until(socket, status):
    """The stream's messages up to and including that status."""
    received = []
    while not received or received[-1].get("status") != status:
        received.append(json.loads(socket.recv(PATIENCE)))
    return received


def _checked(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()
