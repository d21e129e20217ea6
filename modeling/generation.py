"""What the generator returns for one graph."""

from dataclasses import dataclass
from typing import Any, Literal

from modeling.kg.graph import Triple

Wording = Literal["learned", "pattern", "implied", "unverified"]


@dataclass(frozen=True)
class Mention:
    """`text[start:end]` stands for the entity `term`."""

    start: int
    """The place of its first character, counted from 0."""
    end: int
    """The place after its last character."""
    term: str
    """The subject or object that these words stand for."""


@dataclass(frozen=True)
class TripleCheck:
    triple: Triple
    """The subject, predicate and object."""
    subject_named: bool
    """The text mentions the subject."""
    object_named: bool
    """The text mentions the object."""
    wording: Wording
    """How the relation is known to be said: by a trained model's draft that was read back, by the
    writer's frame, or by the rule in `implied_by`."""
    direction_verified: bool
    """The text is known to have the subject and the object the right way round."""
    spans: tuple[tuple[int, int], ...] = ()
    """The start and end of each run of words that states or implies the triple."""
    source: str | None = None
    """Where its frame came from: `user`, `learned`, `written`, `mined` or `derived`."""
    frame: str | None = None
    """The frame, as a wordings file would hold it."""
    implied_by: str | None = None
    """Why the triple needs no words of its own, if it has none."""


@dataclass(frozen=True)
class Generation:
    text: str
    """A blank line parts its paragraphs."""
    plan: tuple[str, ...]
    """Terms in order of first mention."""
    fallback: bool
    """No draft of some triple read back, and the writer says it instead."""
    sentence_plan: tuple[tuple[str, ...], ...]
    """The plan cut into sentences, in the shape that `Graph.plan` takes."""
    checks: tuple[TripleCheck, ...]
    """How each triple is said, in the graph's order."""
    mentions: tuple[Mention, ...]
    """The words that stand for entities."""
    alternatives: tuple[str, ...] = ()
    """Other texts that passed the checks, when several candidates were asked for."""

    def to_json(self) -> dict[str, Any]:
        # `asdict` copies deeply, which costs more than the patterns do.
        return vars(self) | {
            "checks": [dict(vars(check)) for check in self.checks],
            "mentions": [dict(vars(mention)) for mention in self.mentions],
        }
