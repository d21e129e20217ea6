from pipelines import infobox_triples
from pipelines.runner import RunnerSettings


def test_main_infoboxes_become_a_typed_graph(wiki):
    def page(*boxes):
        return {"text": "It is old.", "infoboxes": boxes}

    album = wiki.infobox("album", producer="Cy Orr") | {"is_main": False}
    pages = {
        "Maze Run": page(wiki.infobox("vg", name="Maze Run", developer="[[Elm]] (1990–95)"), album),
        "Theft of the Orb": page(wiki.infobox("person", name="Anna Holt", spouse="Bo Park")),
        "Rain": page(),
    }
    wiki.build_catalog(pages, {"Elm": "Elm Software"})
    metadata = infobox_triples.build(
        wiki.articles, wiki.catalog, wiki.facts, RunnerSettings(workers=1)
    )
    assert list(infobox_triples.TABLE.rows(wiki.facts)) == [
        {
            "subject": "Maze Run",
            "predicate": "developer",
            "object": "Elm",
            "subject_type": "video game",
            "start": "1990",
            "end": "1995",
            "time": None,
            "role": None,
            "page_id": 1,
            "target": "Elm Software",
            "infobox": "vg",
        }
    ]
    assert metadata == {"rows": 1, "subjects": 1, "dropped_other_infoboxes": 2}
