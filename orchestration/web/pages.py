"""Rendering pages, redirects and refusals."""

import re
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from orchestration.web.labels import in_brackets

_TEMPLATES = jinja2.Environment(
    loader=jinja2.ChoiceLoader(
        [jinja2.PackageLoader("orchestration.web"), jinja2.PackageLoader("modeling.ratings")]
    ),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)
_TEMPLATES.filters["thousands"] = "{:,}".format
_TEMPLATES.filters["in_brackets"] = in_brackets
# A message may start with a file's or a command's name, which keeps its case.
_TEMPLATES.filters["sentence"] = lambda text: re.sub(r"^[a-z]+ ", lambda w: w[0].title(), text)
_TEMPLATES.filters["counted"] = lambda count, noun: f"{count:,} {noun}{'' if count == 1 else 's'}"


def page(template: str, status: int = 200, /, **values: Any) -> Response:
    return HTMLResponse(_TEMPLATES.get_template(template).render(values), status)


def see_other(path: str) -> Response:
    """The answer to a stored write, so that reloading the page does not repeat it."""
    return RedirectResponse(path, 303)


def refusal(request: Request, status: int, cause: str) -> Response:
    """JSON for the API, and a page elsewhere."""
    path = request.scope["path"]
    if path.startswith(("/api/", "/openapi.json")):
        response: Response = JSONResponse({"detail": cause}, status)
    elif status == 401:
        response = page("login.html", status, problem=None, destination=_destination(request))
    else:
        response = request.app.state.site.page(
            "problem.html",
            status,
            title=HTTPStatus(status).phrase,
            cause=cause,
            for_rater=path.startswith("/rate/"),
        )
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _destination(request: Request) -> str:
    """The page that was asked for, or the one whose form was sent."""
    if request.method == "GET":
        path, query = request.scope["raw_path"].decode(), request.scope["query_string"].decode()
    else:
        _, _, path, query, _ = urlsplit(request.headers.get("referer", "/"))
    return f"{path}?{query}" if query else path
