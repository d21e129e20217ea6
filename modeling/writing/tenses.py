"""Tense follows the evidence: a death, an end date, a date still to come, a cancellation."""

from datetime import date

from modeling.english.clauses import Tense
from modeling.english.dates import Time
from modeling.english.words import MODALS
from modeling.writing.endings import is_too_old_to_play
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact

_WHILE_BOTH_LIVE = ("family", "career", "people")
_TIMED = ("open", "close", "start", "begin", "end", "expire")
_FURTHEST_PLAN = 30
"""In years. A later date is fiction, which is told in the past."""


def tense_of(fact: Fact, profiles: Profiles) -> Tense:
    frame, profile, known = fact.frame, profiles[fact.subject], fact.known
    if frame.tense == "fixed":
        return "fixed"
    happens = "event" in profile.classes and known and known.theme in ("origin", "location", "end")
    if profile.is_called_off:
        if fact.role == "status":
            return frame.tense
        is_priced = known and known.theme == "commerce"
        if (
            frame.shape == "verb"
            and frame.verb not in MODALS
            and (happens or (frame.verb != "be" and not is_priced))
        ):
            return "was due"
    if frame.tense == "past":
        if happens and frame.source != "user" and not profile.has_ended:
            has_begun = any(
                item.value.time and not _is_ahead(item.value.time) for item in fact.items
            )
            return "past" if has_begun else "present"
        is_ahead = all(_is_ahead(item.value.time or item.times.get("time")) for item in fact.items)
        return "due" if is_ahead and not frame.adverb else "past"
    if fact.aspect == "ended" or _is_over(fact):
        return "past"
    is_playing = frame.leading_words in ("as", "as a") and frame.verb == "play"
    if is_playing and is_too_old_to_play(profiles.outgoing[fact.subject]):
        return "past"
    if not (known and (known.timeless or known.theme == "reference")):
        others = (profiles[item.term] for item in fact.items if item.term in profiles.outgoing)
        is_mutual = known and known.theme in _WHILE_BOTH_LIVE and len(fact.items) == 1
        if profile.has_ended or (is_mutual and any(other.has_ended for other in others)):
            return "past"
    has_perfect = frame.verb not in MODALS and frame.verb != "do" and not frame.adverb
    return "perfect" if fact.aspect == "since" and has_perfect else frame.tense


def _is_over(fact: Fact) -> bool:
    """What `opens` or `is due` on a day that has gone by."""
    frame = fact.frame
    if not fact.items[0].value.time or frame.source == "user":
        return False
    is_timed = frame.verb in _TIMED or str(frame.leading_words).startswith(("due ", "valid until"))
    times = (item.value.time for item in fact.items)
    return is_timed and all(time and time.order[2] and not time.is_future for time in times)


def _is_ahead(time: Time | None) -> bool:
    return (
        time is not None and time.is_future and time.order[0] <= date.today().year + _FURTHEST_PLAN
    )
