"""The subject of a clause: a name, a pronoun, a list, or "the noun of" an entity."""

from modeling.english import nouns
from modeling.masking.template import Ref
from modeling.writing.drafting.claims import (
    Pointer,
)
from modeling.writing.drafting.parsing.cursor import (
    NOUN_ENDS,
    POSSESSIVES,
    PRONOUNS,
    Cursor,
    OpenClause,
    require,
)
from modeling.writing.drafting.parsing.lookahead import is_anaphor, lists_subjects


def open_clause(
    cursor: Cursor,
    place: str | None = None,
    needs_place: bool = False,
    before: OpenClause | None = None,
) -> None:
    clause = _subject(cursor, place, before)
    clause.place, clause.needs_place, clause.subject_end = place, needs_place, cursor.at
    if clause.noun and clause.subjects == (place,):
        clause.needs_place = False
    if not cursor.clauses:
        cursor.topic = clause.subjects[0] if len(clause.subjects) == 1 else None
    cursor.clauses.append(clause)
    cursor.last, cursor.run = clause.subjects[-1], []


def _subject(cursor: Cursor, place: str | None, before: OpenClause | None) -> OpenClause:
    start, word = cursor.at, cursor.tokens[cursor.at]
    if word in PRONOUNS or word in POSSESSIVES:
        cursor.at += 1
        return _pointing(cursor, cursor.topic, start, owns=word in POSSESSIVES)
    if is_anaphor(cursor):
        cursor.at += 2
        return _pointing(cursor, cursor.topic, start, cursor.skip("'s"))
    words = cursor.until(NOUN_ENDS)
    noun_at = range(start, cursor.at)
    if not isinstance(cursor.tokens[cursor.at], Ref):
        require(words[1:] and words[0] in ("the", "one"))
        shares = before and before.noun and before.subjects[0]
        # After "the first runway of X", "the runway name" is that runway's, and not X's.
        is_part = before and words[2:] and before.noun[2:] and before.noun[-1] == words[1]
        require(not is_part)
        if "its" not in words and (owner := place or shares):
            return OpenClause((owner,), words, noun_at)
        require(cursor.topic and (words[0] == "the" or "its" in words))
        if words[0] == "the":
            cursor.at = start + 1
            return _pointing(cursor, cursor.topic, start, owns=True)
        cursor.parse.pointers[start + 2] = Pointer(
            str(cursor.topic), "possessive", cursor.at, words[3:]
        )
        return OpenClause((str(cursor.topic),), words, noun_at)
    label = words[:-1] if words[-1:] == ("the",) else words
    name_at = cursor.at - (len(words) - len(label))
    term = cursor.name()
    if label and label[-1] in ("of", "in", "for", "at", "to"):
        require(label[2:] if label[0] in ("the", "one", "a", "an") else nouns.is_mass(label[0]))
        cursor.parse.pointers[name_at] = Pointer(term, "name", cursor.at)
        return OpenClause((term,), label[:-1], noun_at)
    if label:
        require(label[0] == "the" and label[1:])
        cursor.parse.kinds.append((term, label[1:]))
        cursor.parse.pointers[name_at] = Pointer(term, "name", cursor.at)
        return OpenClause((term,))
    terms = [term]
    while lists_subjects(cursor, cursor.at):
        cursor.at = cursor.past_article(cursor.at + 1)
        terms.append(cursor.name())
    return (
        OpenClause(tuple(terms)) if terms[1:] else _pointing(cursor, term, start, cursor.skip("'s"))
    )


def _pointing(cursor: Cursor, term: str | None, start: int, owns: bool) -> OpenClause:
    noun_start = cursor.at
    noun = cursor.until(NOUN_ENDS) if owns else ()
    require(term and bool(noun) == owns)
    case = "possessive" if owns else "subject"
    cursor.parse.pointers[start] = Pointer(str(term), case, cursor.at, noun)  # type: ignore[arg-type]
    return OpenClause((str(term),), noun, range(noun_start, cursor.at))
