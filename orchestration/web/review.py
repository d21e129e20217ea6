"""GKB review: a sentence beside its triples, and a decision on them."""

import secrets
from collections import Counter
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Cookie, HTTPException, Path, Response

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Triple
from modeling.masking.matching import find_mentions
from orchestration.web.pages import page, see_other
from orchestration.web.queue import current_queue
from orchestration.web.site import Site, ThisSite
from pipelines.gkb_review import Decision

_COOKIE, _COOKIE_SECONDS = "factscribe_reviewer", 365 * 24 * 3600
# It tells browsers apart, so that each undoes its own actions. It grants nothing.
Browser = Annotated[str, Cookie(alias=_COOKIE, pattern=r"^\w{0,64}$")]

router = APIRouter(prefix="/review")


@router.get("")
def show(site: ThisSite, pair: str = "", after: str = "", browser: Browser = "") -> Response:
    """The pair asked for, or else the next that has no verdict."""
    if not (queue := current_queue(site.versions)) or not queue.places:
        return page("review.html", total=0, built=bool(queue), profile=site.versions.profile)
    verdicts = site.reviews.verdicts()
    key = pair if pair in queue.places else queue.next_key(verdicts, after)
    browser = browser or secrets.token_hex(8)
    response = page(
        "review.html",
        total=len(queue.places),
        counts=Counter(verdict for known, verdict in verdicts.items() if known in queue.places),
        last=site.reviews.last_action(browser),
        pair=key and _shown(queue.pair(key), _decision(site, key)),
    )
    response.set_cookie(_COOKIE, browser, max_age=_COOKIE_SECONDS, httponly=True)
    return response


@router.post("/undo/{action}")
def undo(
    site: ThisSite, action: Annotated[int, Path(ge=1, lt=2**31)], browser: Browser = ""
) -> Response:
    if not (key := site.reviews.undo(browser, action)):
        raise HTTPException(404, "this browser made no such decision")
    return see_other(f"/review?pair={key}")


@router.post("/{key}/drop/{number}")
def drop(site: ThisSite, key: str, number: int, browser: Browser = "") -> Response:
    triples = _triples(_pair(site, key))
    if not 1 <= number <= len(triples):
        raise HTTPException(404, f"this pair has no triple {number}")
    if set(triples) <= {triples[number - 1], *_decision(site, key).dropped}:
        raise FactscribeError("a pair needs a triple: reject it instead of dropping its last")
    site.reviews.drop(browser, key, triples[number - 1])
    return see_other(f"/review?pair={key}")


@router.post("/{key}/{verdict}")
def judge(
    site: ThisSite, key: str, verdict: Literal["accepted", "rejected"], browser: Browser = ""
) -> Response:
    site.reviews.judge(browser, _pair(site, key)["key"], verdict)
    return see_other(f"/review?after={key}")


def _pair(site: Site, key: str) -> dict[str, Any]:
    if not (queue := current_queue(site.versions)) or key not in queue.places:
        raise HTTPException(404, "this pair is not in the current gkb_dataset")
    return queue.pair(key)


def _triples(pair: dict[str, Any]) -> list[Triple]:
    return [Triple(**triple) for triple in pair["triples"]]


def _decision(site: Site, key: str) -> Decision:
    return site.reviews.decisions(key).get(key, Decision())


def _shown(pair: dict[str, Any], decision: Decision) -> dict[str, Any]:
    graph = Graph(tuple(_triples(pair)))
    mentions = find_mentions(graph, pair["text"])
    return {**pair, **decision._asdict(), "graph": graph, "mentions": mentions}
