"""What links show about names: which take "the", and the adjectives of places."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa

from modeling.english.words import FUNCTION_WORDS, PREPOSITIONS
from modeling.storage import files
from modeling.storage.tables import Table
from pipelines.mining.pages import SourcePart
from pipelines.mining.splits import split_of

_USES = Table(pa.schema([("name", pa.string()), ("use", pa.string()), ("count", pa.int64())]))
_THE, _BARE, _PLACE = "the", "", "place"
"""Any other use is an adjective that links to the name."""
_PLACES = ("country", "is part of", "state", "region", "province", "location", "birth place")
_ADJECTIVE = re.compile(r"(?:[A-Z][a-z]+ )?[A-Z][a-z]+(?:an|ish|ese|i|ch|ic|sh|ss|ek|ine|er|ois)")
_NEXT_WORD = re.compile(r"[,.;]| (\w+)")
_CLEAR_MAJORITY = 0.85
_MOST_NAMES = 2_000_000


def count_uses(part: SourcePart, scratch: str) -> None:
    uses: Counter[tuple[str, str]] = Counter()
    for batch in part.articles(["page_id", "title", "text", "links"]):
        for page in batch.to_pylist():
            own = part.facts.get(page["page_id"])
            if not own or split_of(page["title"], own[0]["infobox"]) == "train":
                uses.update(set(_uses(page)))
                places = (row["target"] for row in own or () if row["predicate"] in _PLACES)
                uses.update((place, _PLACE) for place in places if place)
    rows = ({"name": name, "use": use, "count": n} for (name, use), n in sorted(uses.items()))
    _USES.write(files.join(scratch, "names"), rows, part.name)


def _uses(page: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    text = page["text"]
    for link in page["links"]:
        start, end, target = link["start"], link["end"], link["target"]
        if not text[start].isupper() or not (following := _NEXT_WORD.match(text, end)):
            continue
        earlier, before = ["", "", *text[max(start - 20, 0) : start].split(" ")[:-1]][-2:]
        # In "the Paris office", the article is not the name's.
        stands_alone = not following[1] or following[1] in FUNCTION_WORDS
        if text[start:end] != target:
            if (
                before in ("a", "an")
                and not stands_alone
                and _ADJECTIVE.fullmatch(text, start, end)
            ):
                yield target, text[start:end]
        elif stands_alone and (earlier if before == "the" else before) in PREPOSITIONS:
            yield target, _THE if before == "the" else _BARE


def learn_names(scratch: str, min_count: int) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The rows for "the", and those for demonyms."""
    uses: Counter[tuple[str, str]] = Counter()
    floor = 0
    for row in _USES.rows(files.join(scratch, "names")):
        uses[row["name"], row["use"]] += row["count"]
        while len(uses) > _MOST_NAMES:
            floor += 1
            uses = Counter({key: count for key, count in uses.items() if count > floor})
    definite, demonyms = [], {}
    for (name, use), count in sorted(uses.items(), key=lambda item: (item[1], item[0])):
        if count < min_count or use == _PLACE:
            continue
        if use in (_THE, _BARE):
            if count >= _CLEAR_MAJORITY * (uses[name, _THE] + uses[name, _BARE]):
                definite.append({"name": name, "takes_the": use == _THE, "count": count})
        elif uses[name, _PLACE] and use not in name:
            demonyms[name] = {"name": name, "demonym": use, "count": count}
    return definite[::-1], list(demonyms.values())[::-1]
