"""schema.org: what a page is about, and its values as people would say them."""

import datetime
import re
from functools import cached_property

from modeling.kg import classes, properties
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions, qualifier
from modeling.kg.readers.conventions.schema_actions import action_claims
from modeling.kg.readers.conventions.schema_context import in_context
from modeling.kg.readers.conventions.schema_names import as_name
from modeling.kg.readers.conventions.schema_nested import SAID, NestedNodes, without_clashes
from modeling.kg.readers.conventions.schema_repeats import without_repeats
from modeling.kg.readers.conventions.schema_values import Values, as_common, as_rate, property_of
from modeling.kg.readers.literal_values import without_html
from modeling.kg.readers.naming import Names
from modeling.kg.readers.nodes import BLANK, IRI, LITERAL, SCHEMA, literal
from modeling.kg.readers.store import TripleStore

_AGENT_OF = SCHEMA + "agentOf"
_FURNITURE = re.compile(
    r"(Web|Item|Profile|About|Collection|MedicalWeb|FAQ|QA)Page|WebSite|BreadcrumbList|ImageObject"
    r"|SiteNavigationElement|WP\w+"
)
_LINK = re.compile(
    r"\.{0,2}/\S*|#\S+|\S+\.(?i:html?|php|pdf|jpe?g|png|gif|svg|webp|mp[34])(\?\S*)?|_:\S+"
)
_CODE = re.compile(r"(?!schema:)[a-z]\w+:[A-Za-z]\S+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_PERIOD = re.compile(r"(\d{4})[-\dT:Z+]*/(?:(\d{4})[-\dT:Z+]*|\.\.|)")
_DAYS = ("datePublished", "dateCreated", "dateModified", "datePosted", "uploadDate")
"""Software stamps these with a time that means nothing to a reader."""
_PROSE = (
    "description",
    "text",
    "articleBody",
    "reviewBody",
    "abstract",
    "caption",
    "employerOverview",
)
"""A seller's or an author's words, and no facts."""
_COMMON = ("riskFactor", "tool", "supply", "skills", "lifeEvent", "sensoryRequirement")
"""Their values are common nouns, though a page writes them with a capital."""
_INSTRUMENT = re.compile(
    r"(?i)(\w+ )?(guitar|bass|drums|keyboards?|piano|vocals|violin|viola|cello|saxophone|trumpet"
    r"|percussion|organ|flute|harmonica)"
)
_UNITS = ("priceCurrency", "currency", "salaryCurrency", "unitCode", "unitText")
_LISTS = ("itemListElement", "item")
_WELL_DESCRIBED = 5
_LARGEST_VALUE = 200
"""A node with more facts than this is a thing in its own right."""
_DEEPEST = 3


class SchemaOrg(Conventions):
    def __init__(self, store: TripleStore, names: Names) -> None:
        super().__init__(store, names)
        self._values = Values(store, names)
        self._nested = NestedNodes(self._values)
        done = [node for node in store.subjects() if self._took_place(node)]
        self._agents = {action: self._values.nodes(action, "agent")[0] for action in done}
        for action, agent in self._agents.items():
            store.link(agent, _AGENT_OF, action)
        # A rating that stands alone is a fact about what it rates.
        self._rated = {
            node: item
            for node in store.subjects()
            if any(kind.endswith("AggregateRating") for kind in self._kinds(node))
            for item in self._values.nodes(node, "itemReviewed")[:1]
            if names.label(item)
        }
        for rating, item in self._rated.items():
            if rating not in self._values.nodes(item, "aggregateRating"):
                store.link(item, SCHEMA + "aggregateRating", rating)

    @cached_property
    def _inner(self) -> set[str]:
        """The nodes that another leads to."""
        return {value for node in self.store.subjects() for _, value in self.store.edges(node)}

    def _kinds(self, node: str) -> list[str]:
        types = self.store.types.get(node, ())
        return [kind.removeprefix(SCHEMA) for kind in types if kind.startswith(SCHEMA)]

    def _action(self, node: str) -> str:
        """Its type, if that is an action with a wording."""
        actions = (kind for kind in self._kinds(node) if kind[1:].endswith("Action"))
        return next(filter(properties.lookup, actions), "")

    def _took_place(self, node: str) -> bool:
        """An action inside another node may only be possible, or asked for."""
        if not self._action(node) or node in self._inner:
            return False
        status = "".join(self._values.nodes(node, "actionStatus"))
        agents = self._values.nodes(node, "agent")
        return len(agents) == 1 and (not status or "Completed" in status)

    def _is_furniture(self, node: str) -> bool:
        return any(map(_FURNITURE.fullmatch, self._kinds(node)))

    def is_part(self, node: str) -> bool:
        return node in self._agents or node in self._rated

    def name(self, node: str, found: str | None) -> str | None:
        if not found or node[0] not in (IRI, BLANK):
            return found
        if label := self.names.label(node):
            has_status = bool(self._values.nodes(node, "eventStatus", "offers"))
            name = without_html(found) if found == label else found
            return as_name(name, self._kinds(node), has_status) if name else None
        # A node's `@id` is the address of a page, or a fragment such as `#product`.
        is_coined = "#" not in node and re.search("[A-Z_]", nodes.local_name(node))
        return found if (is_coined and "<file:" not in node) or not self._kinds(node) else None

    def has_ended(self, node: str) -> bool:
        """A grant or a certificate is no more once its last day has passed."""
        last = _DATE.match(self._values.text(node, "validThrough", "expires"))
        is_work = "work" in classes.of_type(self.names.type_name(node) or "")
        return bool(last and not is_work and last[0] < datetime.date.today().isoformat())

    def main_entities(self, top: list[str]) -> list[str]:
        found = [
            self._agents.get(main) or self._rated.get(main, main)
            for node in top
            for main in self._values.nodes(node, "mainEntity") or [node]
        ]
        # A graph lists the author and the publisher at its top too, with little to say of them.
        minor = {
            node for node in self._inner.intersection(top) if not self._is_well_described(node)
        }
        found = [node for node in found if node not in minor] or found
        return [node for node in found if not self._is_furniture(node)] or found[:1]

    def _is_well_described(self, node: str) -> bool:
        return bool(self.names.label(node)) and self.store.degree(node) >= _WELL_DESCRIBED

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        found: list[Claim] = []
        for order, claim in enumerate(self._nested.with_hours_joined(claims)):
            if claim.value[0] == LITERAL and _CODE.fullmatch(self.names.name(claim.value) or ""):
                found.append(claim.without(reasons.IDENTIFIER))
            elif claim.path[0].startswith(SCHEMA) and not (claim.words or claim.left_out):
                found += self._rewritten(subject, claim._replace(order=order))
            else:
                found.append(claim)
        found = in_context(subject, " ".join(self._kinds(subject)), found, self._values)
        return without_clashes(without_repeats(subject, found, self.names))

    def _rewritten(self, subject: str, claim: Claim, depth: int = 0) -> list[Claim]:
        name, node = property_of(claim), claim.value
        if claim.path[0] == _AGENT_OF:
            edges = list(self.store.edges(node))
            return action_claims(node, self._action(node), edges, self._values)
        if node[0] == LITERAL or node.startswith((SCHEMA, "<https://schema.org/")):
            if name == "paymentAccepted":
                items = self._values.words(node, name).split(",")
                return [claim._replace(value=literal(as_common(item.strip()))) for item in items]
            return [self._literal(subject, name, claim)]
        if name in _COMMON and (label := self.names.label(node)):
            return [claim._replace(value=literal(_readable(without_html(label), name)))]
        if name == "isPartOf" and self._is_furniture(node):
            return [claim.without(reasons.HOUSEKEEPING)]
        label = self.names.label(node) and self.names.name(node)
        if name == "isPartOf" and label and "Periodical" in self._kinds(node):
            return [claim._replace(words="published in")]
        if not 0 < self.store.degree(node) <= _LARGEST_VALUE:
            is_fragment = not label and node.startswith("<file:") and "#" in node
            return [claim.without(reasons.URL) if is_fragment else claim]
        own = {predicate.removeprefix(SCHEMA) for predicate, _ in self.store.edges(node)}
        kinds = " ".join(self._kinds(node))
        if "Role" in kinds and name in own:
            claim, members = claim._replace(qualifiers=self._role(node)), [name]
        elif name == "isPartOf" and not label:  # An issue, in a volume, of a journal.
            members = [name]
        elif not own.isdisjoint(_LISTS) and (not label or "ListItem" in kinds):
            members = list(_LISTS)
        else:
            owner = " ".join(self._kinds(subject))
            found = list(self._nested.claims(claim, owner, own, kinds, label))
            if not label and any(not c.left_out and c.value != node for c in found):
                found += [claim.without(reasons.DETAIL)] * len(own - SAID)
            return found or [claim.without(reasons.DETAIL)]
        if depth == _DEEPEST or own.isdisjoint(members):
            return [claim.without(reasons.DETAIL)]
        inner = enumerate(self._values.nodes(node, *members), claim.order)
        return [
            each
            for order, member in inner
            for each in self._rewritten(node, claim._replace(value=member, order=order), depth + 1)
        ]

    def _role(self, node: str) -> tuple[tuple[str, str], ...]:
        text = self._values.text
        role = text(node, "roleName", "namedPosition")
        return (
            qualifier("playing" if _INSTRUMENT.fullmatch(role) else "role", as_common(role))
            + qualifier("character role", text(node, "characterName"))
            + qualifier("start", text(node, "startDate"))
            + qualifier("end", text(node, "endDate"))
        )

    def _literal(self, subject: str, name: str, claim: Claim) -> Claim:
        text = self._values.words(claim.value, name)
        if _LINK.fullmatch(text):
            return claim.without(reasons.URL)
        if name in _UNITS:
            return claim.without(reasons.IMPLIED)
        if name == "version" and _DATE.fullmatch(text):
            return claim.without(reasons.IDENTIFIER)
        if name in ("price", "value", "amount"):
            text = self._values.amount(subject, name)
        elif name == "baseSalary":
            text = f"{text} {self._values.text(subject, 'salaryCurrency')}".strip()
        else:
            text = _readable(as_rate(text, name), name)
        if name in _PROSE and text.endswith(("...", "…")):
            return claim.without(reasons.DETAIL)
        if name in _PROSE:
            claim = claim._replace(importance=1)
        is_unchanged = claim.value[0] == LITERAL and text == self.names.name(claim.value)
        return claim if is_unchanged else claim._replace(value=literal(text))


def _readable(text: str, name: str) -> str:
    if name in _COMMON:
        return as_common(text)
    if name == "genre" and text.lower() == "fictional":
        return "fiction"
    if period := _PERIOD.fullmatch(text):
        first, last = period.groups()
        return f"from {first}" if not last else first if first == last else f"{first}–{last}"
    if name in _DAYS and (day := _DATE.match(text)):
        return day[0]
    if re.fullmatch(r"T(\d+[HMS])+", text):
        return f"P{text}"
    return text.replace("_", " ") if re.fullmatch(r"[A-Z][a-z]+(_[A-Za-z]+)+", text) else text
