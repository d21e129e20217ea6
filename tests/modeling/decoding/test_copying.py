import pytest

from modeling.decoding.copying import spell_pointed, spell_replaced, with_whole_numbers
from modeling.encoders.nodes import BETWEEN_NAMES
from modeling.encoders.vocabulary import Vocabulary
from modeling.kg.graph import Graph
from modeling.masking.lexicon import Lexicon
from modeling.masking.realise import realise

VOCABULARY = Vocabulary.of(["a", "s", ".", "of", "ice", "is", "in", "the"], [])
STATES = [
    ("a", "fortress", "of", "grey", "ice"),
    ("a", ".", "s", ".", "roma"),
    ("rome",),
    ("aenir", BETWEEN_NAMES, "garth", "nix"),
    ("the", "ice", BETWEEN_NAMES, "oslo"),
    (),
]


def ids(written):
    """A digit is the state that the decoder copies from."""
    return [
        VOCABULARY.writable + int(token) if token.isdigit() else VOCABULARY.index[token]
        for token in written.split()
    ]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("a 0 of 0 ice is in 2", "a fortress of grey ice is in rome"),
        ("0 is in 2 .", "a fortress of grey ice is in rome ."),
        ("0 0 0 of 2", "a fortress of grey ice of rome"),
        ("2 . a . s . 1 .", "rome . a . s . roma ."),
        ("2 is in 2", "rome is in rome"),
        ("1 2", "a . s . roma rome"),
        ("3 is in 3 3", "aenir is in garth nix"),
        ("the ice is in 4", "the ice is in oslo"),
        ("is 5 in", "is in"),
    ],
)
def test_an_unknown_word_is_replaced_by_the_whole_name_once(written, text):
    assert spell_replaced(ids(written), STATES, VOCABULARY) == text.split()


def test_a_pointer_writes_one_word_each_time():
    assert spell_pointed(ids("2 2 in 3"), STATES, VOCABULARY) == ["rome", "rome", "in", "aenir"]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("it is 1 . 9304 high", "It is 1.9304 high"),
        ("1 . 93 or 1 . 93m", "1.93 or 1.93m"),
        ("at 12 : 30 .", "At 12:30."),
        ("1 , 533 , 000 people", "1,533,000 people"),
        ("on may 12 , 1978", "On may 12, 1978"),
        ("in 1963 . 12 people came", "In 1963. 12 people came"),
    ],
)
def test_a_number_is_written_whole(written, text):
    tokens = with_whole_numbers(written.split(), ["1.9304", "1.93M", "12:30", "1963"])
    assert realise(Graph.of([("A", "near", "B")]), tokens, Lexicon())[0] == text
