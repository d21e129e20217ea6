from collections import Counter

import pytest

from modeling.errors import FactscribeError
from pipelines import gkb_dataset
from pipelines.gkb.splits import held_out_pages, split_of
from pipelines.runner import RunnerSettings

FIELDS = {
    "location": "[[Bath]]",
    "architect": "[[Ann Lee]]",
    "opened": "May 1, 1931",
    "built": "1930",
    "height_m": "30",
    "warden": "Bo Park",
}
STATED = {
    "Elm Hall is in [[Bath]].": {("location", "Bath")},
    "Built in 1930, Elm Hall was designed by [[Ann Lee]].": {
        ("year built", "1930"),
        ("architect", "Ann Lee"),
    },
    "Elm Hall opened on 1 May 1931.": {("opening date", "1931-05-01")},
    "Elm Hall opened in 1931.": {("opening date", "1931")},
    "Elm Hall is 30 metres tall.": {("height", "30 (metres)")},
    "Elm Hall has as its warden Bo Park.": {("warden", "Bo Park")},
}
ONLY_MENTIONED = [
    "Elm Hall was visited by [[Ann Lee]] in 1930.",
    "Elm Hall is ten miles north of [[Bath]].",
    "Elm Hall is on a hill near the city of [[Bath]].",
    "Elm Hall is on Bath Road.",
    "Elm Hall is in [[Bath Spa University]].",
    "Elm Hall is 30 feet tall.",
    "Elm Hall opened on 9 June 1931.",
    "Elm Hall's garden was designed by [[Ann Lee]].",
    "Elm Hall replaced a barn built in 1930.",
    "Elm Hall was not built in 1930.",
    "The road to Elm Hall was built in 1930.",
    "It was built in 1930.",
]


def build(wiki, pages, **settings):
    wiki.build_corpus(pages)
    metadata = gkb_dataset.build(
        *(wiki.articles, wiki.catalog, wiki.corpus, wiki.gkb),
        gkb_dataset.GkbSettings(**settings),
        RunnerSettings(workers=1),
    )
    return metadata, {row["text"]: row for row in gkb_dataset.TABLE.rows(wiki.gkb)}


def hall(wiki, *sentences, **columns):
    infoboxes = [wiki.infobox("building", **FIELDS)]
    return {"text": "\n".join(sentences), "infoboxes": infoboxes, **columns}


def triples(row):
    return {tuple(triple.values()) for triple in row["triples"]}


def test_only_sentences_that_state_the_relation_are_paired(wiki):
    _, pairs = build(wiki, {"Elm Hall": hall(wiki, *STATED, *ONLY_MENTIONED)})
    assert {text: triples(row) for text, row in pairs.items()} == {
        wiki.linked(text)["text"]: {("Elm Hall", *fact) for fact in facts}
        for text, facts in STATED.items()
    }


def test_a_lower_confidence_admits_pronouns(wiki):
    _, pairs = build(wiki, {"Elm Hall": hall(wiki, "It was built in 1930.")}, min_confidence=0.5)
    assert triples(pairs["It was built in 1930."]) == {("Elm Hall", "year built", "1930")}


def test_second_hops_come_from_the_linked_page(wiki):
    sentences = "Elm Hall is in [[Bath]], England.", "Elm Hall is in [[Bath]] and not England."
    bath = {"text": "Bath is a city.", "infoboxes": [wiki.infobox("uk place", country="England")]}
    _, pairs = build(wiki, {"Elm Hall": hall(wiki, *sentences), "Bath": bath})
    first = ("Elm Hall", "location", "Bath")
    assert list(map(triples, pairs.values())) == [{first, ("Bath", "country", "England")}, {first}]


def test_coverage_falls_with_what_no_triple_holds(wiki):
    sentences = "Elm Hall was built in 1930.", "Elm Hall was built in 1930 for rich wool merchants."
    _, pairs = build(wiki, {"Elm Hall": hall(wiki, *sentences)})
    assert [row["coverage"] for row in pairs.values()] == [1.0, round(4 / 7, 3)]


def test_duplicates_and_sentences_with_gaps_are_dropped(wiki):
    text = "Elm Hall was built in 1930."
    pages = {
        "Elm Hall (Bath)": hall(wiki, text),
        "Elm Hall (Avon)": hall(wiki, text),
        "Oak Hall": hall(wiki, "Oak Hall was built in 1930 for.", gaps=[30]),
    }
    metadata, pairs = build(wiki, pages)
    assert list(pairs) == [text]
    assert (metadata["dropped_duplicates"], metadata["dropped_lost_content"]) == (1, 1)


def test_another_topic(wiki):
    infoboxes = [wiki.infobox("film", director="[[Ann Lee]]")]
    pages = {
        "Rain": {"text": "Rain is a film directed by [[Ann Lee]].", "infoboxes": infoboxes},
        "Elm Hall": hall(wiki, "Elm Hall was built in 1930."),
    }
    _, pairs = build(wiki, pages, infoboxes=("Infobox_Film",))
    assert list(map(triples, pairs.values())) == [{("Rain", "director", "Ann Lee")}]


def test_a_dump_may_lack_landmarks_but_not_a_chosen_topic(wiki):
    pages = {"Rain": "Rain is wet."}
    assert build(wiki, pages) == ({"pages": 0, "rows": 0}, {})
    with pytest.raises(FactscribeError, match=r"GKB is empty: 0 articles .* flim"):
        build(wiki, pages, infoboxes=("flim",))


def test_pages_are_split_by_title_and_held_out_even_without_pairs(wiki):
    titles = [f"Hall {number}" for number in range(5000)]
    shares = Counter(map(split_of, titles))
    assert [round(shares[split] / 500) for split in ("train", "dev", "test")] == [7, 1, 2]
    pages = {title: hall(wiki, f"{title} was built in 1930.") for title in titles[:10]}
    _, pairs = build(wiki, pages | {title: hall(wiki, "It is old.") for title in titles[10:30]})
    assert [row["split"] for row in pairs.values()] == list(map(split_of, titles[:10]))
    held_out = {n for n, title in enumerate(titles[:30], 1) if split_of(title) != "train"}
    assert held_out_pages(wiki.gkb) == held_out != set()
