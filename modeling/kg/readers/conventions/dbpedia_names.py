"""What DBpedia's entities are called and what they are, from Wikipedia's titles and categories."""

import datetime
import re

from modeling.english.names import demonym
from modeling.english.nouns import is_plural, plural, singular
from modeling.kg import classes
from modeling.kg.names import without_qualifier
from modeling.kg.readers import nodes
from modeling.kg.readers.conventions.base import Conventions
from modeling.kg.readers.conventions.dbpedia_values import is_garbled
from modeling.kg.readers.nodes import DBO, DBPEDIA_RESOURCE, IRI
from modeling.kg.readers.store import is_foreign

NUMBERED_PART = re.compile(r"__(\w+__)?\d+$")
PROJECT_PAGE = re.compile(
    r"resource/(Category|Template|File|Wikipedia|Portal):|resource/Lists?_of_"
)
_LANGUAGE = re.compile(r"^([A-Z]\w+(?: [A-Z]\w+)?) language$")
_AT_THE_GAMES = re.compile(r"(.+) at the (\d{4} .+) – ((?:Men's|Women's|Mixed).*)")
_OF_PEOPLE = r"_(?!and_|in_|impersonat|to_)[a-z_]+s$"
_GENDERS = {
    "female": re.compile(rf":(?:[A-Z\d][^_]*_)*(?i:female|women){_OF_PEOPLE}|_actresses$"),
    "male": re.compile(rf":(?:[A-Z\d][^_]*_)*(?i:male){_OF_PEOPLE}|_men's_[a-z_]+_players$"),
}
_ONE_OF_MANY = re.compile(r"(Prelate|Priest|Member|Officer|Soldier|Leader|Pioneer) (of|in) ")


class DBpediaNames(Conventions):
    def has_ended(self, node: str) -> bool:
        """Many events are dated only by their title."""
        is_event = DBO + "Event" in self.store.types.get(node, ())
        year = is_event and re.search(r"\b\d{4}\b", self.names.name(node) or "")
        return bool(year and int(year[0]) < datetime.date.today().year)

    def is_part(self, node: str) -> bool:
        return DBPEDIA_RESOURCE in node and bool(
            NUMBERED_PART.search(node) or PROJECT_PAGE.search(node)
        )

    def name(self, node: str, found: str | None) -> str | None:
        """Without the words that only tell Wikipedia's titles apart."""
        if not found or node[0] != IRI or DBPEDIA_RESOURCE not in node:
            return found
        if NUMBERED_PART.search(node):
            return self.text(node, DBO + "title") or None
        # The title is the name; `foaf:name` may be a formal one, or several run together.
        title = nodes.name_from_iri(node)
        if not self.store.label(node, foreign_too=False):
            found = title
        if event := _AT_THE_GAMES.fullmatch(found):
            sport, games, contest = event.groups()
            joined = f"{contest} {'in ' * (' ' in contest)}{sport}"
            return f"the {joined.lower()} at the {games}"
        return _LANGUAGE.sub(r"\1", re.sub(r"^\w+ rule in ", "", without_qualifier(found)))

    def subject_name(self, node: str, found: str) -> str:
        """The town of "Oberlin, Ohio" is "Oberlin" where its own facts say where it lies."""
        is_town = DBO + "Settlement" in self.store.types.get(node, ())
        is_placed = is_town and self.first(node, DBO + "isPartOf", DBO + "region")
        return found.partition(", ")[0] if is_placed and DBPEDIA_RESOURCE in node else found

    def gender(self, node: str, found: str | None) -> str | None:
        """Wikipedia files people under "American women writers" or "English male singers"."""
        if found or DBO + "Person" not in self.store.types.get(node, ()):
            return found
        categories = self.store.objects(node, IRI + nodes.PREFIXES["dcterms"] + "subject")
        stated = [name for name, sign in _GENDERS.items() if any(map(sign.search, categories))]
        return stated[0] if len(stated) == 1 else None

    def type_name(self, node: str, found: str | None) -> str | None:
        types = self.store.types.get(node, ())
        if found and self.is_taxon(node):
            return self._taxon(node, found)
        gloss = (
            self.description(node, self.store.descriptions.get(node))
            if DBO + "Person" in types
            else None
        )
        return (
            as_common(gloss)
            if gloss and (found == "member of the military" or "person" in classes.of_type(gloss))
            else found
        )

    def is_taxon(self, node: str) -> bool:
        """Some releases make every person an animal, and so a species."""
        types = self.store.types.get(node, ())
        return DBO + "Species" in types and DBO + "Person" not in types

    def _taxon(self, node: str, kind: str) -> str:
        """A page typed `Fish` is about a species, or a larger group, and not about one fish."""
        is_vague = kind in ("species", "eukaryote")
        is_binomial = self.first(node, DBO + "genus") and " " in (self.names.name(node) or "")
        if is_binomial or self.first(node, DBO + "binomialAuthority", DBO + "conservationStatus"):
            rank = (
                "subspecies"
                if self.first(node, DBO + "species")
                and not self.first(node, DBO + "binomialAuthority")
                else "species"
            )
            return rank if is_vague else f"{rank} of {kind}"
        return "taxon" if is_vague else f"taxon of {plural(kind)}"

    def description(self, node: str, found: str | None) -> str | None:
        if DBPEDIA_RESOURCE not in node:
            return found
        given = self.store.objects(node, IRI + nodes.PREFIXES["dc"] + "description")
        glosses = (
            [found] if found else [self.names.name(v) or "" for v in given if not is_foreign(v)]
        )
        fit = (gloss for gloss in glosses if not is_garbled(gloss))
        gloss = max(fit, key=len, default=None)
        gloss = as_common(gloss) if gloss and _ONE_OF_MANY.match(gloss) else gloss
        # Some are the name of a category, such as "Royal Air Force air marshals".
        return (
            singular(gloss)
            if gloss and gloss.rpartition(" ")[2].islower() and is_plural(gloss)
            else gloss
        )


def as_common(title: str) -> str:
    """A title starts with a capital even when it is a common noun: "Community radio"."""
    first, _, rest = title.partition(" ")
    is_word = first[:2].istitle() and first[1:2] != "-" and title[1:] == title[1:].lower()
    is_common = is_word and not demonym(first)
    is_common |= bool(_ONE_OF_MANY.match(title))
    is_victor = rest == "victory" and first not in ("Decisive", "Tactical", "Strategic", "Rebel")
    return title[:1].lower() + title[1:] if is_common and not is_victor else title
