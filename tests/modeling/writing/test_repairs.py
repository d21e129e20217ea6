import pytest

from modeling.writing.repairs import repaired

TRIPLES = "A p B, A q C, A r D"


@pytest.mark.parametrize(
    ("draft", "mended"),
    [
        (
            "A verb B . the noun is C and verb D .",
            "A verb B . A 's noun is C and A verb D .",
        ),
        ("A verb B and verb C and verb D .", "A verb B , verb C and verb D ."),
        ("A verb B and verb C and its noun is D .", "A verb B and verb C and its noun is D ."),
    ],
)
def test_subjects_are_named_again_and_like_clauses_take_commas(outlined, draft, mended):
    assert repaired(*outlined(TRIPLES, draft)) == outlined(TRIPLES, mended)[1]
