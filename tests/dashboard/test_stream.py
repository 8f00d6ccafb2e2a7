"""The websocket that follows a run."""

import json
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.live import PATIENCE, messages_until
from tests.reference import ENDLESS, MUX


def joined(messages):
    columns = {}
    for message in messages:
        for name, values in message.get("metrics", {}).items():
            columns.setdefault(name, []).extend(values)
    return columns


def statuses(messages):
    return [message["status"] for message in messages if message["type"] == "status"]


def test_history_comes_first_then_new_points_then_finished(server):
    run_id = server.create(MUX, paused=True, pace=5000)["id"]
    server.post(f"/api/runs/{run_id}/step", {"problems": 500})
    with server.stream(run_id) as stream:
        history = messages_until(stream, "paused")
        assert joined(history) == server.metrics(run_id)
        server.post(f"/api/runs/{run_id}/resume")
        rest = messages_until(stream, "finished")
    assert statuses(rest) == ["queued", "running", "finished"]
    assert {message["type"] for message in history + rest} == {"metrics", "status"}
    assert joined(history + rest) == server.metrics(run_id)


def test_reconnecting_leaves_no_gap_and_no_repeat(server):
    run_id = server.create(MUX, pace=3000)["id"]
    received = []
    while "finished" not in statuses(received):
        after = joined(received).get("problems", [0])[-1]
        with server.stream(run_id, after=after) as stream:
            received.append(json.loads(stream.recv(PATIENCE)))
            if received[-1].get("status") != "finished":
                received.append(json.loads(stream.recv(PATIENCE)))
    assert joined(received) == server.metrics(run_id)


def test_a_long_history_arrives_whole_or_thinned(server):
    run_id = server.finish(MUX | {"problems": 45_000, "record_every": 1})["id"]
    whole = server.metrics(run_id)
    with server.stream(run_id) as stream:  # The client refuses any message over 1 MiB.
        assert joined(messages_until(stream, "finished")) == whole
    with server.stream(run_id, max_points=300, columns=["error"]) as stream:
        thin = joined(messages_until(stream, "finished"))
    assert thin == server.metrics(run_id, max_points=300, columns="error")


def test_progress_is_sent_on_request(server):
    run_id = server.create(MUX, paused=True)["id"]
    with server.stream(run_id, progress="true") as stream:
        server.http.patch(f"/api/runs/{run_id}", json={"name": "renamed"})
        server.post(f"/api/runs/{run_id}/step")
        run = {}
        while run.get("problems_done") != 1:
            run = json.loads(stream.recv(PATIENCE)).get("run", {})
    assert run["name"] == "renamed"


def test_the_stream_closes_when_the_run_is_gone(server):
    run_id = server.create(MUX, paused=True)["id"]
    with server.stream(run_id) as before:
        messages_until(before, "paused")
        server.http.delete(f"/api/runs/{run_id}")
        with server.stream(run_id) as after:
            for stream in (before, after):
                with pytest.raises(ConnectionClosed) as closed:
                    stream.recv(PATIENCE)
                assert closed.value.rcvd.code == 4404


@pytest.mark.parametrize("field", ["columns", "after"])
def test_a_bad_parameter_is_named(server, field):
    run_id = server.create(MUX, paused=True)["id"]
    with pytest.raises(InvalidStatus) as refusal, server.stream(run_id, **{field: "x"}):
        pass
    assert refusal.value.response.status_code == 422
    assert json.loads(refusal.value.response.body)["detail"].startswith(field)


def stalled_viewer(server, run_id):
    """Opens the stream, and then never reads."""
    viewer = socket.socket()
    viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    viewer.connect(("127.0.0.1", server.port))
    viewer.sendall(
        f"GET /api/runs/{run_id}/stream HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    assert viewer.recv(12) == b"HTTP/1.1 101"
    return viewer


def test_stalled_viewers_hold_up_nothing_and_take_little_memory(start_server):
    server = start_server("--workers", 1)
    dense = ENDLESS | {"problems": 400_000, "record_every": 1}
    server.http.get(f"/api/runs/{server.finish(dense)['id']}/export")
    server.get(f"/api/runs/{server.finish(MUX)['id']}/population")  # The engine is loaded.
    before = psutil.Process(server.process.pid).memory_info().rss

    run_id = server.create(dense, paused=True)["id"]
    viewers = [stalled_viewer(server, run_id) for _ in range(10)]
    server.post(f"/api/runs/{run_id}/resume")
    server.wait(run_id)
    grown = psutil.Process(server.process.pid).memory_info().rss - before
    assert server.stop() == 0
    for viewer in viewers:
        viewer.close()
    # Queueing the points would take about 40 MB a viewer.
    assert grown < 120 * 2**20
