"""What a server and its clients agree on about access."""

import ipaddress

TOKEN_VARIABLE = "XCS_DASHBOARD_TOKEN"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False
