"""Parsing a draft sentence by sentence: what each joint opens, continues or closes."""

from collections.abc import Callable, Sequence

from modeling.masking.template import SENTENCE_ENDS, Ref
from modeling.writing.drafting.claims import (
    Parse,
)
from modeling.writing.drafting.parsing.cursor import (
    BREAKS,
    JOINTS,
    LINKING,
    RELATIVES,
    Cursor,
    NoParse,
    OpenClause,
    require,
)
from modeling.writing.drafting.parsing.lookahead import (
    another_follows,
    is_finite,
    is_kind,
    owns_which,
    starts_clause,
)
from modeling.writing.drafting.parsing.subjects import open_clause
from modeling.writing.drafting.parsing.verb_phrases import (
    read_another_value,
    read_elided,
    read_finite,
    read_modifier,
)

_ADDING = frozenset({"and", ";", "while"})
_SET_OFF = ("which", "who", "whose", "where")


def parse(
    template: Sequence[str | Ref], kind_of: Callable[[str], str], fragments: bool = False
) -> Parse | None:
    """`kind_of` a term is `name`, `time` or `figure`. With `fragments`, a verb may be missing."""
    cursor = Cursor(template, kind_of, fragments)
    try:
        while cursor.at < len(template):
            _sentence(cursor)
    except NoParse:
        return None
    return cursor.parse


def _sentence(cursor: Cursor) -> None:
    cursor.clauses, cursor.run = [], []
    open_clause(cursor)
    brackets: list[tuple[int, str]] = []
    while True:
        joint: list[str | Ref] = []
        while (word := cursor.tokens[cursor.at]) in JOINTS or (joint and word == "also"):
            joint.append(word)
            cursor.at += 1
            if word == "(":
                brackets.append((len(cursor.clauses), cursor.last))
            elif word == ")":
                require(brackets)
                depth, cursor.last = brackets.pop()
                cursor.close(depth)
        if word in SENTENCE_ENDS:
            break
        require(len(set(joint)) == len(joint))
        _continue(cursor, joint)
    require(not brackets and joint in ([], [")"]))
    if not cursor.fragments:
        cursor.close(0)
    cursor.at += 1


def _continue(cursor: Cursor, joint: list[str | Ref]) -> None:
    word, is_added = cursor.tokens[cursor.at], not _ADDING.isdisjoint(joint)
    if word in _SET_OFF and cursor.tokens[cursor.at - 1] == Ref(cursor.last):
        cursor.parse.pauses[cursor.at] = True
    if word in RELATIVES or word == "whose":
        require(not is_added)
        cursor.at += 1
        start, noun = cursor.at, cursor.until(LINKING) if word == "whose" else ()
        cursor.clauses.append(OpenClause((cursor.last,), noun, range(start, cursor.at)))
        read_finite(cursor, cursor.clauses[-1])
    elif word == "where":
        require(not is_added)
        cursor.at += 1
        open_clause(cursor, cursor.last, needs_place=True)
    elif is_finite(cursor, cursor.at, is_added):
        read_finite(cursor, _clause_for_verb(cursor, joint))
    elif joint and owns_which(cursor):
        start, noun = cursor.at, cursor.until(BREAKS)[:-1]
        cursor.at += 1
        cursor.clauses.append(OpenClause((cursor.last,), noun, range(start, cursor.at)))
        read_finite(cursor, cursor.clauses[-1])
    elif joint and starts_clause(cursor, is_added):
        require(is_added or another_follows(cursor))
        place = cursor.clauses[-1].place if ";" not in joint else None
        before = cursor.clauses[-1]
        cursor.close(len(cursor.clauses) - 1 if place else 0)
        open_clause(cursor, place, before=before)
    elif isinstance(cursor.tokens[cursor.past_article(cursor.at)], Ref) and not is_kind(cursor):
        read_another_value(cursor, joint)
    elif is_added:
        read_elided(cursor)
    else:
        read_modifier(cursor, joint)


def _clause_for_verb(cursor: Cursor, joint: list[str | Ref]) -> OpenClause:
    waiting = [n for n, clause in enumerate(cursor.clauses) if not clause.words]
    if waiting and "and" not in joint:
        cursor.close(waiting[-1] + 1)
        between = range(cursor.clauses[-1].subject_end, cursor.at - len(joint))
        is_set_off = any(cursor.tokens[at] == "," or at in cursor.parse.pauses for at in between)
        cursor.parse.pauses[cursor.at - joint.count("also")] = is_set_off and ")" not in joint
    else:
        require(joint and cursor.clauses[-1].words)
        if "," in joint or cursor.clauses[-1].place:
            cursor.close(1)
        # After "its name is Y", a second verb would be said of the name.
        require(not cursor.clauses[-1].noun or cursor.clauses[-1].words[1:])
    return cursor.clauses[-1]
