"""The part of a long text that bears on a claim. NLI models read only a paragraph well."""

import re
from collections import Counter

from modeling.english.words import FUNCTION_WORDS, stem
from modeling.masking.normalise import words_of

_CHARACTERS = 900
_SENTENCE = re.compile(r"\S.{0,300}?(?:(?<!\b[A-Z])[.!?][\"”’)]?(?=\s)|$)|\S.{0,299}\s|\S{1,300}")


class Excerpts:
    def __init__(self, text: str) -> None:
        self._text = " ".join(text.split())
        self._sentences = [sentence.strip() for sentence in _SENTENCE.findall(self._text)]
        self._stems = [_stems(sentence) for sentence in self._sentences]
        self._spread = Counter(word for stems in self._stems for word in stems)

    def about(self, claim: str) -> str:
        """The sentences that share the claim's rarest words, and what their pronouns may mean."""
        if len(self._text) <= _CHARACTERS:
            return self._text
        wanted = _stems(claim)
        shared = [sum(1 / self._spread[word] for word in wanted & stems) for stems in self._stems]
        best, *others = sorted(range(len(shared)), key=lambda number: -shared[number])
        chosen, length = [], 0
        for number in dict.fromkeys([best, max(best - 1, 0), 0, *(n for n in others if shared[n])]):
            length += len(self._sentences[number])
            if length > _CHARACTERS:
                break
            chosen.append(number)
        return " ".join(self._sentences[number] for number in sorted(chosen))


def _stems(text: str) -> set[str]:
    return {stem(word.folded) for word in words_of(text) if word.folded not in FUNCTION_WORDS}
