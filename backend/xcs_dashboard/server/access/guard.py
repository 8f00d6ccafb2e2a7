"""What every request passes first: its site, account, token and size are checked."""

from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from xcs_dashboard import limits
from xcs_dashboard.errors import DashboardError
from xcs_dashboard.server.access.policy import AccessPolicy
from xcs_dashboard.server.refusals import problem_response

READ_ONLY = "xcs.read_only"
MAX_BODY_BYTES = "xcs.max_body_bytes"
COOKIE_SECONDS = 90 * 24 * 3600

SAFETY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
    "Referrer-Policy": "same-origin",
}

TOKEN_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
<title>XCS dashboard</title>
<main style="font: 16px/1.5 system-ui; max-width: 28rem; margin: 20vh auto; padding: 0 1rem">
<h1 style="font-size: 1.4rem">This dashboard needs a token</h1>
<p>Open the link that the server printed when it started, or paste the token from that link.</p>
<form><label>Token <input name="token" type="password" required autofocus></label>
<button>Open</button></form></main></html>"""


class Guard:
    def __init__(self, app: ASGIApp, policy: AccessPolicy) -> None:
        self.app = app
        self.policy = policy

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        # Some proxies take their sub-path off before passing a request on, and some do not.
        if scope["path"].startswith(f"{self.policy.sub_path}/"):
            scope["path"] = scope["path"].removeprefix(self.policy.sub_path)
        answer = self._answer(HTTPConnection(scope)) or self.app
        await answer(scope, _limited(scope, receive), _with_safety_headers(send))

    def _answer(self, connection: HTTPConnection) -> ASGIApp | None:
        """What to answer in the app's place, if anything."""
        scope = connection.scope
        is_page = scope["type"] == "http" and scope["path"] == "/"
        try:
            self.policy.check_site(connection)
            if scope["path"] != "/api/health":
                self.policy.check_account(connection)
                scope[READ_ONLY] = self.policy.is_read_only(connection)
        except DashboardError as error:
            if scope["type"] == "websocket":
                return WebSocketClose(1008)
            if is_page and error.status == 401:
                return HTMLResponse(TOKEN_PAGE, 401)
            return problem_response(error.status, str(error))
        if is_page and self.policy.tokens and connection.query_params.get("token"):
            return self._remember_token(connection)
        return None

    def _remember_token(self, connection: HTTPConnection) -> Response:
        """Move the token into a cookie, so that it is not in the address bar of a projector."""
        response = RedirectResponse("./", 303)
        schemes = (connection.scope["scheme"], urlsplit(self.policy.public_url or "").scheme)
        response.set_cookie(
            self.policy.cookie_name,
            connection.query_params["token"],
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="lax",
            path=quote(f"{self.policy.sub_path}/", safe="/%:@!$&'()*+,="),
            secure="https" in schemes,
        )
        return response


def _limited(scope: Scope, receive: Receive) -> Receive:
    """Refuse a body past its limit, which a handler of uploads raises before it reads."""
    declared = int(dict(scope["headers"]).get(b"content-length", 0))
    received = 0

    def check(size: int) -> None:
        limit = scope.get(MAX_BODY_BYTES, limits.MAX_JSON_BYTES)
        if size > limit:
            raise HTTPException(413, f"This request may hold at most {limit // 2**20:,} MiB.")

    async def limited() -> Message:
        nonlocal received
        check(declared)
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    return limited if scope["type"] == "http" else receive


def _with_safety_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(SAFETY_HEADERS)
        await send(message)

    return sending
