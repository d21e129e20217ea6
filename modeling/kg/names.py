"""From identifiers as graphs spell them to words as people do."""

import re
import unicodedata
from functools import lru_cache

DATE_ID = "$date"
NUMBER_ID = "$number"
UNKNOWN_ID = "$unk"

_QUOTED = re.compile(r'"(.*)"\s*(\([^()]*\))?(?:@[a-z]{2}(?:-\w+)?)?', re.DOTALL)
_ITALICS = re.compile(r"(?<!\S)''(.*?)(?:''|$)")
_QUALIFIER = re.compile(r" \((?<=\S \()[^()]*\)$")
_CAMEL_BOUNDARY = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=[A-Z][a-z])"
)
_NO_WORD = re.compile(
    r"(?!st$|mr$|mrs$|dr$|tv$|vs?$|fc$)[b-df-hj-np-tv-xz]+|.*(?:[a-z]\d|\d[a-z]\d).*"
)
_UNDECOMPOSED = str.maketrans(
    {"ø": "o", "ł": "l", "ı": "i", "đ": "d", "æ": "ae", "–": "-", "—": "-", "’": "'"}
)


@lru_cache(maxsize=16_384)
def display_name(term: str) -> str:
    """`Alan_Bean` and `"Alan Bean"` are both `Alan Bean`.

    Underscores stay in a term that is quoted, has spaces or starts with one, and in addresses
    and programs' identifiers.
    """
    name = term.strip()
    if quoted := _QUOTED.fullmatch(name):
        inner = _ITALICS.sub(r"\1", quoted[1])
        name = f"{inner} {quoted[2] or ''}"
    elif not re.search(r"\s|://|\w@\w|^_", name) and not _is_identifier(name):
        name = name.replace("_", " ")
    return " ".join(name.split()) or term.strip()


def _is_identifier(name: str) -> bool:
    """`stg_orders` and `alice_w`, where some part in lower case can be no word."""
    is_plain = "_" in name and re.fullmatch(r"[a-z0-9_]+", name)
    return bool(is_plain) and any(map(_NO_WORD.fullmatch, name.split("_")))


def without_qualifier(name: str) -> str:
    """`Mercury (planet)` is `Mercury`."""
    return _QUALIFIER.sub("", name) if ")" in name else name


@lru_cache(maxsize=16_384)
def global_id(name: str) -> str:
    """The paper's gid: `David Cameron` is `$david_cameron`."""
    gid = "$" + "_".join(name.lower().replace("_", " ").split())
    # The articles on dates and numbers must not merge with every literal.
    return f"{gid}_(topic)" if gid in (DATE_ID, NUMBER_ID, UNKNOWN_ID) else gid


@lru_cache(maxsize=4096)
def predicate_phrase(predicate: str) -> str:
    """`birthPlace`, `birth_place` and `Birth Place` are all `birth place`. Acronyms keep case."""
    bare = quoted[1] if (quoted := re.fullmatch(r'"([^"]+)"', predicate.strip())) else predicate
    words = _CAMEL_BOUNDARY.sub(" ", bare.replace("_", " ")).split()
    return " ".join(word if len(word) > 1 and word.isupper() else word.lower() for word in words)


@lru_cache(maxsize=4096)
def predicate_key(predicate: str) -> str:
    return predicate_phrase(predicate).lower()


def fold(text: str) -> str:
    """Lower case without accents, for comparing spellings."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_UNDECOMPOSED))
    return "".join(char for char in decomposed if not unicodedata.combining(char))
