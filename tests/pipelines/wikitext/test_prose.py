import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pipelines.wikitext.leftovers import count_leftovers
from pipelines.wikitext.prose import TangledMarkup, read_prose
from pipelines.wikitext.render import Renderer
from pipelines.wikitext.templates import load_templates


def read(wikitext):
    return read_prose(wikitext, load_templates())


def linked(spanned):
    return [(spanned["text"][s["start"] : s["end"]], s["target"]) for s in spanned["links"]]


@pytest.mark.parametrize(
    "markup",
    [
        "<ref name=a>Smith {{cite web|url=http://x.example|title=[[T]]}}</ref><REF name='a' />",
        "<ref>outer<ref>inner</ref> note</ref>",
        "{{efn|A note.{{sfn|Smith|2001}}<ref>x</ref>}}{{#tag:ref|Note|group=n}}",
        "{{Citation needed|date=May 2020}}<sup>[1]</sup>",
        "<!-- a <ref> {{ comment -->",
        "[[File:A.jpg|thumb|The [[Seine]] at [http://x.example dusk]]]",
        "[[Category:Towers]][[de:Turm]]",
        "\n{| class=wikitable\n|a\n{|\n|inner\n|}\n|{{nowrap|cell|}}\n|}\n",
        "\n{|\n|-\n| closed by a template\n{{end}}\n\n",
        "<table><tr><td><table><tr><td>in</td></tr></table>out</td></tr></table>",
        "\n<gallery>\nA.jpg|A caption here.\n</gallery>\n",
        "\n{{Unheard-of banner|date=2020}}\n__NOTOC__\n== A heading ==\n",
        "\n== References ==\nA book, 2001.\n=== Web ===\nA site, 2002.\n== More ==\n",
        "\n* A fragment\n:''For the film, see [[Tower (film)]].''\n'''A label'''\n\n",
    ],
)
def test_what_is_not_prose_goes_wholly(markup):
    prose = read(f"It is old.{markup} It is tall.")
    assert prose.text.replace("\n", " ") == "It is old. It is tall."
    assert prose.gaps == []


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''Ada''' ({{IPAc-en|ˈ|eɪ}}; born 1815) wrote.", "Ada (born 1815) wrote."),
        ("Ada (pronounced {{IPA-fr|ada}}) wrote.", "Ada wrote."),
        ("Ada (<ref>x</ref>) wrote <ref>y</ref>, and read <ref>z</ref>.", "Ada wrote, and read."),
        ("The ''Titanic'''s bow and ''Iéna''{{'}}s.", "The Titanic's bow and Iéna's."),
        ("It is 10<sup>6</sup>&nbsp;m<sup>2</sup> &amp; x < y.", "It is 10⁶ m² & x < y."),
        ("Type <nowiki>[[a|''b'']]</nowiki> or f().", "Type [[a|''b'']] or f()."),
        ("See [http://x.example the site].[http://y.example]", "See the site."),
        ("It&#x2009;is\t \u200b old\u00a0\u3000and&#10;ta\u00adll.", "It is old and tall."),
        ("One\nparagraph.\n\nAnother<br/>one.", "One paragraph.\nAnother one."),
        ("It has:\n* A whole sentence of its own.", "A whole sentence of its own."),
        ("It is old.<ref>a</ref><ref>b</ref>It is tall.", "It is old. It is tall."),
        ("He lived in Florida]] and [[Texas.", "He lived in Florida and Texas."),
    ],
)
def test_no_holes_are_left(wikitext, text):
    assert read(wikitext).text == text


def test_links_are_spans_with_titles():
    prose = read(
        "''[[new_york#Parks| NYC]]'' has [[park]]s, [[wikt:a|a]] [[Up: A Film]] [[#x|here]]."
    )
    assert prose.text == "NYC has parks, a Up: A Film here."
    assert linked(vars(prose)) == [("NYC", "New york"), ("parks", "Park"), ("Up: A Film",) * 2]


def test_lost_words_are_marked_where_they_were():
    prose = read("It is old. It cost {{mystery|5}} then. So <math>\\frac{a}{b}</math> holds.")
    assert prose.text == "It is old. It cost then. So holds."
    assert [prose.text[:gap].split()[-1] for gap in prose.gaps] == ["cost", "So"]
    assert prose.unknown == {"mystery": 1, "math tag": 1}


@pytest.mark.parametrize(
    "wikitext", ["It is said {{IPAc-en|eɪ}} here.", "We may now say that\n:<math>\\pi^2</math>"]
)
def test_a_sentence_that_needs_its_formula_or_pronunciation_is_marked(wikitext):
    assert len(read(wikitext).gaps) == 1


def test_a_link_that_lost_words_is_one_gap_and_no_link():
    prose = read("In [[A|a {{x}} b {{y}} c]]s, {{z}} or [[D]] it is.")
    assert (prose.text, prose.gaps) == ("In a b cs, or D it is.", [3, 10])
    assert linked(vars(prose)) == [("D", "D")]


def test_infoboxes_and_subject_names():
    prose = read(
        "{{Infobox_Building\n|architect={{ubl|[[A B|Ab]]|Cd}}<ref>x</ref>\n|cost={{mystery}} each\n"
        "|empty=\n|module={{Infobox NRHP|built=1900}}}}'''The Hall''' or '''Old Hall''' is old."
    )
    assert [box["name"] for box in prose.infoboxes] == ["building", "nrhp"]
    (architect,) = prose.infoboxes[0]["fields"]
    assert (architect["text"], linked(architect)) == ("Ab\nCd", [("Ab", "A B")])
    assert prose.subject_names == ["The Hall", "Old Hall"]


def test_unclosed_brackets_are_refused_before_tokenising():
    with pytest.raises(TangledMarkup, match="never closed"):
        read("}}" * 20_000 + "{{a|" * 20_000)


@pytest.mark.parametrize("opening", ["[[//a ", "[[[http://a ", "[[mailto:a "])
def test_nested_addresses_do_not_stall_the_tokenizer(opening):
    assert read(f"It is {opening * 50}x{']]' * 50} the end.").text.endswith("the end.")


PIECES = [
    *("[[", "]]", "{{", "}}", "{{nowrap|", "{{x}}", "[[A|b c]]", "''", "'''", "<br>", "<ref>"),
    *("</ref>", "&amp;", "word", "\n*", *"|=(),;.É \n"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_markup_gives_clean_text_and_spans_inside_it(pieces):
    prose = read("".join(pieces))
    assert prose.text.replace("\n", "").isprintable()
    offsets = [offset for link in prose.links for offset in (link["start"], link["end"])]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(prose.text) for offset in [*offsets, *prose.gaps])


@pytest.mark.parametrize(
    "fault", ["{{a}}", "[[a]]", "(; born)", "( )", "(a, )", "<ref>", "&nbsp;", "thumb|a", "''a''"]
)
def test_leftovers_are_counted_by_sentence(fault):
    counts = count_leftovers(f"This is clean (so far). This has {fault} in it.\nThis is clean.")
    assert counts == {"sentences": 3, "leftover_sentences": 1}


PIECES = "[[ ]] [ ] {{ }} {{{ }}} | = : ; &amp; a B http://c File: lang infobox [[a]] [[a|b]]"
PASSAGE = " so many plain words, and &amp; an entity; that the tokenizer never sees them "


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", PASSAGE]), max_size=14).map("".join))
@example("{{lang[[a]]|b|c}} [[d[[a]]]] {{{[[a]]}}}")
@example("{{lang|b|http://c[[a]]=d}}")
@example(f"http://c{PASSAGE}{{{{lang|b|{PASSAGE}1 }}}}{{{{{PASSAGE}[[a]] }}}}[[{PASSAGE}2 ]]")
@settings(max_examples=200)
def test_sparing_the_tokenizer_changes_nothing(wikitext):
    quick, slow = Renderer(load_templates()), Renderer(load_templates())
    assert (quick.render(wikitext), quick.infoboxes) == (slow._render(wikitext), slow.infoboxes)
