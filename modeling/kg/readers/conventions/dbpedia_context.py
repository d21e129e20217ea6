"""DBpedia's facts whose sense depends on their subject's type or its other facts."""

import re

from modeling.english.names import demonym, is_country
from modeling.kg.readers import claims as reasons
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions, qualifier
from modeling.kg.readers.nodes import DBO

_WORDS_BY_TYPE = {
    ("Film", "language"): "original language of film or TV show",
    ("TelevisionShow", "language"): "original language of film or TV show",
    ("TelevisionShow", "releaseDate"): "start time",
    ("TelevisionShow", "completionDate"): "end time",
    ("Writer", "language"): "writing language",
    ("Settlement", "federalState"): "region",
    ("Settlement", "department"): "district",
}
_PLAYS_FOR_A_LIVING = ("BasketballPlayer", "BaseballPlayer", "GridironFootballPlayer")
"""Their infoboxes have one field for the team that they play for or, later, coach."""
_PODIUM = ("secondDriver", "thirdDriver")


def in_context(subject: str, claims: list[Claim], source: Conventions) -> list[Claim]:
    types = [kind.removeprefix(DBO) for kind in source.store.types.get(subject, ())]
    countries = [source.names.name(c.value) or "" for c in claims if _property_of(c) == "country"]
    has_retired = source.first(subject, DBO + "activeYearsEndYear")

    def judged(claim: Claim) -> Claim:
        name, text = _property_of(claim), source.names.name(claim.value) or ""
        if words := next(filter(None, (_WORDS_BY_TYPE.get((t, name)) for t in types)), ""):
            return claim._replace(words=words)
        if name == "country" and not is_country(text) and any(map(is_country, countries)):
            return claim._replace(words="region") if "Place" in types else claim
        if name == "nationality" and not demonym(text):
            return claim._replace(importance=1)  # A people within a country.
        if name == "team" and not set(types).isdisjoint(_PLAYS_FOR_A_LIVING):
            if has_retired and not claim.qualifiers:
                return claim.without(reasons.UNCERTAIN)
            plays = source.first(subject, DBO + "position") and not has_retired
            return claim._replace(words="member of sports team") if plays else claim
        if name in ("successor", "predecessor") and "Royalty" not in types:
            return claim._replace(importance=1)  # The office that they held is not told.
        if name == "award" and re.fullmatch(r"Mentioned in d[ie]spatches", text):
            return claim.without(reasons.DETAIL)  # It is nothing that one receives.
        return claim

    return _with_podium([c if c.left_out else judged(c) for c in claims], source)


def _with_podium(claims: list[Claim], source: Conventions) -> list[Claim]:
    """A race "was won by A for B, ahead of C and D"."""
    own = {
        name: [claim for claim in claims if _property_of(claim) == name and not claim.left_out]
        for name in ("firstDriver", "firstDriverTeam", *_PODIUM)
    }
    if len(own["firstDriver"]) != 1 or any(each[1:] for each in own.values()):
        return claims
    texts = {name: source.names.name(c.value) or "" for name, each in own.items() for c in each}
    if "secondDriver" not in texts:
        texts.pop("thirdDriver", None)
    beaten = " and ".join(texts[name] for name in _PODIUM if name in texts)
    details = qualifier("representing", texts.get("firstDriverTeam", ""))
    details += qualifier("ahead of", beaten)
    return [
        claim._replace(qualifiers=details)
        if claim in own["firstDriver"]
        else claim.without(reasons.IMPLIED)
        if _property_of(claim) in texts
        else claim
        for claim in claims
    ]


def _property_of(claim: Claim) -> str:
    return claim.path[0].removeprefix(DBO)
