"""What a draft and the training texts show of how a name is written."""

import re

from modeling.english import names, nouns
from modeling.english.words import DETERMINERS
from modeling.masking.lexicon import Lexicon
from modeling.masking.template import Ref, Template
from modeling.writing.drafted import Naming
from modeling.writing.entities import EntityProfile, Profiles

_PLACED = re.compile(", | in (?:the )?")
_PLURAL_VERBS = ("are", "were", "have", "play")
_WITHOUT_ARTICLE = frozenset({"person", "work", "food", "company", "team"})


def namings(
    template: Template, profiles: Profiles, lexicon: Lexicon, is_whole_text: bool
) -> dict[str, Naming]:
    """For the entities whose names the writer would otherwise treat differently.

    Only a draft of the whole text may make a subject plural, since other sentences must agree.
    """
    found: dict[str, Naming] = {}
    said = {profiles[token.term].name for token in template if isinstance(token, Ref)}
    for at, token in enumerate(template):
        if not isinstance(token, Ref) or token.adjective or token.term in found:
            continue
        profile, after = profiles[token.term], template[at + 1 : at + 3]
        wider = after[1] if after[0] == "," and isinstance(after[1], Ref) else None
        wider_name = profiles[wider.term].name if wider else ""
        is_plural = is_whole_text and after[0] in _PLURAL_VERBS and may_be_plural(profile)
        found[token.term] = Naming(
            profile.name if profiles.verbatim else _spelling(profile, said, wider_name, lexicon),
            template[at - 1] == "the" and _may_take_the(profile),
            profile.plural or is_plural,
        )
    return {
        term: naming
        for term, naming in found.items()
        if naming != (profiles[term].name, False, profiles[term].plural)
    }


def may_be_plural(profile: EntityProfile) -> bool:
    if not profile.classes.isdisjoint({"person", "work", "country"}):
        return False
    name = _PLACED.split(profile.name)[0]
    head = name.partition(" of ")[0]
    is_many = head.endswith(("s", "people")) and not head.endswith("ss")
    return is_many or "team" in profile.classes or " and " in head or ", " in profile.name


def _spelling(profile: EntityProfile, said: set[str], wider: str, lexicon: Lexicon) -> str:
    """ "Abilene, Texas" needs no tail in a text that names Texas. "F.C." may be "FC"."""
    head, *tail = _PLACED.split(profile.name, 1)
    is_placed = tail and (tail[0] in said or wider.endswith(f", {tail[0]}"))
    if is_placed and "work" not in profile.classes:
        has_namesake = any(_PLACED.split(name)[0] == head for name in said - {profile.name})
        return profile.name if has_namesake else head
    alias = lexicon.alias(profile.name, "first") or profile.name
    is_same = re.sub(r"[ .,]", "", alias) == re.sub(r"[ .,]", "", profile.name)
    return alias if is_same and alias not in said else profile.name


def _may_take_the(profile: EntityProfile) -> bool:
    first, *others = profile.name.split()
    if first.lower() in DETERMINERS or not first[0].isalpha() or names.is_country(profile.name):
        return False
    if first.endswith("'s"):
        return False
    is_phrase = bool(others) or nouns.is_plural(first.lower()) or first.isupper()
    return is_phrase and profile.classes.isdisjoint(_WITHOUT_ARTICLE)
