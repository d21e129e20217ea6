"""DBpedia: facts cut out of infoboxes, with the units, twins and markup that come of it."""

import datetime
import re
from collections import defaultdict

from modeling.english.names import demonym
from modeling.english.nouns import indefinite_article, is_plural, plural, singular
from modeling.kg import classes, properties
from modeling.kg.names import predicate_key, without_qualifier
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.conventions.base import Conventions, qualifier
from modeling.kg.readers.conventions.dbpedia_context import in_context
from modeling.kg.readers.literal_values import plain_number
from modeling.kg.readers.nodes import DBO, DBP, DBPEDIA_RESOURCE, IRI, LITERAL
from modeling.kg.readers.store import is_foreign

_NUMBERED_PART = re.compile(r"__(\w+__)?\d+$")
_PROJECT_PAGE = re.compile(
    r"resource/(Category|Template|File|Wikipedia|Portal):|resource/Lists?_of_"
)
_MARKUP = re.compile(
    r"\d+px|^[*(:;#]|[|{}<>]|''|\[\[|\]\]|&\w+;|\s\*|\.(jpe?g|png|svg|gif)$|^[-–?]*$", re.I
)
_GLUED = re.compile(r"[a-z]{2}(?<!Mac)[A-Z][a-z]|[a-z](victory|defeat)\b|[a-z]\(")
_NUMBER_TYPES = ("double", "float", "decimal")
_LANGUAGE = re.compile(r"^([A-Z]\w+(?: [A-Z]\w+)?) language$")
_AT_THE_GAMES = re.compile(r"(.+) at the (\d{4} .+) – ((?:Men's|Women's|Mixed).*)")
_OF_PEOPLE = r"_(?!and_|in_|impersonat|to_)[a-z_]+s$"
_GENDERS = {
    "female": re.compile(rf":(?:[A-Z\d][^_]*_)*(?i:female|women){_OF_PEOPLE}|_actresses$"),
    "male": re.compile(rf":(?:[A-Z\d][^_]*_)*(?i:male){_OF_PEOPLE}|_men's_[a-z_]+_players$"),
}

# The ontology keeps every measure in its base unit, and does not write the unit down.
_METRES = re.compile(
    r"(.* )?(elevation|height|length|width|depth|distance|diameter|prominence|span|beam|draft)"
    r"|course"
)
_SQUARE_METRES = re.compile(
    r"area( (total|land|water|urban|metro|rural|of catchment))?|floor area|watershed"
)
_OTHER_UNITS = {
    "population density": "per square kilometre",
    "discharge": "cubic metres per second",
    "discharge average": "cubic metres per second",
    "top speed": "kilometres per hour",
    "volume": "cubic metres",
}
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
_ONE_OF_MANY = re.compile(r"(Prelate|Priest|Member|Officer|Soldier|Leader|Pioneer) (of|in) ")
_RICH = 4
"""With this many facts in the ontology, a subject can do without the raw infobox's."""


class DBpedia(Conventions):
    def has_ended(self, node: str) -> bool:
        """Many events are dated only by their title."""
        is_event = DBO + "Event" in self.store.types.get(node, ())
        year = is_event and re.search(r"\b\d{4}\b", self.names.name(node) or "")
        return bool(year and int(year[0]) < datetime.date.today().year)

    def is_part(self, node: str) -> bool:
        return DBPEDIA_RESOURCE in node and bool(
            _NUMBERED_PART.search(node) or _PROJECT_PAGE.search(node)
        )

    def name(self, node: str, found: str | None) -> str | None:
        """Without the words that only tell Wikipedia's titles apart."""
        if not found or node[0] != IRI or DBPEDIA_RESOURCE not in node:
            return found
        if _NUMBERED_PART.search(node):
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
        if found and self._is_taxon(node):
            return self._taxon(node, found)
        gloss = (
            self.description(node, self.store.descriptions.get(node))
            if DBO + "Person" in types
            else None
        )
        return (
            _lower(gloss)
            if gloss and (found == "member of the military" or "person" in classes.of_type(gloss))
            else found
        )

    def _is_taxon(self, node: str) -> bool:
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
        fit = (gloss for gloss in glosses if not (_MARKUP.search(gloss) or _GLUED.search(gloss)))
        gloss = max(fit, key=len, default=None)
        gloss = _lower(gloss) if gloss and _ONE_OF_MANY.match(gloss) else gloss
        # Some are the name of a category, such as "Royal Air Force air marshals".
        return (
            singular(gloss)
            if gloss and gloss.rpartition(" ")[2].islower() and is_plural(gloss)
            else gloss
        )

    def rewrite(self, subject: str, claims: list[Claim]) -> list[Claim]:
        if DBPEDIA_RESOURCE not in subject:
            return claims
        clean = {_key(c.path[0]) for c in claims if c.path[0].startswith(DBO)}
        values = {self.names.name(c.value) for c in claims if c.path[0].startswith(DBO)}
        rewritten = []
        for claim in claims:
            predicate = claim.path[0]
            if _PROJECT_PAGE.search(claim.value):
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
                claim = _without_markup(claim)
            rewritten.append(claim)
        return in_context(subject, _one_value_each(rewritten), self)

    def _in_ontology(self, subject: str, claim: Claim) -> Claim:
        name, value = claim.path[0].removeprefix(DBO), claim.value
        if "/" in name:  # `Person/height` is `height` in another unit.
            twin = self.first(subject, DBO + name.partition("/")[2])
            return claim.without(reasons.IMPLIED) if twin else claim
        if name.endswith("AsOf"):
            dated = self.first(subject, DBO + _DATED_BY.get(name, name.removesuffix("AsOf")))
            return claim.without(reasons.IMPLIED if dated else reasons.DETAIL)
        if _NUMBERED_PART.search(value) and not self.names.name(value):
            return self._period(claim)
        words = self.names.name(value) or ""
        if name in _TAXON and self._is_taxon(subject):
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
            return claim._replace(value=nodes.literal(_lower(style[1])))
        if name == "result" and re.fullmatch(r"[\w ]+ victory", words):
            words = _lower(words)
            return claim._replace(value=nodes.literal(f"{indefinite_article(words)} {words}"))
        if name == "result":
            return claim._replace(importance=1)  # Anything else is a note, and not a phrase.
        if name == "type" and is_plural(words.lower()):
            return claim.without(reasons.HOUSEKEEPING)
        if name in _COMMON_NOUNS and words != _lower(words):
            return _without_markup(claim._replace(value=nodes.literal(_lower(words))))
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
            claim = claim._replace(
                value=nodes.literal(self._measure(subject, predicate_key(name), text))
            )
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

    def _measure(self, subject: str, words: str, text: str) -> str:
        number = float(text)
        if words == "runtime":
            minutes, seconds = divmod(round(number), 60)
            return (
                f"PT{minutes}M{seconds}S"
                if seconds and minutes < 20
                else f"{round(number / 60)} minutes"
            )
        if _METRES.fullmatch(words):
            is_long = number >= 1000 and words.endswith(
                ("length", "distance", "course", "diameter")
            )
            return (
                f"{_rounded(number / 1000)} kilometres" if is_long else f"{_rounded(number)} metres"
            )
        if _SQUARE_METRES.fullmatch(words):
            is_wide = number >= 100_000
            return (
                f"{_rounded(number / 1e6)} square kilometres"
                if is_wide
                else f"{_rounded(number)} square metres"
            )
        if words in ("weight", "mass") and "celestial" not in classes.of_type(
            self.names.type_name(subject) or ""
        ):
            return (
                f"{_rounded(number / 1000)} kilograms"
                if number >= 1000
                else f"{_rounded(number)} grams"
            )
        if words.startswith("percentage"):
            return f"{_rounded(number)}%"
        unit = _OTHER_UNITS.get(words)
        return f"{_rounded(number)} {unit}" if unit else plain_number(text)


def _lower(title: str) -> str:
    """A title starts with a capital even when it is a common noun: "Community radio"."""
    first, _, rest = title.partition(" ")
    is_word = first[:2].istitle() and first[1:2] != "-" and title[1:] == title[1:].lower()
    is_common = is_word and not demonym(first)
    is_common |= bool(_ONE_OF_MANY.match(title))
    is_victor = rest == "victory" and first not in ("Decisive", "Tactical", "Strategic", "Rebel")
    return title[:1].lower() + title[1:] if is_common and not is_victor else title


def _one_value_each(claims: list[Claim]) -> list[Claim]:
    """Of several releases the first is said. Rival figures have lost what told them apart."""
    figures: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for claim in claims:
        if claim.value[0] == LITERAL and re.match(r"\d|PT\d", nodes.literal_parts(claim.value)[1]):
            figures[claim.path].add(claim.value)

    def judged(claim: Claim) -> Claim:
        rivals = figures.get(claim.path, set())
        if claim.left_out or len(rivals) < 2 or claim.value not in rivals:
            return claim
        texts = sorted(nodes.literal_parts(rival)[1] for rival in rivals)
        if claim.path[0].endswith("Date"):
            # `1952` and `1952-03-11` agree.
            first = next(t for t in reversed(texts) if t.startswith(texts[0]))
            if claim.path[0].endswith("releaseDate") or first == texts[-1]:
                is_first = nodes.literal_parts(claim.value)[1] == first
                return claim if is_first else claim.without(reasons.SUPERSEDED)
        return claim.without(reasons.UNCERTAIN)

    return list(map(judged, claims))


def _rounded(number: float) -> str:
    """Converted from feet or miles, a measure has more digits than anyone measured."""
    return (
        f"{round(number, 2 if abs(number) < 10 else 1 if abs(number) < 100 else 0) or number:.15g}"
    )


def _key(predicate: str) -> str:
    name = nodes.local_name(predicate)
    known = properties.lookup(name)
    return known.label if known else properties.spelling_key(name)


def _without_markup(claim: Claim) -> Claim:
    datatype, text = nodes.literal_parts(claim.value)
    if datatype[:1] not in ("", "@"):
        return claim
    if (
        _MARKUP.search(text)
        or (" " in text.strip() and _GLUED.search(text))
        or re.search(r"[a-z]victory", text)
    ):
        return claim.without(reasons.MARKUP)
    bare = re.fullmatch(r'"([^"]+)"', text.strip())
    return claim._replace(value=nodes.literal(bare[1])) if bare else claim
