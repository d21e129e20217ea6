"""The address at which other people reach the server."""

import socket

from fastapi import Request

from orchestration.web.access import Access, is_loopback


def is_https(request: Request) -> bool:
    """Whether the client used TLS, which a proxy in front of the server has taken off."""
    if told := request.headers.get("x-forwarded-proto"):
        return told.startswith("https")
    # A browser sends this header only over TLS, or to its own machine.
    name = request.url.hostname or ""
    return "sec-fetch-site" in request.headers and not is_loopback(name)


def own_address(request: Request) -> str:
    """The one that this client used."""
    return f"{'https' if is_https(request) else 'http'}://{request.headers['host']}"


def public_address(request: Request, access: Access) -> str:
    """For links that are sent to other people, to whom the organiser's own may be no use."""
    if access.address:
        return access.address.rstrip("/")
    if access.is_local or not is_loopback(request.url.hostname or ""):
        return own_address(request)
    if is_loopback(access.host):  # Only a proxy can let others in.
        return f"https://{access.known_names[0]}"
    listening = socket.gethostname() if access.host in ("", "0.0.0.0", "::") else access.host
    name = (*access.known_names, listening)[0]
    return f"http://{f'[{name}]' if ':' in name else name}:{request.scope['server'][1]}"
