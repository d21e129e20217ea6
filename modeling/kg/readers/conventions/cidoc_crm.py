"""CIDOC-CRM: names, types and dates, which it keeps in nodes of their own."""

import re
from functools import cache, cached_property

from modeling.english.literals import parse_date
from modeling.kg.names import predicate_key
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.artworks import as_title, kind_of_class, kind_of_object
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions
from modeling.kg.readers.literal_values import without_html
from modeling.kg.readers.nodes import CRM, IRI, LITERAL, PREFIXES, RDF

_CODE = re.compile(re.escape(CRM) + r"([PE]\d+[abi]?)[_.]")
_NAMED_BY = ("P102", "P131", "P87", "P1")
_IDENTIFIER, _TIME_SPAN, _DIMENSION = "E42", "E52", "E54"
_PERSONAL = ("P98i", "P100i", "P92i")
_OF_A_THING = {"P92i": "inception", "P93i": "dissolution date"}
"""The mapping makes these a birth and a death, which only people have."""
_UNDATED = re.compile(r"n\.? ?d\.?|undated|unknown|date unknown", re.IGNORECASE)
_MEDIUM = {IRI + PREFIXES["aat"] + code for code in ("300264237", "300435429", "300010358")}


@cache
def _code(iri: str) -> str:
    """`P108i` for `crm:P108i_was_produced_by`, whose words differ between versions."""
    match = _CODE.match(iri)
    return match[1] if match else ""


class CidocCrm(Conventions):
    def is_about_entities(self) -> bool:
        return True

    def _values(self, node: str, *codes: str) -> list[str]:
        edges = list(self.store.edges(node))
        return [value for code in codes for p, value in edges if _code(p) == code]

    def _classes(self, node: str) -> set[str]:
        return set(filter(None, map(_code, self.store.types.get(node, ()))))

    def _content(self, node: str) -> str | None:
        value = next(
            iter([*self.store.objects(node, RDF + "value"), *self._values(node, "P190", "P90")]),
            None,
        )
        return without_html(self.names.name(value) or "") if value and value[0] == LITERAL else None

    def name(self, node: str, found: str | None) -> str | None:
        if node.startswith(CRM):
            return predicate_key(nodes.local_name(node).partition("_")[2])
        if not (kinds := self._classes(node)):
            return found
        if _TIME_SPAN in kinds:
            return self._date(node)
        if content := self._content(node):
            units = [self.names.label(unit) for unit in self._values(node, "P91")]
            return (
                content
                if _DIMENSION not in kinds
                else f"{content} {units[0]}"
                if any(units[:1])
                else None
            )
        if label := self.names.label(node):
            if "E53" in kinds and label.startswith("Near "):
                return f"the vicinity of {label.removeprefix('Near ')}"
            return as_title(without_html(label))
        names = (n for n in self._values(node, *_NAMED_BY) if _IDENTIFIER not in self._classes(n))
        # A museum's IRIs are numbers or run-together words, and name nothing.
        return next(filter(None, (self._content(n) or self.names.label(n) for n in names)), None)

    def _date(self, node: str) -> str | None:
        """The curator's own words come first: they say how sure the date is."""
        # A second line dates a later state, such as a print from a negative.
        written = (self.store.label(node) or "").strip().partition("\n")[0].strip()
        if _UNDATED.fullmatch(written) or ("?" in written and not written[0].isdigit()):
            return None
        if date := parse_date(re.sub(r"^(\w{3,4}),", r"\1", written)):
            return date.iso
        if re.search(r"\d{3}|century", written):
            written = re.sub(r"^(ca?\.|circa|about) ?|^(?=.*\?)(?=\d)", "c. ", written, flags=re.I)
            return re.sub(r"(?<=\d{4}) ?- ?(?=\d{4})", "–", written).replace("(?)", "").strip(" ?")
        ends = [self._values(node, code, "P82", "P81") for code in ("P82a", "P82b")]
        first, last = ((values and self.names.name(values[0])) or "" for values in ends)
        if not (re.match(r"\d{4}", first) and re.match(r"\d{4}", last)):
            return None
        if first[:10] == last[:10]:
            return first[:10]
        return first[:4] if first[:4] == last[:4] else f"{first[:4]}–{last[:4]}"

    def _classifications(self, node: str) -> list[str]:
        assigned = [
            kind for event in self._values(node, "P41i") for kind in self._values(event, "P42")
        ]
        return [*assigned, *self._values(node, "P2")]

    def type_name(self, node: str, found: str | None) -> str | None:
        if not (kinds := self._classes(node)):
            return found
        if kinds & {"E39", "E21"}:
            is_person = "E21" in kinds or self.gender(node, None) or self._values(node, *_PERSONAL)
            is_artist = "/artist" in node or node in self._makers
            return found if not is_person else "artist" if is_artist else "person"
        if medium := next(
            filter(None, map(self._kind_of_object, self._values(node, "P67i"))), None
        ):
            return medium
        labels = filter(None, map(self.names.label, self._classifications(node)))
        media = list(map(self._medium, self._values(node, "P67i")))
        return next((kind_of_class(label, media) for label in labels if "(" not in label), found)

    @cached_property
    def _makers(self) -> set[str]:
        made = (event for node in self.store.subjects() for event in self._values(node, "P108i"))
        return {maker for event in made for maker in self._values(event, "P14")}

    def _medium(self, statement: str) -> str:
        is_medium = not _MEDIUM.isdisjoint(self._values(statement, "P2"))
        return (is_medium and self._content(statement)) or ""

    def _kind_of_object(self, statement: str) -> str | None:
        return kind_of_object(self._medium(statement))

    def gender(self, node: str, found: str | None) -> str | None:
        if found or not self._classes(node) & {"E39", "E21"}:
            return found
        stated = set(map(self.names.as_gender, self._classifications(node))) - {None}
        return stated.pop() if len(stated) == 1 else None

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        return [self._rewritten(subject, claim) for claim in claims]

    def _rewritten(self, subject: str, claim: Claim) -> Claim:
        code = _code(claim.path[0])
        if code in ("P2", "P41i", "P102", "P131") or self._kind_of_object(claim.value):
            return claim.without(reasons.IMPLIED)
        if code in _OF_A_THING and not self._classes(subject) & {"E39", "E21"}:
            when = next(iter(self._values(claim.value, "P4")), claim.value)
            return claim._replace(value=when, words=_OF_A_THING[code])
        if code == "P43":  # A dimension's type, such as "height", is the predicate.
            kinds = [self.names.label(kind) for kind in self._values(claim.value, "P2")]
            return (
                claim._replace(words=kinds[0].lower())
                if kinds and kinds[0]
                else claim.without(reasons.DETAIL)
            )
        return claim
