"""The phrasebook gives a predicate its frames, best first, from every source that has any."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from modeling.english import nouns, senses
from modeling.kg import classes, properties
from modeling.kg.names import predicate_key
from modeling.kg.properties import Property, Variant, spelling_key
from modeling.patterns.derived import derive, with_unit
from modeling.patterns.frames import Frame, FrameSource, parse_frame
from modeling.patterns.mined import Mined
from modeling.patterns.noun_frames import in_usual_form
from modeling.patterns.spelling import split_predicate

Wordings = Mapping[str, tuple[Variant, ...]]
"""By the `predicate_key` of the predicate."""

_WELL_ATTESTED = 10
_TAKES_A_QUANTITY = re.compile(
    r"\{(?:amount )?object\}(?:$| (?:long|wide|tall|deep|high|thick|of|to|above|an?|per|apart|in"
    r"|from|late|early|old|complete|away)\b)"
)
_CODE = re.compile(r"[\w./-]*\d[\w./-]*|[A-Z]{1,2}")
_PARTIES = senses.ROLES | {"carrier", "contact", "department", "supplier", "vendor", "venue"}
_PLAIN_ENDS = (" is {object}", " was {object}")
_BOOLEAN = ("true", "false")


class Situation(NamedTuple):
    """All that the choice of a frame may depend on."""

    kind: str = "name"
    """Of the value."""
    subject: frozenset[str] = frozenset()
    """Its classes, and the names of its types."""
    object: frozenset[str] = frozenset()
    value: str = ""
    qualifiers: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Phrasebook:
    user: Wordings = field(default_factory=dict)
    written: bool = True
    """False leaves out the shipped vocabularies, to measure the rest."""
    mined: Mined = field(default_factory=Mined)

    def property(self, predicate: str) -> Property | None:
        return _entry(predicate) if self.written else None

    def measure(self, predicate: str) -> Property | None:
        """The entry of `runtime (min)` is that of `runtime`."""
        return _without_unit(predicate) if self.written else None

    def frames(self, predicate: str, situation: Situation) -> tuple[Frame, ...]:
        if not _names_values(self, predicate):
            # Few predicates need the value, and the rest are cached better without it.
            situation = Situation(*situation[:3], "", situation.qualifiers)
        return _frames(self, predicate, situation)

    def source_of(self, predicate: str, frame: Frame) -> FrameSource:
        is_own = self.user and any(
            frame.wording in variant.wordings for variant in self.own_variants(predicate)
        )
        return "user" if is_own else frame.source

    def own_variants(self, predicate: str) -> tuple[Variant, ...]:
        """The user's. One given for `P57` serves `director` too, and the other way round."""
        known = self.property(predicate) if self.user else None
        names = [predicate]
        if known and spelling_key(predicate) in map(spelling_key, (known.label, *known.ids)):
            names += [known.label, *known.ids]
        return next(filter(None, (self.user.get(predicate_key(name)) for name in names)), ())


@lru_cache(maxsize=8192)
def _entry(predicate: str) -> Property | None:
    """`Hire Dt` and `date of hire` are `hire date`, and `vendor name` is `vendor`."""
    if predicate.endswith(("_s", " s")):
        return None  # `exposure_s` is in seconds, and is not `exposures`.
    if known := properties.lookup(predicate):
        return known
    words, unit = split_predicate(predicate, numeric=False)
    if unit:
        return None
    if known := properties.lookup(" ".join(words)):
        return known
    if len(words) == 3 and words[:2] == ["date", "of"]:
        return properties.lookup(f"{words[2]} date")
    is_a_party = words[-1] == "name" and words[1:] and words[-2] in _PARTIES
    return properties.lookup(" ".join(words[:-1])) if is_a_party else None


@lru_cache(maxsize=8192)
def _without_unit(predicate: str) -> Property | None:
    words, unit = split_predicate(predicate, numeric=True)
    known = properties.lookup(" ".join(words)) if unit else None
    return known if known and known.value != "date" else None


def modifier_for(known: Property, situation: Situation) -> str | None:
    return next(_fitting(known.before, situation), None)


@lru_cache(maxsize=8192)
def _names_values(book: Phrasebook, predicate: str) -> bool:
    known = book.property(predicate) or book.measure(predicate)
    variants = (*book.own_variants(predicate), *(known.variants if known else ()))
    return any(name[0] == "=" or name == "code" for each in variants for name in each.conditions)


@lru_cache(maxsize=16_384)
def _frames(book: Phrasebook, predicate: str, situation: Situation) -> tuple[Frame, ...]:
    known = book.property(predicate)
    if known and _is_a_count(predicate, known, situation):
        known = None
    words = known.label if known and _is_id(predicate, known) else predicate
    derived = derive(words, situation.kind, situation.subject)
    sources: dict[FrameSource, Sequence[str]] = {
        "user": list(_fitting(book.own_variants(predicate), situation)),
        "written": list(
            _written(known, situation) if known else _measured(book, predicate, situation)
        ),
        "mined": _mined(book, words, situation, derived),
        "derived": derived,
    }
    # A file from `factscribe phrasebook` repeats the usual wordings, and must change nothing.
    usual = [wording for source, each in sources.items() if source != "user" for wording in each]
    if sources["user"] and list(sources["user"][:1]) == usual[:1]:
        del sources["user"]
    found = {wording: source for source, each in reversed(sources.items()) for wording in each}
    ordered = dict.fromkeys(wording for each in sources.values() for wording in each)
    return tuple(parse_frame(wording, found[wording]) for wording in ordered)


def _mined(book: Phrasebook, words: str, situation: Situation, derived: Sequence[str]) -> list[str]:
    """Those that improve on the derived frames, which have the plain noun frame already.

    Against a derived verb of the subject's own, a few pages prove nothing.
    """
    has_verb = derived and parse_frame(derived[0], "derived").shape == "verb"
    least = _WELL_ATTESTED if has_verb else 1
    found = book.mined.wordings(words, situation.kind, situation.subject, least)
    return [wording for wording in found if not wording.endswith(_PLAIN_ENDS)]


def _is_a_count(predicate: str, known: Property, situation: Situation) -> bool:
    """`recipients` with a number counts them, whatever is written for a `recipient`."""
    if situation.kind != "number" or known.value or nouns.is_plural(known.label):
        return False
    is_foreseen = any("number" in variant.conditions for variant in known.variants)
    return nouns.is_plural(predicate_key(predicate)) and not is_foreseen


def _is_id(predicate: str, known: Property) -> bool:
    return predicate.endswith(known.ids)


def _written(known: Property, situation: Situation) -> Iterator[str]:
    """A general wording is not trusted with a value of a kind that its author did not foresee."""
    variants = known.variants
    if situation.kind in _BOOLEAN:
        variants = tuple(
            v for v in variants if any(c in _BOOLEAN or c[0] == "=" for c in v.conditions)
        )
    elif (known.value == "date" and situation.kind != "date") or (
        known.object and situation.kind in ("date", "quantity")
    ):
        variants = tuple(v for v in variants if situation.kind in v.conditions)
    return (in_usual_form(wording, situation.kind) for wording in _fitting(variants, situation))


def _measured(book: Phrasebook, predicate: str, situation: Situation) -> Iterator[str]:
    """`runtime (min)` is worded as `runtime` is, with its unit after the value."""
    if situation.kind in ("number", "year") and (known := book.measure(predicate)):
        unit = split_predicate(predicate, numeric=True)[1]
        for wording in _written(known, situation._replace(kind="quantity")):
            if _TAKES_A_QUANTITY.search(wording):
                yield with_unit(wording.replace("{object}", "{amount object}"), unit, "number")


def _fitting(variants: Sequence[Variant], situation: Situation) -> Iterator[str]:
    """Those with most conditions first, then those for the narrowest class."""
    fitting = [v for v in variants if all(_holds(name, situation) for name in v.conditions)]
    fitting.sort(key=lambda variant: (-len(variant.conditions), -_narrowness(variant)))
    return (wording for variant in fitting for wording in variant.wordings)


def _narrowness(variant: Variant) -> int:
    return sum(9 if name[0] == "=" else len(classes.lineage(name)) for name in variant.conditions)


def _holds(condition: str, situation: Situation) -> bool:
    if condition.startswith("="):
        return _is_value(condition[1:].strip(), situation.value)
    if condition == "code":
        return bool(_CODE.fullmatch(situation.value))
    first, _, rest = condition.partition(" ")
    if first == "with":
        return rest in situation.qualifiers
    if first == "object" and rest:
        return rest in situation.object
    kinds = ("date", "number") if situation.kind == "year" else (situation.kind,)
    return condition in kinds or condition in situation.subject


def _is_value(wanted: str, value: str) -> bool:
    """`Fellow of ...` is any value that opens with those words, and `...ism` ends so."""
    if wanted.endswith(" ..."):
        return value.lower().startswith(wanted.lower().removesuffix("..."))
    if wanted.startswith("..."):
        return value.lower().endswith(wanted.lower().removeprefix("..."))
    return spelling_key(wanted) == spelling_key(value)
