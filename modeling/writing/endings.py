"""Whether a subject's facts show that it is dead, gone or over."""

import re
from datetime import date

from modeling.english import names
from modeling.english.dates import Time
from modeling.english.values import read_value
from modeling.kg import classes
from modeling.writing.evidence import Clue, values_of

_ENDING_ROLES = ("death date", "death place", "death", "end", "ended")
_EVENT_ROLES = ("event start", "event end")
_ENDING_WORDS = re.compile(
    r"(?:(?:date|place|year|cause) of )?(?:death|died|dissolved|dissolution|demolished|defunct)"
    r"(?: (?:date|place|year|cause|in|on|at))?"
)
_FORMER = re.compile(
    r"(?i)(?:former|defunct|(?:historical|ancient) (?:\w+ )?(?:country|state|region))\b"
)
_VANISHED_STATE = re.compile(
    r"(?i)^ancient |\b(?:dynasty|khanate|khaganate|caliphate|margraviate|prince-bishopric)\b"
    r"|^(?:(?:grand )?duchy|electorate|kingdom|sultanate|principality|colony|taifa|viceroyalty) of "
    r"(?!cornwall|lancaster|asturias|sealand|buganda|tooro|bunyoro|yogyakarta)|\w empire$"
)
_LAST_EVENT = re.compile(
    r"wreck|sinking|scuttling|scrapping|decommissioning|ship breaking|demolition"
)
_DATED_NAME = re.compile(r"(1\d{3})(?:–\d+)? [A-Z]")
_EARLY_IN_LIFE = re.compile(r"born|floruit|bapti|date of bapti|married|marriage|[ie]m+igrat")
_LEAVING = re.compile(r"(?:end|exit|leaving|termination) date")
_LONGEST_LIFE = 120
_LONGEST_CAREER = 100
_OLDEST_PLAYER = 50
_WIDEST_AGE_GAP = 30


def has_ended(name: str, found: frozenset[str], types: list[str], clues: list[Clue]) -> bool:
    # A village that was once a country still stands.
    lives_on = {"country", "settlement"} <= found
    is_former = "person" not in found and any(map(_FORMER.match, types))
    if (classes.is_past(found) or is_former) and not lives_on:
        return True
    if any(_shows_an_end(clue, found) for clue in clues):
        return True
    nations = values_of(clues, "nationality")
    if any(map(names.is_long_gone, nations)):
        return True
    # An empire may have ended while its citizens live on.
    if any(map(has_vanished, nations)) and not any(map(_is_a_recent_birth, clues)):
        return True
    is_state = "settlement" not in found and any(clue.theme == "government" for clue in clues)
    is_state &= "country" in found or all(kind.lower() in name.lower() for kind in types)
    if is_state and (has_vanished(name) or names.is_historical(name)):
        return True
    if (is_state or "country" in found) and not lives_on and not names.is_present_country(name):
        # A state lies in, and borders, only states of its own time.
        peers = [c.value for c in clues if c.role == "country" or c.key == "shares border with"]
        if peers and all(names.is_historical(peer) or has_vanished(peer) for peer in peers):
            return True
    if "event" not in found:
        return False
    dated = (clue for clue in clues if clue.role in _EVENT_ROLES or clue.key == "date")
    times = [time for clue in dated if (time := clue.time)]
    if not times and (year := re.match(r"\d{4}\b", name)):
        return int(year[0]) < date.today().year
    is_over = all(not time.is_future and time.order[0] for time in times)
    return is_called_off(clues) or (is_over and bool(times or "conflict" in found))


def _shows_an_end(clue: Clue, found: frozenset[str]) -> bool:
    if clue.role in _ENDING_ROLES or _ENDING_WORDS.fullmatch(clue.key):
        return read_value(clue.value).kind != "false" and not (clue.time and clue.time.is_future)
    if clue.key == "service retirement" and "person" not in found:
        return bool(clue.time and not clue.time.is_future)
    if clue.key == "merged into" or (
        clue.key == "significant event" and _LAST_EVENT.search(clue.value)
    ):
        return True
    if clue.role == "event end" and found.isdisjoint(("event", "person", "work")):
        return bool(clue.time and clue.time.order[0] and not clue.time.is_future)
    if clue.known and clue.known.label == "work period (end)" and "band" in found:
        return bool(clue.time and not clue.time.is_future)
    if clue.key == "followed by" and found & {"place", "company"} and "structure" not in found:
        return True
    if clue.key in ("living", "is living", "alive", "is alive", "deceased", "is deceased"):
        return read_value(clue.value).kind == ("true" if "deceased" in clue.key else "false")
    if clue.role == "status":
        return clue.value.lower() in ("deceased", "dead", "defunct")
    if "person" not in found or "fictional character" in found:
        return False
    if _LEAVING.fullmatch(clue.key):
        return bool(clue.time and not clue.time.is_future)
    if clue.value == "copyrights on works have expired" or clue.value.endswith("Middle Ages"):
        return clue.theme in ("status", "origin")
    if clue.theme == "career":
        year = _DATED_NAME.match(clue.value)
        is_old = year and int(year[1]) < date.today().year - _LONGEST_CAREER
        return bool(is_old) or names.is_long_gone(clue.value)
    is_birth = clue.role == "birth date" or bool(_EARLY_IN_LIFE.match(clue.key))
    return bool(is_birth and clue.time and _is_older_than(clue.time, _LONGEST_LIFE))


def is_too_old_to_play(clues: list[Clue]) -> bool:
    return _was_born_before(clues, _OLDEST_PLAYER)


def was_born_long_ago(clues: list[Clue]) -> bool:
    """So long ago that no spouse or sibling can be alive."""
    return _was_born_before(clues, _LONGEST_LIFE + _WIDEST_AGE_GAP)


def _was_born_before(clues: list[Clue], years: int) -> bool:
    births = (clue.time for clue in clues if clue.role == "birth date" or clue.key == "born")
    return any(time and _is_older_than(time, years) for time in births)


def _is_older_than(time: Time, years: int) -> bool:
    """A birthday may have no year."""
    return time.order[0] != 0 and time.order[0] < date.today().year - years


def _is_a_recent_birth(clue: Clue) -> bool:
    time = clue.time if clue.role == "birth date" or clue.key == "born" else None
    return time is not None and time.order[0] >= date.today().year - _LONGEST_LIFE


def has_vanished(state: str) -> bool:
    is_named_so = bool(_VANISHED_STATE.search(state)) and not names.is_present_country(state)
    return names.is_long_gone(state) or is_named_so


def has_lapsed(clues: list[Clue]) -> bool:
    """Whether its lease is over."""
    ends = (clue.time for clue in clues if re.match("(?:lease|tenancy) (?:end|expir)", clue.key))
    return any(end and not end.is_future for end in ends)


def is_called_off(clues: list[Clue], words: str = "cancel") -> bool:
    return any(re.search(words, value, re.IGNORECASE) for value in values_of(clues, "status"))
