"""Other sites, tokens, proxies and limits."""

import json
import resource
import socket

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.live import LiveServer, messages_until
from tests.proxy import running_proxy
from tests.reference import MUX
from xcs_dashboard import limits


@pytest.fixture(scope="module")
def exposed(tmp_path_factory):
    with LiveServer(
        tmp_path_factory.mktemp("exposed"), "--host", "0.0.0.0", "--workers", 1
    ) as live:
        yield live


def client(url, **options):
    return httpx.Client(base_url=url, trust_env=False, timeout=60, **options)


def assert_stream_refused(server, run_id, **options):
    with pytest.raises(InvalidStatus) as refusal, server.stream(run_id, options):
        pass
    assert refusal.value.response.status_code == 403


def test_it_listens_on_loopback_with_no_login(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]
    assert server.token is None


@pytest.mark.parametrize("origin", ["https://other.example", "http://127.0.0.1:1", "null", "//["])
def test_another_sites_page_can_neither_start_a_run_nor_read_a_stream(server, origin):
    run_id = server.create(MUX, paused=True)["id"]
    before = server.get("/api/runs")["total"]
    for path in ("/api/runs", f"/api/runs/{run_id}/resume"):
        assert server.http.post(path, json=MUX, headers={"Origin": origin}).status_code == 403
    assert_stream_refused(server, run_id, origin=origin)
    assert (server.get("/api/runs")["total"], server.run(run_id)["status"]) == (before, "paused")

    with server.stream(run_id, {"origin": server.url}) as stream:
        messages_until(stream, "paused")


@pytest.mark.parametrize("name", ["other.example", "localhost.other.example", "127.0.0.1.example"])
def test_another_sites_name_that_points_here_is_refused(server, name):
    headers = {"Host": name, "Origin": f"http://{name}"}
    assert server.http.get("/api/runs", headers=headers).status_code == 403
    assert server.http.get("/api/runs", headers={"X-Forwarded-Host": name}).status_code == 403
    address = f"ws://{name}/api/runs/{server.create(MUX, paused=True)['id']}/stream"
    with (
        socket.create_connection(("127.0.0.1", server.port)) as direct,
        pytest.raises(InvalidStatus, match="403"),
        connect(address, sock=direct, origin=f"http://{name}"),
    ):
        pass


def test_any_other_address_needs_the_token(exposed):
    run_id = exposed.create(MUX, paused=True)["id"]
    with client(exposed.url) as stranger:
        assert stranger.get("/api/health").status_code == 200
        for path in ("/", "/docs", "/api/runs", "/api/server", "/api/runs?token=wrong✓"):
            assert stranger.get(path).status_code == 401
        assert stranger.post("/api/runs", json=MUX).status_code == 401
        assert_stream_refused(exposed, run_id, additional_headers={})

        link = stranger.get("/", params={"token": exposed.token})
        assert (link.status_code, link.headers["location"]) == (303, "./")
        assert "HttpOnly" in link.headers["set-cookie"]
        assert stranger.post("/api/runs", json=MUX).status_code == 201
        foreign = {"Origin": "https://other.example"}
        assert stranger.post("/api/runs", json=MUX, headers=foreign).status_code == 403


def test_the_read_only_link_can_watch_and_change_nothing(exposed):
    run_id = exposed.finish(MUX)["id"]
    assert exposed.get("/api/server")["view_token"] == exposed.view_token != exposed.token
    with exposed.stream(run_id, {"additional_headers": {}}, token=exposed.view_token) as stream:
        messages_until(stream, "finished")
    with client(exposed.url, params={"token": exposed.view_token}) as student:
        about = student.get("/api/server")
        assert about.json()["read_only"]
        assert exposed.token not in about.text
        assert student.get(f"/api/runs/{run_id}/metrics").status_code == 200
        assert student.post("/api/spec/resolve", json=MUX).status_code == 200

        before = exposed.get("/api/runs", grouped=True)
        refused = {
            (method, path)
            for path, methods in exposed.get("/openapi.json")["paths"].items()
            for method in methods.keys() - {"get"}
            if student.request(method, path.replace("{run_id}", run_id), json=MUX).status_code
            == 403
        }
        assert refused >= {
            ("post", "/api/runs"),
            ("post", "/api/import"),
            ("delete", "/api/runs/{run_id}"),
            ("patch", "/api/runs/{run_id}"),
            ("put", "/api/runs/{run_id}/pace"),
            *(
                ("post", f"/api/runs/{{run_id}}/{end}")
                for end in ("stop", "step", "fork", "extend")
            ),
        }
        assert exposed.get("/api/runs", grouped=True)["total"] == before["total"]


def test_it_works_behind_a_proxy_under_a_sub_path(start_server):
    with running_proxy() as proxy:
        server = start_server("--public-url", proxy.url, "--workers", 1)
        assert f"{proxy.url}?token={server.token}" in server.output
        proxy.port, origin = server.port, proxy.url.removesuffix("/lab/xcs/")
        for proxy.strips_path, proxy.passes_host in [(True, True), (False, False)]:
            with client(proxy.url, headers={"Origin": origin}) as browser:
                assert browser.get("api/runs").status_code == 401
                link = browser.get(f"?token={server.token}")
                assert str(link.next_request.url) == proxy.url
                assert browser.get("swagger/swagger-ui.css").status_code == 200
                assert browser.get("openapi.json").json()["servers"] == [{"url": "/lab/xcs"}]
                run_id = browser.post("api/runs", json=MUX).json()["id"]
            address = f"ws{proxy.url[4:]}api/runs/{run_id}/stream?token={server.token}"
            with connect(address, origin=origin, proxy=None) as stream:
                messages_until(stream, "finished")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's memory")
def test_past_a_limit_the_refusal_needs_little_memory(start_server):
    server = start_server("--workers", 1)
    server.get(f"/api/runs/{server.finish(MUX)['id']}/population")  # The engine is loaded.
    cap = psutil.Process(server.process.pid).memory_info().data + 100 * 2**20
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))

    for changes, field in [
        ({"params": {"population_size": 10**12}}, "params.population_size"),
        ({"environment": {"kind": "multiplexer", "bits": 2**30 + 30}}, "environment.bits"),
        ({"environment": {"kind": "woods", "rows": ["." * 2999 + "F"] * 3000}}, "environment.rows"),
        ({"problems": 10**11, "record_every": 1}, "record_every"),
        ({"name": "x" * 10**6}, "name"),
    ]:
        response = server.http.post("/api/runs", json=MUX | changes)
        assert response.status_code == 422
        assert response.json()["errors"][0]["field"] == field
        assert len(response.content) < 2000

    endless_json = (b" " * 2**20 for _ in range(200))
    headers = {"Content-Type": "application/json"}
    response = server.http.post("/api/runs", content=endless_json, headers=headers)
    assert (response.status_code, "16 MiB" in response.text) == (413, True)

    with socket.create_connection(("127.0.0.1", server.port)) as upload:
        size = limits.MAX_ARCHIVE_BYTES + 1
        head = f"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n\r\n"
        upload.sendall(head.encode())
        assert upload.recv(12) == b"HTTP/1.1 413"

    sweep = {"base": MUX | {"seed": None}, "grid": {"params.theta_ga": list(range(1000))}}
    response = server.http.post(
        "/api/experiments", content=json.dumps(sweep | {"seeds": 100}), headers=headers
    )
    assert (response.status_code in (413, 422), "100,000" in response.text) == (True, True)
    server.finish(MUX)
