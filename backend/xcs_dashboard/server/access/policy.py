"""Who may talk to the server.

On loopback there is no login, so the Host and Origin headers are what keeps other sites' pages
out, and on Linux the kernel tells which account is calling. On any other address, or behind a
public URL, a token is needed instead.
"""

import re
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from xcs_dashboard.errors import ForbiddenError, UnauthorizedError
from xcs_dashboard.schemas.access import is_loopback
from xcs_dashboard.server.access import accounts


def new_token() -> str:
    return secrets.token_urlsafe(24)


@dataclass(frozen=True)
class Tokens:
    full: str
    read_only: str


@dataclass(frozen=True)
class AccessPolicy:
    tokens: Tokens | None = None
    public_url: str | None = None
    port: int = 0
    owner: int | None = None
    """The user id that alone may call, besides root, which could read the store anyway."""
    shared_url: str | None = None
    """Where those who are given a token reach the server."""

    @property
    def sub_path(self) -> str:
        return urlsplit(self.public_url or "").path.rstrip("/")

    @property
    def cookie_name(self) -> str:
        """Its own, since a browser also sends the cookies of a host's other ports and of `/`."""
        return re.sub(r"[^A-Za-z0-9]", "-", f"xcs-token-{self.port}{self.sub_path}")

    def check_account(self, connection: HTTPConnection) -> None:
        """Refuse a request from another account on this machine, or from none that is known."""
        if self.owner is None:
            return
        caller = accounts.account_of(connection.scope["client"], connection.scope["server"])
        if caller not in (self.owner, accounts.ROOT):
            raise ForbiddenError(
                "This server answers only to the account that started it. To let others in, "
                "its owner starts it with XCS_DASHBOARD_TOKEN set and shares a link that it prints."
            )

    def check_site(self, connection: HTTPConnection) -> None:
        """Refuse a request that another site's page has made."""
        headers = connection.headers
        hosts = [headers.get("host", ""), *headers.getlist("x-forwarded-host")]
        # Another site can point its own name at 127.0.0.1. With tokens that gains it nothing.
        if self.tokens is None and not all(is_loopback(_split(f"//{host}")[0]) for host in hosts):
            raise ForbiddenError(
                "This server answers only to localhost. To reach it by another name, "
                "start it with --public-url."
            )
        origin = headers.get("origin")
        if self.public_url:
            hosts.append(urlsplit(self.public_url).netloc)
        if origin is not None and _split(origin)[1] not in {host.lower() for host in hosts if host}:
            raise ForbiddenError(
                "Another site's page may not use this server. Behind a proxy, pass the Host "
                "header on or start the server with --public-url."
            )

    def is_read_only(self, connection: HTTPConnection) -> bool:
        """Whether the request's token is the read-only one. Raises if it has no valid token."""
        if self.tokens is None:
            return False
        scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
        token = (
            connection.query_params.get("token")
            or (bearer if scheme.lower() == "bearer" else None)
            or connection.cookies.get(self.cookie_name, "")
        )
        if secrets.compare_digest(token.encode(), self.tokens.full.encode()):
            return False
        if secrets.compare_digest(token.encode(), self.tokens.read_only.encode()):
            return True
        raise UnauthorizedError(
            "This server needs a token. Open the link that it printed when it started, "
            "or send the header 'Authorization: Bearer TOKEN'."
        )


def _split(url: str) -> tuple[str | None, str | None]:
    """The URL's host without and with its port."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None, None
    return parts.hostname, parts.netloc.lower()
