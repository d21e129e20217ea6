"""Whether one noun says all that another does, or a name already says what its bearer is."""

import re
from functools import lru_cache

from modeling.english import nouns
from modeling.kg import classes
from modeling.kg.names import fold, without_qualifier

HUMAN = frozenset({"human", "person", "human being"})
_BROAD = {
    **dict.fromkeys(("work", "creative work", "written work", "literary work", "version"), "work"),
    **dict.fromkeys(("organization", "organisation", "enterprise"), "organisation"),
    **dict.fromkeys(("place", "location", "geographic location"), "place"),
    **dict.fromkeys(("company", "business"), "company"),
    **dict.fromkeys(("settlement", "human settlement", "populated place"), "settlement"),
    **dict.fromkeys(("country", "historical country", "sovereign state"), "country"),
    **dict.fromkeys(("building", "architectural structure"), "structure"),
    "musical work/composition": "music",
    "military conflict": "conflict",
    "taxon": "species",
    "artwork": "artwork",
    "event": "event",
    "product": "product",
}
"""Types that add nothing to any other type of the same class, or to a later one of these."""
_MONARCHIES = ("kingdom", "empire", "sultanate", "emirate", "khanate", "principality", "duchy")
_NOT_QUITE = ("former ", "fictional ", "assistant ", "deputy ", "vice ")
_FREELY_TITLED = frozenset({"film", "music", "series", "book", "game", "artwork", "band", "person"})


@lru_cache(maxsize=8192)
def is_narrower(text: str, than: str) -> bool:
    """`drama film` is narrower than `film`, and `pub` than `building`."""
    text, than = text.lower(), than.lower()
    if text == than:
        return False
    if text in _BROAD and than in _BROAD and list(_BROAD).index(text) < list(_BROAD).index(than):
        return False
    words = _to_its_head(text)
    if words[-1:] == than.split()[-1:] and set(than.split()) <= set(words):
        return not text.startswith(_NOT_QUITE)
    if than == "building" and not classes.of_type(text).isdisjoint(("hotel", "restaurant")):
        return True
    if than == "monarchy" and words[-1:] and words[-1] in _MONARCHIES:
        return True
    if than == "historical country" and words[-1:] in (["state"], ["dynasty"]):
        return True
    return than != "sovereign state" and _BROAD.get(than) in classes.of_type(text)


def is_in_name(kind: str, name: str) -> bool:
    """The "Vermont Republic" is a republic. The film "Scary Movie" must still be called one."""
    kind, name = fold(kind), fold(without_qualifier(name)).removeprefix("the ")
    is_numbered = re.fullmatch(rf"{re.escape(kind)} (?:[a-z]{{1,3}} )?\S*\d\S*", name)
    if is_numbered or kind == re.sub(r"^\d{4}(?:[–-]\d+)? ", "", name):
        return True
    return _FREELY_TITLED.isdisjoint(classes.of_type(kind)) and is_narrower(name, kind)


def _to_its_head(noun: str) -> list[str]:
    words = noun.split()
    return words[: nouns.head_position(words) + 1] if words else []
