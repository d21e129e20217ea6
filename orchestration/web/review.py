"""Review: a pair or a frame, a decision on it, and the decisions so far."""

import secrets
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Cookie, Depends, HTTPException, Query, Response

from modeling.errors import FactscribeError
from modeling.kg.graph import Graph, Triple
from modeling.kg.names import fold
from modeling.masking.matching import find_mentions
from orchestration.web.pages import see_other
from orchestration.web.queue import FRAMES, PAIRS, Kind, kind_of
from orchestration.web.site import Site, ThisSite
from pipelines.gkb_review import Decision

_COOKIE, _COOKIE_SECONDS = "factscribe_reviewer", 365 * 24 * 3600
_ROWS_A_PAGE = 25

router = APIRouter(prefix="/review")


@dataclass(frozen=True)
class Reviewer:
    """A browser. Its cookie tells it from others, so that each undoes its own actions."""

    site: Site
    name: str

    def answer(self, response: Response) -> Response:
        response.set_cookie(_COOKIE, self.name, max_age=_COOKIE_SECONDS, httponly=True)
        return response


def _reviewer(
    site: ThisSite, name: Annotated[str, Cookie(alias=_COOKIE, pattern=r"^\w{0,64}$")] = ""
) -> Reviewer:
    return Reviewer(site, name or secrets.token_hex(8))


ThisReviewer = Annotated[Reviewer, Depends(_reviewer)]
Verdict = Literal["accepted", "rejected"]
Listing = Annotated[str | None, Query(description="The query of the list to go back to.")]


@router.get("")
def show(reviewer: ThisReviewer, pair: str = "", after: str = "") -> Response:
    """The pair asked for, or else the next that has no verdict and no other reviewer."""
    return _review_page(reviewer, kind_of(pair or after), pair, after)


@router.get("/frames")
def show_frames(reviewer: ThisReviewer) -> Response:
    return _review_page(reviewer, FRAMES)


@router.get("/decided")
def show_decided(
    reviewer: ThisReviewer,
    search: str = "",
    verdict: str = "",
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    decisions, words = reviewer.site.reviews.decisions(), fold(search).split()
    wanted = [key for key in reversed(decisions) if _is_wanted(decisions[key], verdict)]
    queues = filter(None, (kind.queue(reviewer.site.versions) for kind in (PAIRS, FRAMES)))
    rows = {row["key"]: row for queue in queues for row in queue.rows(wanted)}
    found = [rows[key] for key in wanted if key in rows and _holds(rows[key], words)]
    last_page = max(1, -(-len(found) // _ROWS_A_PAGE))
    start = ((page := min(page, last_page)) - 1) * _ROWS_A_PAGE
    listed = reviewer.site.page(
        "decided.html",
        pairs=[_shown(row, decisions[row["key"]]) for row in found[start : start + _ROWS_A_PAGE]],
        found=len(found),
        asked={"search": search, "verdict": verdict, "page": page},
        last_page=last_page,
    )
    return reviewer.answer(listed)


@router.post("/undo")
def undo(reviewer: ThisReviewer) -> Response:
    """The server picks the action, since the page that asks may be an old one."""
    if not (undone := reviewer.site.reviews.undo(reviewer.name)):
        raise FactscribeError("this browser has no decision left to undo")
    return see_other(f"/review?pair={undone.pair}")


@router.post("/{key}/{change}/{number}")
def change_triple(
    reviewer: ThisReviewer,
    key: str,
    change: Literal["drop", "restore"],
    number: int,
    listing: Listing = None,
) -> Response:
    reviews, triples = reviewer.site.reviews, _triples(_pair(reviewer.site, key))
    if not 1 <= number <= len(triples):
        raise HTTPException(404, f"this pair has no triple {number}")
    if change == "restore":
        reviews.restore(reviewer.name, key, triples[number - 1])
    elif set(triples) <= {triples[number - 1], *_decision(reviewer.site, key).dropped}:
        raise FactscribeError("a pair needs a triple: reject it instead of dropping its last")
    else:
        reviews.drop(reviewer.name, key, triples[number - 1])
    return reviewer.answer(_onward(listing, f"pair={key}"))


@router.post("/{key}/{verdict}")
def judge(
    reviewer: ThisReviewer, key: str, verdict: Verdict, seen: str = "", listing: Listing = None
) -> Response:
    """`seen` is the verdict that the reviewer was shown, which alone they may replace."""
    if reviewer.site.reviews.judge(reviewer.name, _pair(reviewer.site, key)["key"], verdict, seen):
        return reviewer.answer(_onward(listing, f"after={key}"))
    return _review_page(reviewer, kind_of(key), key, refused=verdict)


def _review_page(
    reviewer: Reviewer, kind: Kind, key: str = "", after: str = "", refused: str | None = None
) -> Response:
    site, profile = reviewer.site, reviewer.site.versions.profile
    if not (queue := kind.queue(site.versions)) or not queue.places:
        return site.page("review.html", kind=kind, total=0, built=bool(queue), profile=profile)
    is_asked_for = key in queue.places
    claimed = site.reviews.claim(reviewer.name, [key] if is_asked_for else queue.keys_after(after))
    key = key if is_asked_for else claimed or ""
    verdicts = site.reviews.verdicts()
    standing = site.reviews.standing_verdict(key)
    shown = site.page(
        "review.html",
        409 if refused else 200,
        kind=kind,
        total=len(queue.places),
        counts=Counter(verdict for known, verdict in verdicts.items() if known in queue.places),
        last=site.reviews.last_action(reviewer.name),
        pair=key and _shown(_pair(site, key), _decision(site, key)),
        is_own=standing and standing.reviewer == reviewer.name,
        is_shared=key and not (claimed or standing),
        with_others=not key and next((k for k in queue.places if k not in verdicts), None),
        refused=refused,
    )
    return reviewer.answer(shown)


def _onward(listing: str | None, query: str) -> Response:
    return see_other(f"/review?{query}" if listing is None else f"/review/decided?{listing}")


def _pair(site: Site, key: str) -> dict[str, Any]:
    if not (queue := kind_of(key).queue(site.versions)) or key not in queue.places:
        raise HTTPException(404, f"this is not in the current {kind_of(key).asset}")
    return queue.rows([key])[0]


def _triples(pair: dict[str, Any]) -> list[Triple]:
    return [Triple(**triple) for triple in pair.get("triples", ())]


def _decision(site: Site, key: str) -> Decision:
    return site.reviews.decisions(key).get(key, Decision())


def _is_wanted(decision: Decision, wanted: str) -> bool:
    return bool(decision.dropped) if wanted == "dropped" else wanted in ("", decision.verdict)


def _holds(pair: dict[str, Any], words: list[str]) -> bool:
    terms = (term for triple in _triples(pair) for term in triple)
    texts = (pair.get(name) or "" for name in ("text", "title", "predicate", "frame"))
    searched = fold(" ".join([*texts, *terms]))
    return all(word in searched for word in words)


def _shown(pair: dict[str, Any], decision: Decision) -> dict[str, Any]:
    graph = Graph(tuple(_triples(pair)))
    mentions = find_mentions(graph, pair["text"]) if graph.triples else ()
    return {**pair, **decision._asdict(), "graph": graph, "mentions": mentions}
