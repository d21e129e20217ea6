"""Signing a browser in with the server's token, and out again."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from orchestration.web.addresses import is_https
from orchestration.web.guard import SESSION_COOKIE
from orchestration.web.pages import page, see_other
from orchestration.web.site import ThisSite

# A browser reads `//name` and `/\name` as another site.
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")

router = APIRouter()


@router.get("/login")
def login_page(site: ThisSite) -> Response:
    if not site.access.token:
        return see_other("/")
    return page("login.html", problem=None, destination="/")


@router.post("/login")
def sign_in(
    request: Request,
    site: ThisSite,
    token: Annotated[str, Form()] = "",
    destination: Annotated[str, Form()] = "/",
) -> Response:
    if not site.access.is_token(token):
        problem = "That is not this server’s token."
        return page("login.html", 401, problem=problem, destination=destination)
    response = see_other(destination if _OWN_PAGE.fullmatch(destination) else "/")
    session = site.access.session
    response.set_cookie(SESSION_COOKIE, session, httponly=True, secure=is_https(request))
    return response


@router.post("/logout")
def sign_out() -> Response:
    response = see_other("/login")
    response.delete_cookie(SESSION_COOKIE)
    return response
