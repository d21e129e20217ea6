"""A fact is a subject, the frame that will say its predicate, and all of its values."""

from dataclasses import dataclass, field
from typing import Literal

from modeling.english.clauses import Marks, Token
from modeling.english.dates import Time
from modeling.english.values import Value
from modeling.kg.properties import Property
from modeling.patterns.frames import Frame

Aspect = Literal["plain", "ended", "since"]


@dataclass(slots=True)
class Item:
    """One value of a fact."""

    term: str
    value: Value
    marks: Marks
    """The numbers of the statements that it stands for."""
    qualifiers: dict[str, list[str]] = field(default_factory=dict)
    times: dict[str, Time] = field(default_factory=dict)
    """`start`, `end` and `time`."""
    aside: list[Token] = field(default_factory=list)
    """Words that follow the value and say more of it."""
    has_clause: bool = False
    """Whether those words are a relative clause."""
    style: str | None = None
    """That of its own frame's slot, where frames that differ in no more than that are joined."""
    label: str = ""
    """Its own predicate, in plain words. Predicates that share a frame share a fact."""

    is_list: bool = False
    """Its one text holds several values, as a sheet's cell may."""

    @property
    def is_qualified(self) -> bool:
        return bool(self.qualifiers or self.times)


@dataclass(eq=False, slots=True)
class Fact:
    subject: str
    predicate: str
    known: Property | None
    frame: Frame
    frames: list[Frame]
    """All that could say it, best first."""
    aspect: Aspect
    items: list[Item]
    role: str | None = None
    """The predicate's, unless the user's own wording is to say it."""
    is_cut: bool = False
    is_further: bool = False
    """The opening has said some of its values."""
    is_turned: bool = False
    """Its subject is the object of its statements."""

    @property
    def marks(self) -> Marks:
        items = self.items
        return items[0].marks if len(items) == 1 else tuple(m for i in items for m in i.marks)

    @property
    def is_plain(self) -> bool:
        """Nothing has to be added to its values."""
        for item in self.items:
            if item.qualifiers or item.times:
                return False
        return self.aspect == "plain" and not self.is_cut

    @property
    def has_many(self) -> bool:
        return len(self.items) > 1 or self.items[0].is_list

    @property
    def is_simple(self) -> bool:
        return not self.has_many and self.is_plain

    @property
    def is_restated(self) -> bool:
        """Its value opens with its predicate, as the `flag` that is the "flag of Peru" does."""
        item = self.items[0]
        return " of " in item.value.text and item.value.text.lower().startswith(f"{item.label} of ")
