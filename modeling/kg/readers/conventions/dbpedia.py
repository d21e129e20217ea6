"""DBpedia: facts cut out of infoboxes, with the twins and stray links that come of it."""

import re

from modeling.english.names import demonym
from modeling.english.nouns import indefinite_article, is_plural
from modeling.kg import classes, properties
from modeling.kg.names import predicate_key
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import qualifier
from modeling.kg.readers.conventions.dbpedia_context import in_context
from modeling.kg.readers.conventions.dbpedia_names import (
    NUMBERED_PART,
    PROJECT_PAGE,
    DBpediaNames,
    as_common,
)
from modeling.kg.readers.conventions.dbpedia_values import measure, one_value_each, without_wikitext
from modeling.kg.readers.nodes import DBO, DBP, DBPEDIA_RESOURCE, LITERAL

_NUMBER_TYPES = ("double", "float", "decimal")
_CONSERVATION = {
    "EX": "extinct",
    "EW": "extinct in the wild",
    "CR": "critically endangered",
    "EN": "endangered",
    "VU": "vulnerable",
    "NT": "near threatened",
    "LR/nt": "near threatened",
    "LC": "least concern",
    "LR/lc": "least concern",
    "DD": "data deficient",
}
_TAXON = {
    "genus": re.compile(r"\w+"),
    "family": re.compile(r"\w+(idae|aceae)"),
    "order": re.compile(r"\w+(a|es|i)"),
}
"""Each also holds subfamilies, clades and English titles, which are not of that rank."""
_COMMON_NOUNS = (
    "format",
    "genre",
    "instrument",
    "programmeFormat",
    "governmentType",
    "result",
    "type",
    "position",
    "industry",
    "product",
    "field",
    "material",
)
_STRAY_LINKS = {
    "keyPerson": re.compile(r"(?i:.*\b(officer|director|chair\w*|president|founder|manager|CEO))"),
    "almaMater": re.compile(
        r"(Bachelor|Master|Doctor)(ate|'s degree| of .*)|Juris Doctor|Ph\.?D\.?"
    ),
    "commander": re.compile(
        r"(\w+ )?(Admiral|General|Colonel|Captain|Major|[Mm]arshal)|\w+ (in action|of war)"
    ),
}
"""Links in an infobox's line that annotate its values, and were taken for more of them."""
_OF_A_GROUP = re.compile(r"nationality|stateOfOrigin|ethnicity|language|college|.*Team")
_ARTICLE_ABOUT = re.compile(r" (people|in Formula One|((wo)?men's )?(basket|foot|base)ball)$")
"""What the title of an article adds to the name of a people or a team."""
_TWINS = {"debutTeam": "team", "location": "country", "governmentType": "type"}
_STYLE = re.compile(r"(?!World|Film|Children|Video)(.+) music")
_WHILE_ACTIVE = ("league", "position")
"""These would be said as current of someone who has retired."""
_DATED_BY = {"populationAsOf": "populationTotal"}
_RICH = 4
"""With this many facts in the ontology, a subject can do without the raw infobox's."""


class DBpedia(DBpediaNames):
    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        if DBPEDIA_RESOURCE not in subject:
            return claims
        clean = {_key(c.path[0]) for c in claims if c.path[0].startswith(DBO)}
        values = {self.names.name(c.value) for c in claims if c.path[0].startswith(DBO)}
        rewritten = []
        for claim in claims:
            predicate = claim.path[0]
            if PROJECT_PAGE.search(claim.value):
                claim = claim.without(reasons.HOUSEKEEPING)
            elif predicate.endswith("/1.1/description"):
                claim = claim.without(reasons.IMPLIED)
            elif predicate.startswith(DBP):
                if _key(predicate) in clean or self.names.name(claim.value) in values:
                    claim = claim.without(reasons.IMPLIED)
                elif len(clean) >= _RICH or not properties.lookup(nodes.local_name(predicate)):
                    claim = claim._replace(importance=1)
            elif predicate.startswith(DBO):
                claim = self._in_ontology(subject, claim)
            if (
                not claim.left_out
                and claim.value[0] == LITERAL
                and predicate.startswith((DBO, DBP))
            ):
                claim = without_wikitext(claim)
            rewritten.append(claim)
        return in_context(subject, one_value_each(rewritten), self)

    def _in_ontology(self, subject: str, claim: Claim) -> Claim:
        name, value = claim.path[0].removeprefix(DBO), claim.value
        if "/" in name:  # `Person/height` is `height` in another unit.
            twin = self.first(subject, DBO + name.partition("/")[2])
            return claim.without(reasons.IMPLIED) if twin else claim
        if name.endswith("AsOf"):
            dated = self.first(subject, DBO + _DATED_BY.get(name, name.removesuffix("AsOf")))
            return claim.without(reasons.IMPLIED if dated else reasons.DETAIL)
        if NUMBERED_PART.search(value) and not self.names.name(value):
            return self._period(claim)
        words = self.names.name(value) or ""
        if name in _TAXON and self.is_taxon(subject):
            return claim if _TAXON[name].fullmatch(words) else claim.without(reasons.DETAIL)
        if name == "occupation" and self.description(subject, self.store.descriptions.get(subject)):
            return claim._replace(importance=1)  # Any link in the infobox's line counts as one.
        if name in _STRAY_LINKS and _STRAY_LINKS[name].fullmatch(words):
            return claim.without(reasons.DETAIL)
        if name in _WHILE_ACTIVE and self.first(subject, DBO + "activeYearsEndYear"):
            return claim.without(reasons.SUPERSEDED)
        if _OF_A_GROUP.fullmatch(name) and (bare := _ARTICLE_ABOUT.sub("", words)) != words:
            claim, words = claim._replace(value=nodes.literal(bare)), bare
        if self._is_said_already(subject, name, value, words):
            return claim.without(reasons.IMPLIED)
        if name.startswith("activeYears") and (term := self._term(subject, claim)):
            return term
        is_person = DBO + "Person" in self.store.types.get(subject, ())
        if name == "genre" and is_person and "person" in classes.of_type(words):
            return claim.without(reasons.DETAIL)  # Such as "Singer-songwriter".
        if name == "genre" and not is_person and (style := _STYLE.fullmatch(words)):
            return claim._replace(value=nodes.literal(as_common(style[1])))
        if name == "result" and re.fullmatch(r"[\w ]+ victory", words):
            words = as_common(words)
            return claim._replace(value=nodes.literal(f"{indefinite_article(words)} {words}"))
        if name == "result":
            return claim._replace(importance=1)  # Anything else is a note, and not a phrase.
        if name == "type" and is_plural(words.lower()):
            return claim.without(reasons.HOUSEKEEPING)
        if name in _COMMON_NOUNS and words != as_common(words):
            return without_wikitext(claim._replace(value=nodes.literal(as_common(words))))
        if value[0] != LITERAL:
            return claim
        datatype, text = nodes.literal_parts(value)
        if name == "conservationStatus":
            status = _CONSERVATION.get(text)
            return (
                claim._replace(value=nodes.literal(status))
                if status
                else claim.without(reasons.DETAIL)
            )
        if (
            datatype in _NUMBER_TYPES
            and re.fullmatch(r"-?[\d.]+([eE][-+]?\d\d?)?", text)
            and text.count(".") < 2
            and text.strip("-.")
        ):
            kind = self.names.type_name(subject) or ""
            claim = claim._replace(value=nodes.literal(measure(predicate_key(name), text, kind)))
        dating = [
            DBO + name + "AsOf",
            *(DBO + when for when, of in _DATED_BY.items() if of == name),
        ]
        return claim._replace(
            qualifiers=claim.qualifiers + qualifier("time", self.text(subject, *dating)[:4])
        )

    def _is_said_already(self, subject: str, name: str, value: str, words: str) -> bool:
        if name in ("nationality", "stateOfOrigin"):
            kind = self.names.type_name(subject) or ""
            return kind.startswith((f"{words} ", f"{demonym(words)} "))
        if name == "games":
            return words in (self.names.name(subject) or "")
        if name == "isPartOf" and re.search(r"(?<!Rural) District$", words):
            others = map(self.names.name, self.store.objects(subject, DBO + name))
            return any(other and other.endswith(" County") for other in others)
        twin = _TWINS.get(name)
        return bool(twin) and value in self.store.objects(subject, f"{DBO}{twin}")

    def _term(self, subject: str, claim: Claim) -> Claim | None:
        """The ontology calls a reign or a term of office the years that one was active."""
        types = {kind.removeprefix(DBO) for kind in self.store.types.get(subject, ())}
        if not types & {"Royalty", "Monarch", "OfficeHolder", "Politician"}:
            return None
        starts, ends = (
            {
                (self.names.name(value) or "").partition("-")[0]
                for unit in ("Date", "Year")
                for value in self.store.objects(subject, f"{DBO}activeYears{side}{unit}")
            }
            for side in ("Start", "End")
        )
        if (len(starts), len(ends)) != (1, 1):  # Of several terms, nothing pairs the dates.
            return claim.without(reasons.DETAIL)
        if "End" in claim.path[0]:
            return claim.without(reasons.IMPLIED)
        years = "–".join(dict.fromkeys([*starts, *ends]))
        words = "years of reign" if types & {"Royalty", "Monarch"} else "years in office"
        return claim._replace(value=nodes.literal(years), words=words)

    def _period(self, claim: Claim) -> Claim:
        """A station of a career is a team or an office, with its years."""
        node = claim.value
        start = self.text(node, DBO + "years", DBO + "activeYearsStartDate", DBO + "start")
        end = self.text(node, DBO + "activeYearsEndDate", DBO + "end")
        if team := self.first(node, DBO + "team"):
            return Claim((DBO + "team",), team, qualifier("time", start))
        if office := self.first(node, DBO + "office"):
            return Claim(
                (DBO + "office",), office, qualifier("start", start) + qualifier("end", end)
            )
        return claim.without(reasons.UNNAMED)


def _key(predicate: str) -> str:
    name = nodes.local_name(predicate)
    known = properties.lookup(name)
    return known.label if known else properties.spelling_key(name)
