"""Runs the web server on a lab, from opening the port to the last save."""

import asyncio
import ctypes
import errno
import gc
import logging
import os
import platform
import re
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import uvicorn
from uvicorn.server import HANDLED_SIGNALS

from xcs_dashboard.errors import StartupError
from xcs_dashboard.schemas.access import TOKEN_VARIABLE, is_loopback
from xcs_dashboard.server.access import accounts
from xcs_dashboard.server.access.policy import AccessPolicy, Tokens, new_token
from xcs_dashboard.server.launching import open_browser
from xcs_dashboard.service.lab import open_lab
from xcs_dashboard.workers.local import usable_cores
from xcs_dashboard.workers.protocol import Workers

MOST_DEFAULT_WORKERS = 8
EVERY_ADDRESS = ("0.0.0.0", "::")
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    data_dir: Path
    workers: int | None
    dask: str | None
    public_url: str | None
    browser: bool


def serve(settings: Settings) -> None:
    """Serve until Ctrl-C or SIGTERM. Threads may still be busy on return."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # A handler that computes in a thread must hand the interpreter back to the event loop soon.
    sys.setswitchinterval(0.0005)
    _limit_heap()
    with _listen(settings.host, settings.port) as listener:
        loop = asyncio.new_event_loop()
        serving = loop.create_task(_serve(settings, listener))
        _on_stop(lambda: loop.call_soon_threadsafe(serving.cancel))
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(serving)


def _limit_heap() -> None:
    """A heap keeps the most that it ever needed. Glibc would give each thread one of its own, and
    put blocks of up to 32 MB in it."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 4 * 2**20)
        mallopt(_M_TRIM_THRESHOLD, 16 * 2**20)


def _on_stop(action: Callable[[], object]) -> None:
    for stop in HANDLED_SIGNALS:  # Ctrl-C, SIGTERM, and on Windows Ctrl-Break
        signal.signal(stop, lambda *_: action())


async def _serve(settings: Settings, listener: socket.socket) -> None:
    policy = _policy(settings, listener)
    async with open_lab(settings.data_dir, _workers(settings)) as lab:
        await asyncio.sleep(0)  # The first worker starts now, and loads while the app is built.
        from xcs_dashboard.server.app import create_app

        app = create_app(policy)
        app.state.lab = lab
        config = uvicorn.Config(
            app,
            lifespan="off",
            log_config=None,
            access_log=False,
            # With X-Forwarded-For, a caller could pass for one of the owner's connections.
            proxy_headers=policy.owner is None,
            ws_per_message_deflate=False,
            ws_max_size=2**16,
            timeout_graceful_shutdown=1,
        )
        _announce(settings, policy)
        # A full collection stalls every request while it walks the modules, unless they are frozen.
        lab.states.load_engine().add_done_callback(lambda _: gc.freeze())
        # Uvicorn handles the signal, then raises it again. That must not cut the last save short.
        server = uvicorn.Server(config)
        _on_stop(lambda: setattr(server, "should_exit", True))
        logging.getLogger("uvicorn.error").addFilter(_is_not_a_cancelled_request)
        await server.serve([listener])


def _is_not_a_cancelled_request(record: logging.LogRecord) -> bool:
    """Uvicorn cancels the requests that outlast a stop, and would log each as a crash."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartupError(
                f"Port {port} is in use. If a dashboard is running there, open "
                f"http://localhost:{port}/. Otherwise choose another with --port."
            ) from None
        raise StartupError(f"Cannot listen on {host}, port {port}: {error}.") from None
    # Accepted connections inherit this. Without it, small answers wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _policy(settings: Settings, listener: socket.socket) -> AccessPolicy:
    address, port = listener.getsockname()[:2]
    if settings.public_url and not re.fullmatch(r"https?://[^/?#]+[^?#]*", settings.public_url):
        raise StartupError("--public-url should look like https://lab.example.org/xcs/.")
    full, read_only = map(os.environ.get, (TOKEN_VARIABLE, "XCS_DASHBOARD_READ_TOKEN"))
    if is_loopback(address) and not (settings.public_url or full or read_only):
        if not accounts.are_told_apart():
            return AccessPolicy(port=port)
        if accounts.kernel_answers(listener):  # Otherwise only a token keeps other accounts out.
            return AccessPolicy(port=port, owner=os.geteuid())
    if full and full == read_only:
        raise StartupError("XCS_DASHBOARD_READ_TOKEN must differ from XCS_DASHBOARD_TOKEN.")
    tokens = Tokens(full or new_token(), read_only or new_token())
    shared_url = _url(settings, port, socket.gethostname())
    return AccessPolicy(tokens, settings.public_url, port, shared_url=shared_url)


def _url(settings: Settings, port: int, name: str) -> str:
    """A server that listens on every address goes by `name`."""
    host = name if settings.host in EVERY_ADDRESS else settings.host
    own = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return f"{(settings.public_url or own).rstrip('/')}/"


def _workers(settings: Settings) -> int | Workers:
    if not settings.dask:
        return settings.workers or min(usable_cores(), MOST_DEFAULT_WORKERS)
    try:
        from xcs_dashboard.workers.cluster import DaskWorkers
    except ImportError:
        raise StartupError("--dask needs the extra: pip install 'xcs-dashboard[dask]'.") from None
    return DaskWorkers(settings.dask)


def _announce(settings: Settings, policy: AccessPolicy) -> None:
    link = _url(settings, policy.port, "localhost")
    lines = [f"XCS dashboard: {link}"]
    if tokens := policy.tokens:
        link += f"?token={quote(tokens.full)}"
        lines = [
            f"XCS dashboard: {link}",
            f"Read-only:     {policy.shared_url}?token={quote(tokens.read_only)}",
        ]
    print(*lines, f"Runs are kept in {settings.data_dir}. Ctrl-C stops.", sep="\n", flush=True)
    if settings.browser:
        open_browser(link, is_secret=policy.tokens is not None)
