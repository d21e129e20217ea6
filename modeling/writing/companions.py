"""A fact that only completes another, and is said inside it: "costs 40" and "in USD"."""

from modeling.english.clauses import Token, Word
from modeling.english.units import CURRENCIES
from modeling.english.values import quoted
from modeling.writing.entities import Profiles
from modeling.writing.facts import Fact, Item
from modeling.writing.mentions import value_tokens
from modeling.writing.slots import dated

_GUESTS = ("after a work by", "marriage date", "population as of", "price currency", "currency")
_SUMS = tuple("amount balance budget cost fee premium price rent salary total value".split())


def with_companions(facts: list[Fact], profiles: Profiles) -> list[Fact]:
    """One subject's facts. Each companion goes to its host, if there is exactly one."""
    left = list(facts)
    for guest in filter(_may_be_a_guest, facts):
        hosts = [fact for fact in left if _completes(guest, fact)]
        if len(hosts) == 1 and hosts[0].is_plain and not hosts[0].items[-1].aside:
            (item,), last = guest.items, hosts[0].items[-1]
            last.aside, last.has_clause = _words(item, profiles), item.value.kind == "text"
            left.remove(guest)
    return left


def _may_be_a_guest(fact: Fact) -> bool:
    is_listed = fact.items[0].label in _GUESTS or fact.frame.leading_words == "awarded"
    return is_listed and fact.is_simple and fact.frame.source != "user"


def _completes(guest: Fact, host: Fact) -> bool:
    (item,), first = guest.items, host.items[0]
    if host.frame.source == "user":
        return False
    if guest.frame.leading_words == "awarded":
        return host.frame.leading_words == "awarded to"
    if item.label == "after a work by":
        return first.label == "based on" and host.is_simple
    if item.label == "marriage date" and item.value.time:
        return first.label == "spouse" and host.is_simple and host.frame.tense == "past"
    if item.label == "population as of":
        return first.label == "population" and host.is_simple
    is_currency = item.label.endswith("currency") and item.value.text in CURRENCIES
    is_bare = first.value.kind == "number" and host.frame.wording.endswith("object}")
    return is_currency and is_bare and first.label.endswith(_SUMS) and host.is_simple


def _words(item: Item, profiles: Profiles) -> list[Token]:
    if item.label == "after a work by":
        return [Word("by", item.marks), *value_tokens(item, "", profiles, may_add_the=True)]
    if item.label == "population as of":
        return [Word("as of", item.marks), *value_tokens(item, "", profiles, may_add_the=False)]
    if item.value.time and item.label == "marriage date":
        return dated(item)
    text = item.value.text
    return [Word(text if text in CURRENCIES else quoted(text), item.marks, item.term)]
