"""A frame is one way to say a predicate: a wording, parsed so that it can take other forms."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from modeling.english import nouns, verbs
from modeling.english.clauses import Tense
from modeling.english.words import BE, DETERMINERS, PREPOSITIONS, is_adverb

FrameSource = Literal["user", "learned", "written", "mined", "derived"]
SOURCE_NAMES = {
    "user": "Your own wording",
    "learned": "Learned from the training pairs",
    "written": "From the built-in phrasebook",
    "mined": "Learned from Wikipedia",
    "derived": "Made from the predicate’s own words",
}
STYLES = ("a", "an", "the", "adjective", "quoted", "amount", "plural")

_PART = re.compile(r"\{([^{}]+)\}|\[([^\[\]]*\{(?!(?:subject|object)\})[^\[\]]*)\]")
_POSSESSIVE = re.compile(
    r"\{subject\}['’]s ([^{}\[\]]+?) (?=(?:is|are|was|were|includes?|included|has|have) )"
)
_OWNED_ACTS = re.compile(r"\{subject\}['’]s ([a-z ]+?) ([a-z]+) (?:in|into|on|at|to|for|from) \{")
_NOUN_OF = re.compile(r"[Tt]he ([^{}\[\]]+?) of \{subject\} (?=(?:is|are|was|were|includes?) )")
_OBJECT_IS = re.compile(r"\{object\} (is|was) the ([^{}\[\]]+?) of \{subject\}")
_SEVERAL_SENTENCES = re.compile(r"[!?;]|[a-z}]{2}\. ")
_SYMMETRIC = (
    *("marry", "border", "be married to", "be twinned with", "be friends with"),
    *("be related to", "be adjacent to", "collaborate with", "compete with"),
)
_NO_PASSIVE = frozenset(
    """be become comprise contain cost cover equal feature fit have include involve join know
    lack last measure meet neighbor neighbour resemble star suit weigh""".split()
)
_ADVERBIALS = ("no longer ", "at one time ")


class Slot(NamedTuple):
    name: str
    """`subject`, `object`, or a qualifier's key."""
    style: str = ""


class Plural(NamedTuple):
    """`{part|parts}`."""

    one: str
    many: str


class Optional(NamedTuple):
    """Said only where its qualifiers are given."""

    parts: tuple["Part", ...]


Part = str | Slot | Plural | Optional
"""A string keeps the spaces at its ends, which show whether it touches its neighbours."""


@dataclass(frozen=True)
class Frame:
    wording: str
    source: FrameSource
    shape: Literal["verb", "noun", "inverse", "sentence"]
    """ "S verb ... O", "S's noun verb O", "O verb ... S", or anything else."""
    parts: tuple[Part, ...]
    """What follows the verb, or the whole of a `sentence`."""
    verb: str = ""
    tense: Tense = "fixed"
    adverb: str = ""
    noun: str = ""
    order: Literal["possessive", "of", "object first"] = "possessive"
    """How a noun frame was written."""
    counts: bool = True
    """Whether several values make its noun plural."""

    @cached_property
    def required(self) -> frozenset[str]:
        """The qualifiers without which it cannot be used."""
        return frozenset(p.name for p in self.parts if isinstance(p, Slot)) - {"subject", "object"}

    @cached_property
    def object_style(self) -> str | None:
        """None if the words themselves say the value, as "is out of stock" does."""
        slots = (p.style for p in self.parts if isinstance(p, Slot) and p.name == "object")
        return next(slots, "" if self.shape == "inverse" else None)

    @cached_property
    def leading_words(self) -> str | None:
        """ "born in", for a verb frame that is only such words and its object."""
        words, *rest = [part for part in self.parts if isinstance(part, str | Slot)] or [""]
        ends_with_object = len(rest) == 1 and isinstance(rest[0], Slot) and rest[0].name == "object"
        is_plain = self.shape == "verb" and isinstance(words, str) and words.endswith(" ")
        return str(words).strip() if is_plain and ends_with_object else None

    @property
    def says_including(self) -> bool:
        return self.verb == "include" or "including" in self.wording

    @cached_property
    def turned(self) -> "Frame | None":
        """The same fact with the object as the subject of its sentence, if English has a way.

        In the result, `{subject}` stands for the triple's object and `{object}` for its subject.
        """
        if self.shape == "inverse":
            return replace(self, shape="verb", parts=tuple(map(_swapped, self.parts)))
        rest = tuple(part for part in self.parts if isinstance(part, Optional))
        fixed = [part for part in self.parts if not isinstance(part, Optional)]
        if self.adverb or self.tense == "fixed" or fixed[-1:] != [Slot("object")]:
            return None
        if not (turn := self._turn(is_direct=len(fixed) == 1)):
            return None
        verb, words = turn
        parts: tuple[Part, ...] = (*[words] * bool(words), Slot("object"), *rest)
        return replace(self, shape="verb", verb=verb, noun="", order="possessive", parts=parts)

    def _turn(self, is_direct: bool) -> tuple[str, str] | None:
        """The verb of the turned frame, and its words before the object."""
        if f"{self.verb} {self.leading_words or ''}".strip() in _SYMMETRIC:
            return self.verb, f"{self.leading_words} " if self.leading_words else ""
        if self.shape == "noun":
            is_title = is_direct and self.verb == "be" and not nouns.is_plural(self.noun)
            return ("be", f"the {self.noun} of ") if is_title else None
        if is_direct:
            has_passive = self.verb not in _NO_PASSIVE and self.parts[0] == Slot("object")
            return ("be", f"{verbs.inflect(self.verb, 'participle')} by ") if has_passive else None
        participle, _, by = (self.leading_words or "").partition(" ")
        form = verbs.analyse(participle, guess=True) if (self.verb, by) == ("be", "by") else None
        # "took" would need the noun of "the photograph was taken by".
        is_passive = form and "participle" in form.forms and form.lemma != "take"
        return (form.lemma, "") if form and is_passive else None


@lru_cache(maxsize=16_384)
def parse_frame(wording: str, source: FrameSource) -> Frame:
    text = wording.removesuffix(".") if not re.search(r"\.\w\.$", wording) else wording
    whole = Frame(wording, source, "sentence", _parts(text))
    if _SEVERAL_SENTENCES.search(text) or text.count("{subject}") != 1:
        return whole
    if match := _OBJECT_IS.fullmatch(text):
        frame = replace(whole, shape="noun", noun=match[2], order="object first")
        return _with_verb(frame, f"{match[1]} {{object}}") or whole
    if match := _POSSESSIVE.match(text) or _NOUN_OF.match(text):
        frame = replace(
            whole, shape="noun", noun=match[1], order="of" if text[0] != "{" else "possessive"
        )
        return _with_verb(frame, text[match.end() :]) or whole
    if (match := _OWNED_ACTS.match(text)) and verbs.has_form(match[2], "third", "past"):
        frame = replace(whole, shape="noun", noun=match[1], counts=False)
        return _with_verb(frame, text[match.start(2) :]) or whole
    first, _, rest = text.partition(" ")
    if first == "{subject}":
        return _with_verb(replace(whole, shape="verb"), rest) or whole
    if first == "{object}" and "{object}" not in rest:
        return _with_verb(replace(whole, shape="inverse"), rest) or whole
    return whole


def slots_of(parts: tuple[Part, ...]) -> list[Slot]:
    inner = (slots_of(p.parts) if isinstance(p, Optional) else [p] for p in parts)
    return [slot for found in inner for slot in found if isinstance(slot, Slot)]


def _with_verb(frame: Frame, text: str) -> Frame | None:
    """The frame for a text that opens with its verb, or with adverbs and then its verb."""
    adverb = next((words for words in _ADVERBIALS if text.startswith(words)), "")
    word, rest = _next_word(text[len(adverb) :])
    precedes_verb = verbs.has_form(_next_word(rest.lstrip())[0], "past")
    if is_adverb(word) and (precedes_verb or not verbs.analyse(word)):
        adverb, (word, rest) = f"{adverb}{word}", _next_word(rest.lstrip())
    if not word.islower() or word in ("and", "or"):
        return None
    frame = replace(frame, adverb=adverb.strip(), parts=_parts(rest.lstrip()))
    form = verbs.analyse(word, guess=True)
    if word in BE:
        return replace(frame, verb="be", tense="past" if word in ("was", "were") else "present")
    if form and "past" in form.forms and verbs.inflect(form.lemma, "past") == word:
        return replace(frame, verb=form.lemma, tense="past")
    is_present = form and (verbs.inflect(form.lemma, "third") == word or frame.shape == "noun")
    if not form or not is_present:
        return replace(frame, verb=word)
    if form.lemma == "have" and (perfect := _as_perfect(frame, rest.lstrip())):
        return perfect
    counts = frame.counts and form.lemma != "include"
    return replace(frame, verb=form.lemma, tense="present", counts=counts)


def _as_perfect(frame: Frame, text: str) -> Frame | None:
    """From the words after "has". In "has limited access" the participle is an adjective."""
    word, rest = _next_word(text)
    main = verbs.analyse(word) if word.islower() else None
    if not main or "base" in main.forms or verbs.inflect(main.lemma, "participle") != word:
        return None
    following = _next_word(rest.lstrip())[0]
    if following and main.lemma != "be" and following not in PREPOSITIONS | DETERMINERS:
        return None
    return replace(frame, verb=main.lemma, tense="perfect", parts=_parts(rest.lstrip()))


def _next_word(text: str) -> tuple[str, str]:
    match = re.match(r"[\w'’-]+(?=[\s\[]|$)", text)
    return (match[0], text[match.end() :]) if match else ("", text)


def _parts(text: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    position = 0
    for match in _PART.finditer(text):
        parts.append(text[position : match.start()])
        parts.append(_slot(match[1]) if match[1] else Optional(_parts(match[2])))
        position = match.end()
    parts.append(text[position:])
    return tuple(part for part in parts if part != "")


def _slot(inside: str) -> Slot | Plural:
    if "|" in inside:
        return Plural(*inside.split("|", 1))
    style, _, name = inside.partition(" ")
    return Slot(name, "a" if style == "an" else style) if name and style in STYLES else Slot(inside)


def _swapped(part: Part) -> Part:
    return (
        part._replace(name="object") if isinstance(part, Slot) and part.name == "subject" else part
    )
