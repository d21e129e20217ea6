"""How museums catalogue a work, in a table or in a graph."""

import re
from collections import Counter

from modeling.english.nouns import singular
from modeling.kg import classes
from modeling.kg.readers import claims
from modeling.kg.readers.columns import key_of
from modeling.kg.readers.property_values import PropertyValue

_PROCESS = (
    r"print|lithograph|chromolithograph|etching|engraving|aquatint|mezzotint|woodcut|linocut"
    r"|screenprint|serigraph|drypoint|monotype|collage|daguerreotype|photograph|tintype|ambrotype"
    r"|cyanotype|photogravure|linoprint"
)
_KIND_OF_OBJECT = re.compile(
    rf"([\w-]+ ){{0,3}}({_PROCESS})( (with|on|in) [\w ]+)?|watercolou?r on \w+", re.IGNORECASE
)
_CLASSES = ("classification", "object type", "object name", "type")
_OF_THE_ARTIST = re.compile(
    r"nationality|gender|sex|(artist|constituent) (?!name$).*|(begin|end|birth|death) (date|year)"
)


def as_title(label: str) -> str:
    """Without a caption's full stop, or the brackets around a title that a curator gave."""
    label = re.sub(r"^\[([^][]+)\]$", r"\1", label)
    return re.sub(r"(?<=[A-Za-z][a-z]{3})\.$", "", label)


def kind_of_object(medium: str) -> str | None:
    """A medium may say what the object is, and more plainly than its class does."""
    medium = re.sub(r"(?i), (?=chine[- ]coll[eé]$)", " with ", medium)
    medium = re.sub(r"( with .*) with ", r"\1 and ", medium)
    return _lower(medium) if _KIND_OF_OBJECT.fullmatch(medium) else None


def kind_of_class(term: str, media: list[str]) -> str:
    """A thesaurus has its terms in the plural. "A watercolor in watercolor" would say it twice."""
    kind = singular(_lower(term))
    return "artwork" if any(kind in medium.lower() for medium in media) else kind


def catalogued(
    facts: list[PropertyValue], left_out: Counter[str]
) -> tuple[str, list[PropertyValue]]:
    """A row's type, and its facts without those that the type says or that are its artist's."""
    own = [fact for fact in facts if not _OF_THE_ARTIST.fullmatch(key_of(fact.predicate))]
    left_out[claims.DETAIL] += len(facts) - len(own)
    media = [fact for fact in own if key_of(fact.predicate) == "medium"]
    classed = [
        fact
        for fact in own
        if key_of(fact.predicate) in _CLASSES and "work" in classes.of_type(singular(fact.value))
    ]
    if len(media) == 1 and (kind := kind_of_object(media[0].value)):
        said = media + classed
    elif len(classed) == 1:
        kind, said = kind_of_class(classed[0].value, [fact.value for fact in media]), classed
    else:
        kind, said = "artwork", []
    if len(said) < len(own):
        left_out[claims.IMPLIED] += len(said)
        own = [fact for fact in own if fact not in said]
    return kind, _with_one_date(own, kind, left_out)


def _with_one_date(
    facts: list[PropertyValue], kind: str, left_out: Counter[str]
) -> list[PropertyValue]:
    """A second year is that of a photograph's print, or of another work's last state."""
    dates = [fact for fact in facts if key_of(fact.predicate) == "date"]
    if len(dates) < 2 or not all(fact.value.isdigit() for fact in dates):
        return facts
    first, *later = sorted(dates)
    if "photograph" in classes.of_type(kind):
        left_out[claims.DETAIL] += len(later)
    else:
        first = first._replace(value=f"{first.value}–{later[-1].value}")
        left_out[claims.IMPLIED] += len(later)
    return [first, *(fact for fact in facts if fact not in dates)]


def _lower(term: str) -> str:
    return term if term[1:] != term[1:].lower() else term.lower()
