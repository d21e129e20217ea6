"""Checking anyone's text against its triples, on a page."""

from collections.abc import Sequence

from anyio import to_thread
from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel

from modeling.errors import FactscribeError
from modeling.evaluation.checking.verdicts import Verdict
from modeling.kg.graph import Graph
from modeling.kg.readers import ReadOptions
from orchestration.web.forms import Fault, InputReading, SentForm, fields_of
from orchestration.web.guard import MAX_BODY_BYTES
from orchestration.web.labels import readable
from orchestration.web.site import Site, ThisSite

MOST_FACTS = 50

router = APIRouter(prefix="/check")


class Fields(BaseModel):
    triples: str = ""
    text: str = ""


_EXAMPLE = Fields(
    triples="Sally Ride | birth place | Los Angeles\n"
    "Sally Ride | alma mater | Stanford University\n"
    "Sally Ride | employer | NASA",
    text="Sally Ride, who was born in Boston, joined NASA in 1978.",
)


async def verdicts_on(site: Site, pairs: Sequence[tuple[Graph, str]]) -> list[Verdict]:
    if (facts := sum(len(graph.statements) for graph, _ in pairs)) > MOST_FACTS:
        raise HTTPException(
            413,
            f"a check may have at most {MOST_FACTS} facts, and this has {facts:,}. "
            "factscribe check takes any number",
        )
    return await to_thread.run_sync(lambda: site.checker.check(pairs), limiter=site.checks)


@router.get("")
def show(site: ThisSite) -> Response:
    return _page(site, _EXAMPLE)


@router.post("")
async def check(site: ThisSite, form: SentForm) -> Response:
    fields = fields_of(form, Fields)
    try:
        graph, warnings = await to_thread.run_sync(_one_graph, fields.triples)
        [verdict] = await verdicts_on(site, [(graph, fields.text)])
    except FactscribeError as error:
        return _page(site, fields, 422, fault=Fault.of(error, "triples", fields.triples))
    except HTTPException as error:
        return _page(site, fields, error.status_code, fault=Fault(error.detail))
    findings = [(readable(graph, finding.triple), finding) for finding in verdict.findings]
    return _page(site, fields, verdict=verdict, findings=findings, warnings=warnings)


def _one_graph(triples: str) -> tuple[Graph, list[str]]:
    """There is one text, so it must state every graph."""
    if len(records := list(reading := InputReading(triples, [], ReadOptions()))) > 1:
        records = list(reading := InputReading(triples, [], ReadOptions(one_graph=True)))
    return records[0].graph, reading.warnings


def _page(site: Site, fields: Fields, status: int = 200, **found: object) -> Response:
    shown = {"fault": None, "verdict": None, **found}
    limits = {"facts": MOST_FACTS, "pasted": MAX_BODY_BYTES}
    return site.page("check.html", status, form=fields, most=limits, **shown)
