"""DBpedia's literals: their unwritten units, their rivals, and the remains of wikitext."""

import re
from collections import defaultdict

from modeling.kg import classes
from modeling.kg.readers import claims as reasons
from modeling.kg.readers import nodes
from modeling.kg.readers.claims import Claim
from modeling.kg.readers.literal_values import plain_number
from modeling.kg.readers.nodes import LITERAL

_MARKUP = re.compile(
    r"\d+px|^[*(:;#]|[|{}<>]|''|\[\[|\]\]|&\w+;|\s\*|\.(jpe?g|png|svg|gif)$|^[-–?]*$", re.I
)
_GLUED = re.compile(r"[a-z]{2}(?<!Mac)[A-Z][a-z]|[a-z](victory|defeat)\b|[a-z]\(")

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


def measure(words: str, text: str, kind: str) -> str:
    """The number `text` with its unit, for a predicate's words and its subject's type."""
    number = float(text)
    if words == "runtime":
        minutes, seconds = divmod(round(number), 60)
        return (
            f"PT{minutes}M{seconds}S"
            if seconds and minutes < 20
            else f"{round(number / 60)} minutes"
        )
    if _METRES.fullmatch(words):
        is_long = number >= 1000 and words.endswith(("length", "distance", "course", "diameter"))
        return f"{_rounded(number / 1000)} kilometres" if is_long else f"{_rounded(number)} metres"
    if _SQUARE_METRES.fullmatch(words):
        is_wide = number >= 100_000
        return (
            f"{_rounded(number / 1e6)} square kilometres"
            if is_wide
            else f"{_rounded(number)} square metres"
        )
    if words in ("weight", "mass") and "celestial" not in classes.of_type(kind):
        return (
            f"{_rounded(number / 1000)} kilograms"
            if number >= 1000
            else f"{_rounded(number)} grams"
        )
    if words.startswith("percentage"):
        return f"{_rounded(number)}%"
    unit = _OTHER_UNITS.get(words)
    return f"{_rounded(number)} {unit}" if unit else plain_number(text)


def one_value_each(claims: list[Claim]) -> list[Claim]:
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


def is_garbled(text: str) -> bool:
    return bool(_MARKUP.search(text) or _GLUED.search(text))


def without_wikitext(claim: Claim) -> Claim:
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
