"""What training texts taught about names: how each is usually written, and its type."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from modeling.kg.names import global_id
from modeling.masking.normalise import initials, squash

_LEAST_COUNT = 3
_TAIL = re.compile(r", [A-Z]| \(| (?:of|in) (?:the )?[A-Z]| (?:language|people|F\.?C\.?)$")


class Use(NamedTuple):
    """One mention in a training text."""

    name: str
    written: str
    context: str


@dataclass(frozen=True)
class Lexicon:
    aliases: dict[str, dict[str, str]] = field(default_factory=dict)
    """By name and then by context: the usual form, where it is not the name itself."""
    types: dict[str, str] = field(default_factory=dict)
    """By global id."""
    capitalised: dict[str, str] = field(default_factory=dict)
    """Words that are not written in lower case, such as `ISBN`, by their lower case."""

    def alias(self, name: str, context: str) -> str | None:
        return self.aliases.get(name, {}).get(context)

    def extended(self, newer: "Lexicon") -> "Lexicon":
        return Lexicon(
            self.aliases | newer.aliases,
            self.types | newer.types,
            self.capitalised | newer.capitalised,
        )


def context_of(adjective: bool, is_repeat: bool, before: object) -> str:
    """`English language` follows `the`, and `English` does not."""
    if adjective:
        return "adjective"
    return f"{'later' if is_repeat else 'first'}{' after the' if before == 'the' else ''}"


def usual_aliases(uses: Iterable[Use]) -> dict[str, dict[str, str]]:
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for name, written, context in uses:
        counts[name, context][written] += 1
    aliases: dict[str, dict[str, str]] = defaultdict(dict)
    for (name, context), forms in sorted(counts.items()):
        usual, count = forms.most_common(1)[0]
        if count >= _LEAST_COUNT and count > forms[name] and _is_safe(usual, name, context):
            aliases[name][context] = usual
    return dict(aliases)


def _is_safe(alias: str, name: str, context: str) -> bool:
    """A demonym, an acronym, other punctuation, or the name without a tail that only places it.

    Texts also prefer misspellings and halves of lists, and those must not become the name.
    """
    if re.search(r"\d| (?:and|or) ", name) or name.count(",") > 1:
        return False
    if context == "adjective" or (alias.isupper() and squash(alias) in initials(name)):
        return True
    heads = [name, *(name[: tail.start()] for tail in _TAIL.finditer(name))]
    return any(re.sub(r"\W", "", head) == re.sub(r"\W", "", alias) for head in heads)


def capitalised_words(inner_words: Iterable[str]) -> dict[str, str]:
    """From words that did not open a sentence."""
    usual: dict[str, str] = {}
    for word, _ in Counter(inner_words).most_common():
        usual.setdefault(word.lower(), word)
    return {lower: word for lower, word in usual.items() if word != lower}


def types_by_id(typed_names: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {global_id(name): kind for name, kind in typed_names}
