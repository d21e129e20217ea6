import pytest

from modeling.errors import FactscribeError


def masked(rows, page_id=1):
    return [" ".join(row["masked_tokens"]) for row in rows if row["page_id"] == page_id]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Paris came first. See [[Paris]]. Then Paris.",
            "Paris came first . See $paris . Then $paris .",
        ),
        (
            "In [[London]], by London Bridge and East London.",
            "In $london , by London Bridge and East London .",
        ),
        ("[[York]], [[New York]]; New York, York.", "$york , $new_york ; $new_york , $york ."),
        ("A [[tower]] and a tower. Towering.", "A $tower and a $tower . Towering ."),
        (
            "[[Mercury (planet)|That planet]] is Mercury.",
            "$mercury_(planet) is $mercury_(planet) .",
        ),
        ("[[2004 Olympics|that year]] and that year", "$2004_olympics and that year"),
        ("[[It (novel)|It]] sold. It did.", "$it_(novel) sold . It did ."),
        ("[[UK]] or [[United Kingdom]]", "$united_kingdom or $united_kingdom"),
        ("Born [[October 9]], [[1966]], wed in [[1996]].", "Born $date , wed in $number ."),
        ("The [[September 11, 2001 attacks]]", "The $september_11,_2001_attacks"),
        ("On 1966-10-09 or 9 May 1966", "On $date or $date"),
        ("In 1914–1918 it cost $1,200.50–$9", "In $number – $number it cost $ $number – $ $number"),
        ("😀 [[Zürich]]'s [[Date]]", "😀 $zürich 's $date_(topic)"),
    ],
)
def test_what_is_masked(wiki, text, expected):
    rows = wiki.build_corpus({"Example": text}, {"UK": "United Kingdom"})
    assert " ".join(masked(rows)) == expected


def test_people_are_known_by_their_surnames(wiki):
    pages = {
        "Ada Quill": {
            "text": "Ada M. Quill (born 1950) wed [[Bo Stern]]. Stern met Dr. Quill. Al Quill ran.",
            "subject_names": ["Ada M. Quill"],
        },
        "Bo Stern": "Bo Stern (1940–1999) never met Quill.",
    }
    rows = wiki.build_corpus(pages)
    assert masked(rows) == [
        "$ada_quill ( born $number ) wed $bo_stern .",
        "$bo_stern met Dr. $ada_quill .",
        "Al Quill ran .",
    ]
    assert masked(rows, 2) == ["$bo_stern ( $number – $number ) never met Quill ."]


def test_a_subject_is_a_common_noun_only_if_its_article_says_so(wiki):
    pages = {
        "Granite": "Granite is hard, as granite goes.",
        "Turkey": "In Turkey, as Turkey says, turkey sells.",
    }
    rows = wiki.build_corpus(pages)
    assert masked(rows) == ["$granite is hard , as $granite goes ."]
    assert masked(rows, 2) == ["In $turkey , as $turkey says , turkey sells ."]


def test_links_alone(wiki):
    rows = wiki.build_corpus(
        {"Oslo": "Oslo is in [[Norway]], as Norway is."}, unlinked_mentions=False
    )
    assert masked(rows) == ["Oslo is in $norway , as Norway is ."]


def test_offsets_and_lost_content(wiki):
    second = {"text": "It is long. [[Yahoo! Japan]] paid 5.\nDone.", "gaps": [6]}
    rows = wiki.build_corpus({"First": "Ünï 😀.", "Empty": "", "Second": second})
    assert [(r["page_id"], r["start"], r["end"], r["lost_content"]) for r in rows] == [
        (1, 0, 6, False),
        (3, 0, 11, True),
        (3, 12, 32, False),
        (3, 33, 38, False),
    ]
    assert rows[2]["tokens"] == ["Yahoo", "!", "Japan", "paid", "5", "."]
    assert rows[2]["mentions"] == [
        {"start": 12, "end": 24, "gid": "$yahoo!_japan", "linked": True},
        {"start": 30, "end": 31, "gid": "$number", "linked": False},
    ]


def test_articles_without_text_are_an_error(wiki):
    with pytest.raises(FactscribeError, match="no sentences"):
        wiki.build_corpus({"Empty": ""})


def test_a_monstrous_page_is_still_masked(wiki):
    links = " ".join(f"[[Zed {number}]], Zed," for number in range(3000))
    [row] = wiki.build_corpus({"Noise": f"{links} {'($' * 50_000} and Zed 2999"})
    assert row["masked_tokens"][-4:] == ["(", "$", "and", "$zed_2999"]
