"""On any system the product starts, or says why not. These tests also run on Windows."""

import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from tests.live import PATIENCE, WINDOWS, eventually
from tests.reference import ENDLESS, LARGE, MUX, assert_undisturbed
from tests.sabotage import at_start, while_loading
from xcs_dashboard.server.pages import FRONTEND
from xcs_engine import warm_up

DIE = "os.kill(os.getpid(), 9)"
CAUSE = "exited with code 9" if WINDOWS else "was killed by SIGKILL"
SWALLOWING = """
import contextlib, signal, sys

def press_ctrl_c(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        with contextlib.suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(press_ctrl_c)
"""


def command(folder, *arguments, env=None):
    (folder / "spec.json").write_text(json.dumps(MUX | {"name": "β and ν"}))
    (folder / "large.json").write_text(json.dumps(LARGE))
    return subprocess.run(
        [sys.executable, "-m", "xcs_dashboard", *arguments],
        cwd=folder,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


def have_ended(processes):
    def has_ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(has_ended, processes))


def test_a_run_outlives_its_worker_its_server_and_ctrl_c(start_server):
    server = start_server("--workers", 1)
    run_id = server.create(ENDLESS | {"record_every": 100, "problems": 10**8}, pace=5000)["id"]

    def goes_on():
        reached = server.run(run_id)["problems_done"]
        return server.wait(run_id, "running", problems=reached + 1000)["problems_done"]

    goes_on()
    server.workers()[0].kill()
    goes_on()

    workers = server.workers()
    server.kill()
    eventually(lambda: have_ended(workers))
    server.start()

    seen, workers = goes_on(), server.workers()
    with server.stream(run_id):
        assert server.stop() == 0
    assert have_ended(workers)
    assert "Traceback" not in server.output
    server.start()
    assert server.post(f"/api/runs/{run_id}/stop")["problems_done"] >= seen
    assert_undisturbed(server, run_id)


def test_a_library_may_use_the_standard_streams_as_it_loads(start_server, tmp_path):
    env = while_loading(tmp_path, "os.write(1, b'Loading'); assert os.read(0, 1) == b''")
    server = start_server("--workers", 1, env=env)
    server.finish(MUX)


def test_a_worker_that_is_still_loading_ends_with_its_server(start_server, tmp_path):
    loading = tmp_path / "loading"
    env = while_loading(tmp_path, f"pathlib.Path({str(loading)!r}).touch(); time.sleep(3600)")
    server = start_server("--workers", 1, env=env)
    eventually(loading.exists)
    (worker,) = server.workers()
    server.kill()
    eventually(lambda: have_ended([worker]))


def test_workers_that_die_while_loading_are_reported_and_tried_less_often(start_server, tmp_path):
    starts, cured = tmp_path / "starts", tmp_path / "cured"
    note = f"print(time.time(), file=open({str(starts)!r}, 'a'), flush=True)"
    env = while_loading(tmp_path, f"{note}; os.path.exists({str(cured)!r}) or {DIE}")
    server = start_server("--workers", 1, env=env)
    run_id = server.create(MUX)["id"]

    eventually(lambda: server.get("/api/server")["engine"] == "failed", patience=60)
    assert CAUSE in server.get("/api/server")["message"]
    assert CAUSE in server.output

    cured.touch()
    server.wait(run_id)
    about = server.get("/api/server")
    assert (about["engine"], about["message"]) == ("ready", None)
    third, fourth = map(float, starts.read_text().split()[2:4])
    assert fourth - third >= 2


@pytest.mark.skipif(not hasattr(signal, "SIGRTMIN"), reason="needs a signal that has no name")
def test_a_signal_without_a_name_is_reported_too(start_server, tmp_path):
    number = signal.SIGRTMIN + 1
    server = start_server(env=while_loading(tmp_path, f"os.kill(os.getpid(), {number})"))
    message = eventually(lambda: server.get("/api/server")["message"], patience=60)
    assert f"killed by signal {number}" in message


@pytest.mark.parametrize("arguments", [("run", "large.json"), ("reproduce", "wilson-3")])
def test_a_command_whose_workers_die_while_loading_says_why(tmp_path, arguments):
    ended = command(tmp_path, *arguments, env=while_loading(tmp_path, DIE))
    assert ended.returncode == 1
    assert CAUSE in ended.stderr.splitlines()[-1]
    assert "Traceback" not in ended.stderr


@pytest.mark.parametrize("arguments", [("run", "spec.json", "--json"), ("reproduce", "--list")])
def test_redirected_output_is_utf_8(tmp_path, arguments):
    ended = command(tmp_path, *arguments, env={"PYTHONIOENCODING": "cp1252"})
    assert ended.returncode == 0, ended.stderr
    assert {"β", "ν"} & set(ended.stdout)


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (("--help",), {"numpy", "pydantic"}),
        (("run", "spec.json"), {"matplotlib", "numba.np.linalg", "pandas", "scipy.linalg"}),
    ],
)
def test_a_small_job_starts_one_python_and_loads_no_more_than_it_needs(tmp_path, arguments, unused):
    warm_up()
    ended = command(tmp_path, *arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert ended.returncode == 0, ended.stderr
    imported = [line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()]
    assert imported.count("xcs_dashboard") == 1
    assert unused.isdisjoint(imported)


def test_media_types_do_not_come_from_the_system(start_server, tmp_path):
    suffixes = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}
    suffixes |= {".svg": "image/svg+xml", ".woff2": "font/woff2"}
    mistakes = [f"mimetypes.add_type('text/plain', {suffix!r})" for suffix in suffixes]
    env = at_start(tmp_path, "\n".join(["import mimetypes", *mistakes]))
    server = start_server("--workers", 1, env=env)

    files = [file for file in FRONTEND.rglob("*") if file.is_file()]
    assert {file.suffix for file in files} == suffixes.keys()
    for file in files:
        answer = server.http.head(f"/{file.relative_to(FRONTEND).as_posix()}")
        assert answer.headers["content-type"].partition(";")[0] == suffixes[file.suffix]


def test_a_default_data_directory_that_cannot_be_made_gets_a_clear_message(tmp_path):
    (tmp_path / "home").write_text("A file, in which even root can make no folder.")
    home = str(tmp_path / "home")
    env = {"HOME": home, "XDG_DATA_HOME": home, "WIN_PD_OVERRIDE_LOCAL_APPDATA": home}
    ended = command(tmp_path, "--no-browser", "--port", "0", env=env)
    assert ended.returncode == 1
    (message,) = ended.stderr.splitlines()
    assert home in message
    assert "--data-dir" in message


def test_ctrl_c_during_a_slow_request_prints_no_traceback(start_server):
    server = start_server("--workers", 1)
    head = f"POST /api/runs HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nContent-Length: 9\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(head.encode())
        server.get("/api/health")
        server.stop()
    assert "Cancel 1 running task" in server.output
    assert "Traceback" not in server.output


@pytest.mark.skipif(WINDOWS, reason="Ctrl-C goes to a whole console")
@pytest.mark.parametrize("arguments", [("run", "spec.json"), ("--no-browser", "--port", "0")])
def test_ctrl_c_counts_although_a_library_swallows_it_as_it_loads(tmp_path, arguments):
    env = at_start(tmp_path, SWALLOWING) | {"XCS_DASHBOARD_DATA_DIR": str(tmp_path / "data")}
    ended = command(tmp_path, *arguments, env=env)
    assert (ended.returncode, ended.stdout, ended.stderr) == (130, "", "")
