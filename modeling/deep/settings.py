"""The settings of `deep_graphs`, and of the realisers that are trained on it."""

from dataclasses import dataclass, field

from modeling.errors import FactscribeError

CODE_VERSION = 2
"""Of a trained realiser."""


@dataclass(frozen=True)
class DeepSettings:
    source: str | None = field(default=None, metadata={"file": True})
    """A folder in SR11's or SR19's layout."""
    anonymise: bool = True
    recogniser: str = "en_core_web_sm"
    """The spaCy model that types entities, by name or path; empty for none."""
    features: bool = True
    """Whether a node has its features, or only its lemma."""
    max_words: int = 50
    """Longer sentences are left out of training. Dev and test stay whole."""

    def __post_init__(self) -> None:
        if self.max_words < 1:
            raise FactscribeError("deep max_words must be 1 or more")
