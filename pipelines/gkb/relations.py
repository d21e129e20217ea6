"""The wording that states a relation, as opposed to mentioning its value."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import resources
from typing import Any

_REACH = 120
"""How many characters before a value its cue may start."""
_SHARED_PATTERN = re.compile(r"<([a-z_]+)>")
_OWN_WORDS_WEIGHT = 0.85


@dataclass(frozen=True)
class Relation:
    before: re.Pattern[str] | None = None
    after: re.Pattern[str] | None = None
    both: bool = False
    nests: bool = False
    """Its values are places, so `Paris, France` states it of Paris."""
    common: bool = False
    """Its values are common nouns or adjectives, whose case does not matter."""
    weight: float = 1.0

    def cue(self, sentence: str, start: int, end: int) -> tuple[int, int] | None:
        """The span of the value with the words that state the relation, if there are any."""
        before = self.before and self.before.search(sentence, max(start - _REACH, 0), start)
        after = self.after and self.after.match(sentence, end)
        if not ((before and after) if self.both else (before or after)):
            return None
        return before.start() if before else start, after.end() if after else end


@lru_cache(maxsize=4096)
def relation_of(predicate: str) -> Relation:
    if relation := _listed().get(predicate):
        return relation
    stem = re.escape(re.sub(r"(?<=\w{4})(?:ers?|ors?|ion|ed|ing|s)$", "", predicate))
    own_words = (
        rf"(?i:\b{stem})\w{{0,4}}(?: (?:is|was|are|were|of|by|in|on|at|to|as|the|an?)){{0,3}} "
    )
    return Relation(_ending(own_words), weight=_OWN_WORDS_WEIGHT)


def _ending(pattern: str) -> re.Pattern[str]:
    return re.compile(f"(?:{pattern})$")


@cache
def _listed() -> dict[str, Relation]:
    table = tomllib.loads(
        resources.files(__package__).joinpath("relations.toml").read_text("utf-8")
    )

    def expand(pattern: str) -> str:
        return _SHARED_PATTERN.sub(
            lambda m: expand(table["patterns"][m[1]]), pattern.replace("\n", "")
        )

    def read(before: str = "", after: str = "", **flags: Any) -> Relation:
        return Relation(
            _ending(expand(before)) if before else None,
            re.compile(expand(after)) if after else None,
            **flags,
        )

    entries = table["relations"].items()
    return {predicate: read(**entry) for names, entry in entries for predicate in names.split("|")}
