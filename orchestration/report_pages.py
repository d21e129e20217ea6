"""The reports, served by Dagster's web server. A browser follows no link to a file on disk."""

import mimetypes
import re
from typing import Any

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

_REPORTS = ("evaluation_report", "comparison_report", "human_evaluation_report")
_IN_A_REPORT = re.compile(rf"({'|'.join(_REPORTS)})/[0-9a-f]{{16}}/[a-z]+\.[a-z]+")
# The pages quote users' data, and share an origin with a server that launches runs.
_HEADERS = {
    "Content-Security-Policy": "sandbox allow-downloads; default-src 'none'; "
    "style-src 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
}


def add_to_dagster() -> None:
    """It has no setting for further routes."""
    from dagster_webserver.webserver import DagsterWebserver

    own_routes = DagsterWebserver.build_routes

    def build_routes(server: Any) -> list[Any]:
        return [Route("/factscribe/reports/{path:path}", report_file), *own_routes(server)]

    DagsterWebserver.build_routes = build_routes  # type: ignore[method-assign,assignment]


def report_file(request: Request) -> Response:
    from modeling.storage import files
    from orchestration.environment import data_home

    path = request.path_params["path"]
    location = files.join(data_home(), "assets", path)
    if not (_IN_A_REPORT.fullmatch(path) and files.exists(location)):
        return PlainTextResponse("The home has no such report. It may have been pruned.", 404)
    kind = mimetypes.guess_type(path)[0] or "text/plain"
    return Response(files.read_bytes(location), headers=_HEADERS, media_type=kind)
