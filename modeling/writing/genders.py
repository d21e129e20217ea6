"""Saying a gender outright, where there is too little else to say for a pronoun to be needed."""

from modeling.english.clauses import Clause, Reference, Sentence, VerbPhrase, Word
from modeling.english.realiser import relative_tokens
from modeling.writing.entities import EntityProfile


def with_gender(profile: EntityProfile, only: Sentence) -> Sentence:
    """`only` is all else that the text says of the person, and may have no clause."""
    subject = Reference(profile.term)
    clause = only.clauses[0] if only.clauses else Clause([], [])
    is_own = clause.subject[:1] == [subject] and bool(clause.phrases)
    words = clause.phrases[0].complement if is_own and clause.phrases[0].verb == "be" else []
    if words and isinstance(words[0], Word) and words[0].text.split()[0] in ("a", "an"):
        rest = words[0]._replace(text=words[0].text.partition(" ")[2])
        adjective = Reference(profile.term, "gender", Word(str(profile.gender)))
        words[:1] = [Word("a"), adjective, *[rest] * bool(rest.text)]
        return only
    noun = Reference(profile.term, "gender", Word("man" if profile.gender == "male" else "woman"))
    phrase = VerbPhrase("be", "past" if profile.has_ended else "present", [Word("a"), noun])
    if not is_own:
        return Sentence([Clause([subject], [phrase]), *only.clauses])
    phrase.complement += relative_tokens(clause, "who")
    return Sentence([Clause(clause.subject, [phrase])])
