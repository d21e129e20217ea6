"""What every request passes before it reaches a route."""

from dataclasses import dataclass

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orchestration.web.access import Access
from orchestration.web.pages import refusal

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BYTES = 10_000_000
MAX_FORM_BYTES = 15_000_000
"""For the pages that take triples, which explain the two limits above beside the input."""
SESSION_COOKIE = "factscribe_session"

_TAKING_TRIPLES = ("/", "/check")
# A rater's link carries its own secret.
_OPEN_FOLDERS = ("/rate/", "/static/")
_OPEN_PATHS = ("/login", "/logout", "/api/health")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Under no-referrer, a browser would send our own forms with the origin "null".
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if scope["method"] == "HEAD":  # The server leaves the body out.
            scope = {**scope, "method": "GET"}
        request = Request(scope)
        objection = self._objection(request)
        respond = refusal(request, *objection) if objection else self.app
        return await respond(
            scope, _limited(receive, _limit(request)), _with_headers(send, scope["path"])
        )

    def _objection(self, request: Request) -> tuple[int, str] | None:
        host = request.headers.get("host", "")
        if not self.access.answers_to(host):
            return 400, f"this server is not {host!r:.80}: to use that name, give --allow-host"
        if request.method != "GET" and _is_cross_site(request):
            return 403, "another site may not send requests here"
        if not self._is_admitted(request):
            return 401, "this server needs its token: send the header Authorization: Bearer TOKEN"
        if int(request.headers.get("content-length", 0)) > _limit(request):
            return 413, _too_large(_limit(request))
        return None

    def _is_admitted(self, request: Request) -> bool:
        path = request.scope["path"]
        credentials = (
            request.headers.get("authorization", ""),
            request.cookies.get(SESSION_COOKIE, ""),
        )
        is_open = path in _OPEN_PATHS or path.startswith(_OPEN_FOLDERS)
        return is_open or self.access.admits(*credentials)


def _is_cross_site(request: Request) -> bool:
    """A browser says where a write comes from, and no page can forge that. Programs say nothing."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers["host"]


def _limit(request: Request) -> int:
    return MAX_FORM_BYTES if request.scope["path"] in _TAKING_TRIPLES else MAX_BODY_BYTES


def _too_large(limit: int) -> str:
    return f"a request's body may have at most {limit:,} bytes"


def _limited(receive: Receive, limit: int) -> Receive:
    """A body sent in chunks declares no length, so it is counted as it comes."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counting


def _with_headers(send: Send, path: str) -> Send:
    # Going back must not show a stale verdict, nor a page from before signing out.
    caching = "private, no-cache" if path.startswith("/static/") else "no-store"

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update({**_HEADERS, "Cache-Control": caching})
        await send(message)

    return sending
