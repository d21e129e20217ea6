"""The FastAPI app, put together."""

import logging
from importlib.metadata import version
from pathlib import Path

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from modeling.errors import FactscribeError
from orchestration.registry.studies import NotFound
from orchestration.web import api, checking, login, playground, rating, reference, review, studies
from orchestration.web.guard import Guard
from orchestration.web.pages import refusal
from orchestration.web.site import Site

_log = logging.getLogger(__name__)


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="Factscribe",
        summary="Knowledge-graph triples in, English out.",
        version=version("factscribe"),
        # FastAPI's own pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
        exception_handlers={
            HTTPException: _refused,
            RequestValidationError: _malformed,
            FactscribeError: _invalid,
            ClientDisconnect: _cut_short,
            sa.exc.SQLAlchemyError: _database_failed,
        },
    )
    app.state.site = site
    app.include_router(api.router)
    for pages in (playground, checking, reference, review, studies, rating, login):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.add_middleware(Guard, access=site.access)
    return app


async def _refused(request: Request, error: HTTPException) -> Response:
    response = refusal(request, error.status_code, error.detail)
    response.headers.update(error.headers or {})
    return response


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return refusal(request, 422, f"{first['loc'][-1]!r:.80}: {first['msg']}")


async def _invalid(request: Request, error: FactscribeError) -> Response:
    return refusal(request, 404 if isinstance(error, NotFound) else 422, str(error))


async def _cut_short(request: Request, _: ClientDisconnect) -> Response:
    return refusal(request, 400, "the body was cut short")


async def _database_failed(request: Request, error: sa.exc.SQLAlchemyError) -> Response:
    _log.error("The registry failed: %s", getattr(error, "orig", error))
    return refusal(request, 503, "the database did not answer, and nothing was saved: try again")
