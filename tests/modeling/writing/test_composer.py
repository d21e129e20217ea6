from dataclasses import dataclass

from modeling import Generator
from modeling.masking.template import Ref
from modeling.planning.registry import fit_planner
from modeling.writing.composer import Composer
from modeling.writing.learned_data import LearnedData
from modeling.writing.outline import NOUN, Draft

TRIPLES = [("Kiln 9", "maker", "Acme"), ("Kiln 9", "colour", "red")]


@dataclass
class OneTripleDrafter:
    """Says only the first triple of an outline, and turns it round for one predicate."""

    reverses: str = ""
    copies = True

    def drafts(self, outlines, verbatim):
        return [[self._draft(*outline.edges[0].triple)] for outline in outlines]

    def _draft(self, subject, predicate, value):
        ends = (value, subject) if predicate == self.reverses else (subject, value)
        return Draft([Ref(ends[0]), "has", "a", NOUN, "of", Ref(ends[1]), "."], -1.0)


def generate(drafter, wordings=None):
    learned = LearnedData(fit_planner("structural"), max_triples=7, max_entities=8)
    return Generator(Composer(learned, drafter, wordings or {})).generate([TRIPLES])[0]


def test_a_draft_that_drops_a_fact_is_split_and_tried_again():
    result = generate(OneTripleDrafter())
    assert "has a maker of Acme." in result.text
    assert "has a colour of red." in result.text
    assert not result.fallback


def test_a_triple_that_no_draft_gets_right_falls_back_to_its_pattern():
    result = generate(OneTripleDrafter(reverses="maker"))
    assert [check.wording for check in result.checks] == ["pattern", "own words"]
    assert "maker of Kiln 9 is Acme" in result.text
    assert result.fallback


def test_the_users_wording_wins_and_is_no_fallback():
    result = generate(OneTripleDrafter(), {"maker": "{subject} comes from {object}"})
    assert "comes from Acme" in result.text
    assert not result.fallback
