"""All that a model learned outside its network."""

from dataclasses import asdict, dataclass, field
from typing import Any

from modeling.masking.lexicon import Lexicon
from modeling.planning.plan import Planner
from modeling.planning.registry import load_planner
from modeling.writing.drafting.relations import Relations


@dataclass(frozen=True)
class LearnedData:
    planner: Planner
    lexicon: Lexicon = field(default_factory=Lexicon)
    relations: Relations = field(default_factory=Relations)
    max_triples: int = 0
    max_entities: int = 0
    """The largest graphs that training saw enough of."""
    guarantee: bool = True
    licence: str = ""

    @property
    def is_demonstration(self) -> bool:
        return "demonstration" in self.licence.lower()

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "planner": self.planner.to_json(),
            "lexicon": asdict(self.lexicon),
            "relations": asdict(self.relations),
        }

    @classmethod
    def from_json(cls, record: dict[str, Any]) -> "LearnedData":
        parts: dict[str, Any] = {
            "planner": load_planner(record["planner"]),
            "lexicon": Lexicon(**record["lexicon"]),
            "relations": Relations.from_json(record["relations"]),
        }
        return cls(**(record | parts))
