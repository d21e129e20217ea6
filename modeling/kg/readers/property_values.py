"""The facts in one cell of a record: none for a null, several for a list or a nested object."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from modeling.english.names import is_country
from modeling.english.nouns import is_plural
from modeling.kg.graph import Qualifiers
from modeling.kg.readers.cells import Withheld, stands_for_nothing, value_of
from modeling.kg.readers.columns import key_of, name_properties
from modeling.kg.readers.json_values import decode
from modeling.kg.readers.literal_values import without_html
from modeling.kg.readers.records import MAX_TERM_CHARACTERS, clean

_PROSE = re.compile(
    r"\b(description|summary|abstract|notes?|comments?|remarks?|bio|biography|tagline|slogan|motto"
    r"|title|name|text|quote|address|url|link|website|details|instructions|directions|hours)$"
)
# A comma in these may lie inside one value: `Austin, Texas`, `Holt, Mira`.
_COMMA_INSIDE = re.compile(
    r"\b(headquarters|premises|offices|locations|cities|places|sites|addresses|coordinates|dates"
    r"|authors|editors|creators|dimensions|terms|news|contents)$"
)
_OF_PEOPLE = re.compile(
    r"cast|starring|(actor|artist|author|composer|creator|director|editor|founder|writer)s?"
)
_FULL_NAME = re.compile(r"(?!(Jr|Sr|The)\b)[^\W\d_a-z][\w.'’-]*( [\w.'’-]+){0,3} [\w'’-]{2,}")
_OF_KEYWORDS = re.compile(r"genre|listed in|payment accepted")
_BULLET = re.compile(r"^[*•] ?(?=[A-Z][^*]*$)")
_YEARS = re.compile(r"\d{4}(\s*\n\s*\d{4})+")
_FLAG = re.compile(
    r"(is|has|can|in|on) .*|active|enabled|available|deprecated|discontinued|remote|public|private"
    r"|archived|verified|featured|published|vegan|vegetarian|organic|waterproof|wireless"
)
_MARKUP = re.compile(r"</\w+>|<br ?/?>|&(amp|nbsp|quot|#\d+);")
_WIKITEXT = re.compile(r"\dpx[A-Z]|\[\[[^\[\]]+\|")
_OF_THE_OTHER = re.compile(r"e ?mail.*|phone|telephone|description|bio|address|slug")
_BLOB = re.compile(r"(0x|\\x)[\dA-Fa-f]{65,}|data:\w+/[\w+]+;base64,.*")
_BOOLEANS = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_MARKS = {"y": "true", "✓": "true", "✔": "true", "n": "false", "✗": "false", "✘": "false"}
_CONTAINERS = frozenset(
    "properties attributes attrs fields data details info specs specifications dimensions".split()
)
"""Keys that add nothing to the keys inside them."""
_AMOUNTS = ("value", "amount", "price", "rate", "average", "score")
_MEASURES = ("unit", "units", "currency")
_PARTIES = ("company", "employer", "organisation", "organization", "school", "supplier")
_LONGEST_ITEM = 6
_LONGEST_VECTOR = 16


class PropertyValue(NamedTuple):
    predicate: str
    value: str
    qualifiers: Qualifiers = ()


def spellings_in(column: str, cells: Iterable[object]) -> dict[str, str]:
    """What only a whole column tells: that `N` is no, `NA` Namibia, or `1984.0` a whole number."""
    texts = {cell.strip() for cell in cells if isinstance(cell, str)} - {""}
    codes = texts - {"NA", "NO", "YES", "TRUE", "FALSE", "NULL"}
    if codes and all(re.fullmatch("[A-Z]{2,5}", text) for text in codes):
        return {"NA": "NA", "NO": "NO"}
    texts = {text for text in texts if not stands_for_nothing(text) and text != "NaN"}
    marks, is_flag = {text.lower() for text in texts}, _FLAG.fullmatch(key_of(column))
    if marks <= _MARKS.keys() and (is_flag or marks != {"n"}):
        return {text: _MARKS[text.lower()] for text in texts}
    if is_flag and marks <= {"0", "1"}:
        return {"0": "false", "1": "true"}
    if all(re.fullmatch(r"\d{3,}\.0", text) for text in texts):
        return {text: text[:-2] for text in texts}
    return {}


def facts_in(
    key: str, cell: object, left_out: Counter[str], spellings: Mapping[str, str] | None = None
) -> Iterator[PropertyValue]:
    if isinstance(cell, Withheld):
        left_out[cell.reason] += 1
        return
    if not (key := clean(key)):
        left_out["unnamed"] += 1
        return
    cell = _structured(key, cell) if isinstance(cell, str) else _plain(cell)
    if isinstance(cell, dict):
        yield from _nested(key, cell, left_out, is_member=False)
    elif not isinstance(cell, list):
        yield from _single(key, cell, left_out, spellings or {})
    elif len(cell) > _LONGEST_VECTOR and all(re.fullmatch(r"-?\d*\.[-\de]+", str(n)) for n in cell):
        left_out["vector"] += 1
    else:
        for member in map(_plain, cell):
            if isinstance(member, dict):
                yield from _nested(key, member, left_out, is_member=len(cell) > 1)
            elif isinstance(member, list):
                yield from facts_in(key, member, left_out)
            else:
                item = _BULLET.sub("", member) if isinstance(member, str) else member
                yield from _single(key, item, left_out, spellings or {})


def qualifiers_from(properties: Mapping[str, Any], left_out: Counter[str]) -> Qualifiers:
    facts = (fact for key, cell in properties.items() for fact in facts_in(key, cell, left_out))
    pairs = (((fact.predicate, fact.value), *fact.qualifiers) for fact in facts)
    return tuple(dict.fromkeys(pair for some in pairs for pair in some))


def _single(
    key: str, cell: object, left_out: Counter[str], spellings: Mapping[str, str]
) -> Iterator[PropertyValue]:
    if isinstance(cell, bytes):
        left_out["binary data"] += 1
    elif (text := value_of(cell)) in spellings:
        yield PropertyValue(key, spellings[text])
    elif _BLOB.fullmatch(text):
        left_out["binary data"] += 1
    elif len(text) > MAX_TERM_CHARACTERS:
        left_out["long literal"] += 1
    elif stands_for_nothing(text):
        left_out["no value"] += 1
    elif _WIKITEXT.search(text):
        left_out["markup"] += 1
    elif text := without_markup(text):
        # pandas writes a column of years that has gaps as `2012.0`.
        yield PropertyValue(
            key, _BOOLEANS.get(text.lower()) or re.sub(r"^([12]\d{3})\.0$", r"\1", text)
        )


def without_markup(text: str) -> str:
    return without_html(text) if _MARKUP.search(text) else text


def _plain(cell: object) -> object:
    """Without the wrapping that a database's export gives one value."""
    if isinstance(cell, list) and cell and all(isinstance(pair, tuple) for pair in cell):
        return dict(cell)  # A map in Parquet.
    if not isinstance(cell, dict):
        return cell
    if len(cell) == 1 and str(next(iter(cell))).startswith("$"):  # MongoDB's {"$date": ...}.
        return _plain(*cell.values())
    with suppress(ValueError, TypeError):
        if cell.keys() == {"low", "high"} and cell["high"] in ("0", "-1"):  # Neo4j's integers.
            return cell["low"]
        if cell.keys() == {"year", "month", "day"}:
            parts = (int(str(_plain(cell[part]))) for part in ("year", "month", "day"))
            return "{:04}-{:02}-{:02}".format(*parts)
    return cell


def _nested(
    key: str, members: dict[Any, Any], left_out: Counter[str], is_member: bool
) -> Iterator[PropertyValue]:
    """An object with a name or an amount is one statement, whose qualifiers are its other members.

    Any other gives a fact for each member, unless it is one of a list: their values would mix.
    """
    members = {clean(str(name)): cell for name, cell in members.items() if cell not in (None, "")}
    words = key_of(key)
    if words.endswith("address"):
        parts = [value for _, value in qualifiers_from(members, left_out)]
        yield from [PropertyValue(key, ", ".join(parts))] if parts else []
        return
    if words.endswith("dependencies") and not is_member and "name" not in members:
        for name, version in members.items():
            yield PropertyValue(key, name, qualifiers_from({"version": version}, left_out))
        return
    names = name_properties(tuple(members), ()) if words not in _CONTAINERS else ()
    main = [*names] or [name for name in members if key_of(name) in _AMOUNTS][:1]
    if is_member and not main:
        main = [name for name in members if key_of(name) in _PARTIES][:1]
        left_out["nested record"] += not main
    if main and not (words in _CONTAINERS and not is_member):
        values = [f.value for name in main for f in facts_in(name, members.pop(name), left_out)]
        for name in [name for name in members if names and _OF_THE_OTHER.fullmatch(key_of(name))]:
            left_out["nested record"] += bool(members.pop(name))
        own = [name for name in members if names or is_member or key_of(name) in _MEASURES]
        qualifiers = qualifiers_from({name: members.pop(name) for name in own}, left_out)
        predicate = main[0] if key_of(main[0]) in ("price", *_PARTIES) else key
        yield from [PropertyValue(predicate, " ".join(values), qualifiers)] if values else []
    for name, cell in members.items() if not is_member else ():
        yield from facts_in(name if words in _CONTAINERS else f"{key} {name}", cell, left_out)


def _structured(key: str, text: str) -> object:
    """A list or an object that was written into a cell."""
    text = text.strip()
    if text[:1] + text[-1:] in ("[]", "{}"):
        with suppress(ValueError):
            return _plain(decode(text, 0, whole=True)[0])
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            if isinstance(found := ast.literal_eval(text[:MAX_TERM_CHARACTERS]), list | dict):
                return found  # As pandas writes a list.
        if ":" not in text and ("," in text or _separators(key).endswith(",")):
            return [item.strip(" '\"") for item in text[1:-1].split(",")]
    if "\n" in text and key_of(key).endswith("address"):  # Its lines are its parts.
        return ", ".join(filter(None, (line.strip(", \t") for line in text.splitlines())))
    for separator in _separators(key):
        if separator in text:
            items = _split(text, separator)
            is_list = all(map(_is_item, items))
            return items if is_list and not re.search(r"&#?\w+;|[a-z]{4}[.!?]$", text) else text
    if _YEARS.fullmatch(text):
        return text.split()
    return _plain_list(key, text) if "," in text or "/" in text else text


def _is_item(text: str) -> bool:
    """Short, or a long name."""
    words = text.split()
    is_name = sum(word[0].isupper() for word in words) > 0.6 * len(words)
    return len(words) <= _LONGEST_ITEM * (1 + is_name)


def _plain_list(column: str, text: str) -> str | list[str]:
    """Under `Cast`, `Genre` or `Country`, the items themselves can show that they are several."""
    key = key_of(column)
    items = [item.strip() for item in re.split("[,/]" if _OF_PEOPLE.fullmatch(key) else ",", text)]
    if _OF_PEOPLE.fullmatch(key):
        is_list = all(map(_FULL_NAME.fullmatch, items))
    elif key == "country":
        is_list = all(map(is_country, items))
    else:
        is_list = bool(_OF_KEYWORDS.fullmatch(key)) and all(items) and all(map(_is_item, items))
    return items if is_list else text


@lru_cache(maxsize=1024)
def _separators(column: str) -> str:
    key = key_of(column)
    if _PROSE.search(key):
        return ""
    is_several = is_plural(key) or key in ("depends on", "uses", "requires", "tech stack")
    if not is_several:
        return ";|"
    return ";|\n" if _COMMA_INSIDE.search(key) else ";|\n,"


def _split(text: str, separator: str) -> list[str]:
    """Not inside brackets, a number such as `1,200`, or a date such as `May 4, 1932`."""
    if separator == "," and re.search(r"\d,\d|\d, \d{4}\b|, (Inc|Ltd|LLC|Jr)\b", text):
        return [text]
    items = re.findall(rf"(?:\([^()]*\)|[^{separator}])+", text)
    return [re.sub(r"^(and|[-•*]) ", "", item.strip()) for item in items]
