"""Other accounts on the same machine, and the cookie behind a proxy."""

import http.client
import os
import socket
import stat
import subprocess
import sys
from http.cookies import SimpleCookie

import httpx
import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.live import eventually, messages_until
from tests.reference import MUX
from tests.sabotage import at_start
from xcs_dashboard.errors import ForbiddenError
from xcs_dashboard.server.access.accounts import account_of
from xcs_dashboard.server.access.policy import AccessPolicy

STRANGER = 54321

as_root = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="only root can act as a second account"
)


def socket_of(user, family=socket.AF_INET):
    """A socket that a process of that account has made and handed over."""
    code = (
        f"import os, socket; os.setuid({user}); made = socket.socket({int(family)})\n"
        "socket.send_fds(socket.socket(fileno=0), [b'.'], [made.fileno()])"
    )
    here, there = socket.socketpair()
    with here, there:
        subprocess.run([sys.executable, "-c", code], stdin=there, check=True)
        return socket.socket(fileno=socket.recv_fds(here, 1, 1)[1][0])


def connection_of(user, port, host="127.0.0.1"):
    made = socket_of(user, socket.AF_INET6 if ":" in host else socket.AF_INET)
    made.connect((host, port))
    return made


def status_for(user, port, method, path, headers=None, host="127.0.0.1"):
    caller = http.client.HTTPConnection("localhost", port)
    with connection_of(user, port, host) as caller.sock:
        caller.request(method, path, headers=headers or {})
        with caller.getresponse() as answer:
            return answer.status


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@as_root
def test_another_account_can_neither_read_nor_change_nor_watch(server):
    run_id = server.create(MUX, paused=True)["id"]
    path = f"/api/runs/{run_id}"
    for call in [("GET", "/"), ("GET", f"{path}/export"), ("DELETE", path)]:
        assert status_for(STRANGER, server.port, *call) == 403
    assert status_for(STRANGER, server.port, "GET", "/api/health") == 200
    with (
        connection_of(STRANGER, server.port) as theirs,
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://localhost{path}/stream", sock=theirs),
    ):
        pass
    with server.stream(run_id) as stream:
        messages_until(stream, "paused")


@as_root
def test_another_account_cannot_name_the_owners_connection_as_its_own(server):
    with socket.create_connection(("127.0.0.1", server.port)) as owners:
        headers = {"X-Forwarded-For": f"127.0.0.1:{owners.getsockname()[1]}"}
        assert status_for(STRANGER, server.port, "GET", "/api/runs", headers) == 403


@as_root
def test_a_connection_that_was_closed_belongs_to_nobody():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        with connection_of(STRANGER, port) as theirs:
            ends = theirs.getsockname(), theirs.getpeername()
            assert account_of(*ends) == STRANGER
            theirs.shutdown(socket.SHUT_WR)
            assert account_of(*ends) == STRANGER
        assert account_of(*ends) is None
        assert account_of(ends[1], ("127.0.0.1", 1)) is None  # Only a listener has that port.


@as_root
@pytest.mark.parametrize(
    ("listening", "called"),
    [("127.0.0.1", "127.0.0.1"), ("127.0.0.1", "::ffff:127.0.0.1"), ("::1", "::1")],
)
def test_the_owner_and_root_need_no_token(listening, called):
    if ":" in called and not has_ipv6():
        pytest.skip("needs IPv6")
    owner = STRANGER + 1
    family = socket.AF_INET6 if ":" in listening else socket.AF_INET
    with socket.create_server((listening, 0), family=family) as listener:

        def check(user):
            with connection_of(user, listener.getsockname()[1], called):
                accepted, client = listener.accept()
                with accepted:
                    ends = {"client": client[:2], "server": accepted.getsockname()[:2]}
                    AccessPolicy(owner=owner).check_account(HTTPConnection({"type": "http"} | ends))

        check(owner)
        check(0)
        with pytest.raises(ForbiddenError, match="XCS_DASHBOARD_TOKEN"):
            check(STRANGER)


@as_root
def test_a_token_lets_another_account_in(start_server):
    server = start_server("--workers", 1, env={"XCS_DASHBOARD_TOKEN": "shared-secret"})
    assert status_for(STRANGER, server.port, "GET", "/api/runs") == 401
    assert status_for(STRANGER, server.port, "GET", f"/api/runs?token={server.view_token}") == 200


@as_root
def test_the_browser_gets_its_token_by_no_command_line(start_server, tmp_path):
    opened = tmp_path / "opened"
    opened.touch()
    note = f"webbrowser.open = pathlib.Path({str(opened)!r}).write_text"
    env = at_start(tmp_path, f"import pathlib, webbrowser; {note}")
    server = start_server("--workers", 1, "--browser", env=env | {"XCS_DASHBOARD_TOKEN": "secret"})
    link = eventually(opened.read_text)
    assert "secret" not in link
    assert status_for(STRANGER, httpx.URL(link).port, "GET", "/") == 403
    with httpx.Client(follow_redirects=True, trust_env=False) as browser:
        browser.get(link)
        assert browser.get(f"{server.url}/api/server").json()["read_only"] is False


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is asked")
def test_where_the_kernel_cannot_be_asked_a_token_is_needed(start_server, tmp_path):
    env = at_start(tmp_path, "import socket; socket.AF_NETLINK = 999")
    server = start_server("--workers", 1, env=env)
    assert httpx.get(f"{server.url}/api/runs", trust_env=False).status_code == 401
    assert server.get("/api/runs")["total"] == 0


@pytest.mark.skipif(sys.platform == "win32", reason="files have no modes")
def test_the_store_is_private_even_in_a_folder_that_is_not(start_server, tmp_path):
    (tmp_path / "data").mkdir(0o755)
    server = start_server("--workers", 1, folder=tmp_path)
    server.create(MUX, paused=True)
    files = list(server.data_dir.glob("runs.sqlite*"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3

    server.kill()
    for file in files:
        file.chmod(0o644)
    server.start()
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600] * 3


@pytest.mark.parametrize(
    ("url", "path", "secure"),
    [("https://lab.example.org/xcs/", "/xcs/", True), ("http://lab.example.org", "/", False)],
)
def test_the_cookie_follows_the_public_url(start_server, url, path, secure):
    server = start_server("--workers", 1, "--public-url", url)
    answer = server.http.get("/", params={"token": server.token})
    (cookie,) = SimpleCookie(answer.headers["set-cookie"]).values()
    assert (cookie["path"], bool(cookie["secure"])) == (path, secure)
