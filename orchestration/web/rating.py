"""The rater's pages. Their templates are given no model's name, nor the study's."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from starlette.datastructures import FormData

from modeling.errors import FactscribeError
from modeling.ratings.criteria import CRITERIA, EXAMPLE_TRIPLES, SCORES
from modeling.ratings.study import shuffled
from orchestration.registry.studies import Rater
from orchestration.web.pages import page, see_other
from orchestration.web.site import Site, ThisSite

_GUIDE = {"criteria": CRITERIA, "scale": SCORES, "example_triples": EXAMPLE_TRIPLES}

router = APIRouter(prefix="/rate/{secret}")


def _rater(site: ThisSite, secret: str) -> Rater:
    if not (secret.isalnum() and (rater := site.studies.rater(secret))):
        raise HTTPException(404, "this link is not valid: check that it was copied whole")
    if rater.revoked:
        raise HTTPException(410, "this link was withdrawn: ask the organiser for a new one")
    return rater


async def _form(request: Request) -> FormData:
    return await request.form(max_files=0)


ThisRater = Annotated[Rater, Depends(_rater)]


@router.get("")
def welcome(site: ThisSite, rater: ThisRater) -> Response:
    return page("rate_guide.html", rater=rater, waiting=_waiting(site, rater), **_GUIDE)


@router.get("/{number}")
def show(site: ThisSite, rater: ThisRater, number: int) -> Response:
    place = _place(rater, number)
    item, scores = site.studies.item(rater, place), site.studies.scores(rater, place)
    shown = item.order_for(rater.secret)
    return page(
        "rate_task.html",
        rater=rater,
        number=number,
        waiting=_waiting(site, rater),
        triples=item.triples,
        texts=[(item.distinct_texts[text], scores.get(text, {})) for text in shown],
        **_GUIDE,
    )


@router.post("/{number}")
def rate(
    site: ThisSite,
    rater: ThisRater,
    number: int,
    form: Annotated[FormData, Depends(_form)],
    then: int | None = None,
) -> Response:
    """`then` is the task to go to. It may leave this one unfinished, which the browser keeps."""
    place = _place(rater, number)
    shown = site.studies.item(rater, place).order_for(rater.secret)
    if then is None or len(form) >= len(shown) * len(CRITERIA):
        scores = {
            text: {name: _score(form, name, position) for name in CRITERIA}
            for position, text in enumerate(shown, 1)
        }
        site.studies.rate(rater, place, scores)
    waiting = _waiting(site, rater)
    following = [then] if then else [later for later in waiting if later > number] or waiting
    return see_other(f"/rate/{rater.secret}" + (f"/{following[0]}" if following else ""))


def _score(form: FormData, criterion: str, position: int) -> int:
    if (given := str(form.get(f"{criterion}-{position}"))) not in set(map(str, SCORES)):
        raise FactscribeError(f"text {position} needs a score from 1 to 3 for {criterion}")
    return int(given)


def _place(rater: Rater, number: int) -> int:
    """Each rater meets the graphs in an order of their own."""
    if not 1 <= number <= rater.size:
        raise HTTPException(404, f"the tasks are numbered from 1 to {rater.size}")
    return shuffled(rater.size, rater.secret)[number - 1]


def _waiting(site: Site, rater: Rater) -> list[int]:
    """The numbers of the tasks that are still to do."""
    rated, order = site.studies.rated_items(rater), shuffled(rater.size, rater.secret)
    return [number for number, place in enumerate(order, 1) if place not in rated]
