import re

import pytest

from modeling import Graph
from modeling.kg.graph import checked_statement
from modeling.kg.names import predicate_key
from modeling.kg.properties import Variant, all_properties
from modeling.patterns.frames import parse_frame, slots_of
from modeling.patterns.phrasebook import Phrasebook
from modeling.writing.writer import Writer


@pytest.mark.parametrize(
    ("wording", "shape", "verb", "tense", "turned"),
    [
        ("{subject} was directed by {object}", "verb", "be", "past", "direct"),
        ("{subject} no longer owns {object}.", "verb", "own", "present", None),
        ("{subject} has played for {object}", "verb", "play", "perfect", None),
        ("{subject} has held the office of {object}", "verb", "hold", "perfect", None),
        ("{subject} has limited access to {object}", "verb", "have", "present", None),
        ("{subject}'s capital is {object}", "noun", "be", "present", "be"),
        ("The cast of {subject} includes {object}", "noun", "include", "present", None),
        ("{object} supplies {subject}", "inverse", "supply", "present", "supply"),
        ("Ask {subject} about {object}!", "sentence", "", "fixed", None),
    ],
)
def test_a_wording_is_parsed(wording, shape, verb, tense, turned):
    frame = parse_frame(wording, "user")
    assert (frame.shape, frame.verb, frame.tense) == (shape, verb, tense)
    assert (frame.turned and frame.turned.verb) == turned


def forms(wording):
    """Graphs that use a wording alone, listed, ended, joined, relative and turned."""
    frame = parse_frame(wording, "written")
    slots = {slot.name: "Zed" for slot in slots_of(frame.parts)}
    given = {name: value for name, value in slots.items() if name not in ("subject", "object")}
    given |= dict.fromkeys(given.keys() & {"start", "end", "time"}, "1900")
    needed = {name: given[name] for name in frame.required}
    fact = ("Kiln 9", "p", "Peru", needed)
    yield [fact], None
    yield [fact, ("Kiln 9", "p", "Chile", needed)], None
    yield [("Kiln 9", "p", "Peru", given | {"start": "1900", "end": "1901"})], None
    yield [("Rack 2", "touches", "Kiln 9"), fact], None
    yield [fact], "Peru"


def test_every_written_entry_is_realised_in_each_of_its_forms():
    wordings = {w for known in all_properties() for v in known.variants for w in v.wordings}
    assert len(wordings) > 1500
    for wording in sorted(wordings):
        frame = parse_frame(wording, "written")
        assert frame.shape == "sentence" or frame.tense != "fixed", wording
        writer = Writer(Phrasebook({predicate_key("p"): (Variant((), (wording,)),)}, False))
        for statements, topic in forms(wording):
            result = writer.write(
                Graph.of_statements(map(checked_statement, statements), topic=topic)
            )
            assert re.fullmatch(r"[A-Z\"][^{}\[\]|\0]*[.\"]", result.text), wording
            assert not re.search(r"\b(\w+) \1\b| [,.]|,[,.]|  ", result.text), result.text
            assert all(c.spans and c.subject_named and c.object_named for c in result.checks)
            assert {c.frame for c in result.checks if c.triple.predicate == "p"} == {wording}
