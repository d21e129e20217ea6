from collections import Counter

import pytest

from modeling.errors import FactscribeError
from pipelines import gkb_dataset
from pipelines.gkb_review import Decision, apply_decisions
from pipelines.mining.splits import held_out_pages, split_of
from pipelines.runner import RunnerSettings

HALL = {
    "location": "[[Bath]]",
    "architect": "[[Ann Lee]]",
    "opened": "May 1, 1931",
    "built": "1930",
    "height_m": "30",
    "building_type": "Manor",
}
FILM = {
    "director": "[[Bo Park]]",
    "writer": "[[Bo Park]]",
    "starring": "Cy Orr\nDi Fox",
    "released": "1999",
}
TEACHING = {
    "building": """{0} is in [[Bath]]. {0} was designed by [[Ann Lee]]. {0} was built in 1930.
        {0} opened on 1 May 1931. {0} is 30 metres tall.""",
    "film": "{0} was directed by [[Bo Park]]. {0} was written by [[Bo Park]]. {0} stars Cy Orr.",
}
# Each sentence, what is left of it, and its facts.
CUT = {
    "Elm Hall (pronounced elm) is a big house in [[Bath]], where it is much loved.": (
        "Elm Hall is in Bath.",
        ["location = Bath"],
    ),
    "Built in 1930 for a wool merchant, Elm Hall was designed by the young [[Ann Lee]].": (
        "Elm Hall was built in 1930 and designed by Ann Lee.",
        ["year built = 1930", "architect = Ann Lee"],
    ),
    "It opened to the public on 1 May 1931.": (
        "Elm Hall opened on 1 May 1931.",
        ["opening date = 1931-05-01"],
    ),
    "In 1931, the hall opened.": ("Elm Hall opened in 1931.", ["opening date = 1931"]),
    "Elm Hall is 30 metres tall and has a moat.": (
        "Elm Hall is 30 metres tall.",
        ["height = 30 (metres)"],
    ),
    "Elm Hall is in [[Bath]], England, near a river.": (
        "Elm Hall is in Bath, England.",
        ["location = Bath", "country = England"],
    ),
    "Rain was written and directed by [[Bo Park]] and stars Cy Orr.": (
        "Rain was written and directed by Bo Park and stars Cy Orr.",
        ["writer = Bo Park", "director = Bo Park", "starring = Cy Orr"],
    ),
    "Rain is a 1999 silent film written and directed by [[Bo Park]] "
    "and starring Cy Orr, Al Day and Di Fox.": (
        "Rain is a 1999 film written and directed by Bo Park and starring Cy Orr and Di Fox.",
        [
            *("release date = 1999", "type = film", "writer = Bo Park", "director = Bo Park"),
            *("starring = Cy Orr", "starring = Di Fox"),
        ],
    ),
}
ONLY_MENTIONED = [
    "Oak Hall was visited by [[Ann Lee]] in 1930.",
    "Oak Hall is ten miles north of [[Bath]].",
    "Oak Hall is on a hill near the city of [[Bath]].",
    "Oak Hall is in Bath Road.",
    "Oak Hall is in [[Bath Spa University]].",
    "Oak Hall is 30 feet tall.",
    "Oak Hall opened on 9 June 1931.",
    "Oak Hall's garden was designed by [[Ann Lee]].",
    "Oak Hall replaced a barn built in 1930.",
    "Oak Hall was not built in 1930.",
    "Oak Hall may have been built in 1930.",
    "The road to Oak Hall was built in 1930.",
]


def build(wiki, **settings):
    sources = wiki.articles, wiki.facts, wiki.corpus, wiki.phrasebook
    out, chosen = getattr(wiki, f"gkb{len(settings)}"), gkb_dataset.GkbSettings(**settings)
    metadata = gkb_dataset.build(*sources, out, chosen, RunnerSettings(workers=1))
    return metadata, list(gkb_dataset.TABLE.rows(out))


@pytest.fixture(scope="module")
def built(new_wiki):
    wiki = new_wiki()

    def page(infobox, *sentences, **columns):
        box = wiki.infobox(infobox, **(HALL if infobox == "building" else FILM))
        return {"text": "\n".join(sentences), "infoboxes": [box], **columns}

    pages = {
        f"{infobox.title()} {n}": page(
            infobox, " ".join(text.split()).format(f"{infobox.title()} {n}")
        )
        for infobox, text in TEACHING.items()
        for n in range(20)
    }
    *halls, credits, film = CUT
    pages |= {
        "Elm Hall": page("building", *halls),
        "Elm Hall (Avon)": page("building", halls[0]),
        "Rain": page("film", film, credits),
        "Oak Hall": page("building", *ONLY_MENTIONED),
        "Ash Hall": page("building", "Ash Hall was built in 1930 for.", gaps=[30]),
        "Bath": {"text": "Bath is a city.", "infoboxes": [wiki.infobox("city", country="England")]},
    }
    wiki.build_phrasebook(pages)
    wiki.summary, wiki.made = build(wiki)
    return wiki


def test_a_sentence_is_cut_to_the_words_that_state_its_facts(built):
    found = {
        row["sentence"]: (
            row["text"],
            [f"{t['predicate']} = {t['object']}" for t in row["triples"]],
        )
        for row in built.made
        if row["title"] in ("Elm Hall", "Rain", "Oak Hall")
    }
    assert found == {built.linked(sentence)["text"]: pair for sentence, pair in CUT.items()}
    assert built.summary["with_second_hop"] == 1


def test_duplicates_and_sentences_with_gaps_are_dropped(built):
    assert (built.summary["dropped_duplicates"], built.summary["dropped_lost_content"]) == (1, 1)
    assert {"Elm Hall (Avon)", "Ash Hall"}.isdisjoint(row["title"] for row in built.made)


def test_landmarks_are_scored_unless_a_topic_is_chosen(built):
    assert {(row["subject_type"], row["is_scored"]) for row in built.made} == {
        ("building", True),
        ("film", False),
    }
    _, pairs = build(built, infoboxes=("Infobox_Film",))
    assert {(row["subject_type"], row["is_scored"]) for row in pairs} == {("film", True)}
    with pytest.raises(FactscribeError, match=r"GKB is empty: 0 articles .* flim"):
        build(built, infoboxes=("flim",), min_confidence=0.5)


def test_a_pair_falls_with_a_rejected_frame_unless_it_was_accepted(built, tmp_path):
    spared, *others = (row for row in built.made if row["text"].endswith("metres tall."))
    decisions = {spared["frames"][0]: Decision("rejected"), spared["key"]: Decision("accepted")}
    metadata = apply_decisions(built.gkb0, str(tmp_path), decisions, reviewed_only=False)
    assert (metadata["dropped_rejected"], metadata["decisions_without_a_pair"]) == (len(others), 0)


def test_pages_are_split_by_title_and_held_out_even_without_pairs(built):
    for infobox, twentieths in (("building", [14, 2, 4]), ("film", [18, 1, 1])):
        shares = Counter(split_of(f"Page {number}", infobox) for number in range(10_000))
        assert [round(shares[split] / 500) for split in ("train", "dev", "test")] == twentieths
    held_out = {row["page_id"] for row in built.made if row["split"] != "train"}
    assert set() < held_out <= held_out_pages(built.gkb0)
    assert held_out_pages(built.gkb0).isdisjoint(
        r["page_id"] for r in built.made if r["split"] == "train"
    )
