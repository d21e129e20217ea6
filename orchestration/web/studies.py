"""The organiser's pages: creating studies, handing out links and reading results."""

from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, Form, Request, Response

from modeling.errors import FactscribeError
from modeling.ratings.results import results_of
from modeling.ratings.spreadsheets import means_csv, ratings_csv
from orchestration.registry.studies import NotFound
from orchestration.web.addresses import public_address
from orchestration.web.design import MOST, NAME, Design, create_study, held_out_graphs
from orchestration.web.pages import see_other
from orchestration.web.site import Site, ThisSite

router = APIRouter(prefix="/studies")


def _name(name: str) -> str:
    if not NAME.fullmatch(name):  # PostgreSQL cannot even look for some.
        raise NotFound(f"there is no study named {name!r:.80}")
    return name


Name = Annotated[str, Depends(_name)]


@router.get("")
def show_all(site: ThisSite) -> Response:
    # The paper had ten raters score 200 graphs.
    blank = {"name": "", "models": site.models.names()[:2], "size": 200, "raters": 10, "seed": 1}
    return _studies(site, blank)


@router.post("")
def create(
    site: ThisSite,
    size: Annotated[int, Form()],
    raters: Annotated[int, Form()],
    seed: Annotated[int, Form()],
    name: Annotated[str, Form()] = "",
    models: Annotated[tuple[str, ...], Form()] = (),
) -> Response:
    form: dict[str, Any] = {"name": name.strip(), "models": models}
    form |= {"size": size, "raters": raters, "seed": seed}
    try:
        design = Design(**form)
        graphs = held_out_graphs(site.versions, site.reviews.decisions())
        create_study(site.studies, design, graphs, site.models.generator)
    except FactscribeError as error:
        return _studies(site, form, str(error))
    return see_other(f"/studies/{quote(design.name)}")


@router.get("/{name}")
def show(request: Request, site: ThisSite, name: Name) -> Response:
    study = site.studies.study(name)
    return site.page(
        "study.html",
        study=study,
        results=results_of(study),
        raters=[(one, len(site.studies.rated_items(one))) for one in site.studies.raters(name)],
        address=public_address(request, site.access),
    )


@router.post("/{name}/raters")
def add_rater(site: ThisSite, name: Name) -> Response:
    site.studies.add_rater(name)
    return see_other(f"/studies/{quote(name)}#raters")


@router.post("/{name}/raters/{change}")
def change_link(
    site: ThisSite,
    name: Name,
    change: Literal["revoke", "renew"],
    rater: Annotated[str, Form(pattern=r"^[\w ]+$")],
) -> Response:
    (site.studies.revoke if change == "revoke" else site.studies.renew)(name, rater)
    return see_other(f"/studies/{quote(name)}#raters")


@router.post("/{name}/delete")
def delete(site: ThisSite, name: Name, confirmation: Annotated[str, Form()] = "") -> Response:
    if confirmation.strip() != name:
        raise FactscribeError(f"to delete this study, type its name: {name}")
    site.studies.delete(name)
    return see_other("/studies")


@router.get("/{name}/{table}.csv")
def export(site: ThisSite, name: Name, table: Literal["ratings", "means"]) -> Response:
    write = ratings_csv if table == "ratings" else means_csv
    disposition = f"attachment; filename*=UTF-8''{quote(name)}-{table}.csv"
    content = write([site.studies.study(name)])
    return Response(content, headers={"Content-Disposition": disposition}, media_type="text/csv")


def _studies(site: Site, form: dict[str, Any], problem: str | None = None) -> Response:
    return site.page(
        "studies.html",
        422 if problem else 200,
        studies=site.studies.summaries(),
        names=site.models.names(),
        form=form,
        most=MOST,
        problem=problem,
    )
