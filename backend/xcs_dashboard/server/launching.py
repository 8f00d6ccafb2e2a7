"""Opens the dashboard in the owner's browser."""

import os
import string
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from xcs_dashboard.server.access import accounts

REDIRECT_SECONDS = 120


def open_browser(link: str, *, is_secret: bool) -> None:
    """Return at once. Every account can read a browser's command line, so no secret goes there."""
    if is_secret and accounts.are_told_apart():
        link = _redirect_for_owner(link)
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _redirect_for_owner(link: str) -> str:
    """An address that for a while leads this account, and no other, to `link`."""

    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            caller = accounts.account_of(self.client_address, self.connection.getsockname())
            if caller != os.geteuid():
                self.send_error(HTTPStatus.FORBIDDEN, "Open the link that the server printed")
                return
            self.send_response(HTTPStatus.SEE_OTHER)
            self.send_header("Location", quote(link, safe=string.punctuation))
            self.end_headers()

        def log_message(self, *_: object) -> None:
            """Keep the terminal for the links."""

    def serve() -> None:
        with server:
            server.serve_forever()

    server = ThreadingHTTPServer(("127.0.0.1", 0), Redirect)
    threading.Thread(target=serve, daemon=True).start()
    closing = threading.Timer(REDIRECT_SECONDS, server.shutdown)
    closing.daemon = True
    closing.start()
    return f"http://127.0.0.1:{server.server_port}/"
