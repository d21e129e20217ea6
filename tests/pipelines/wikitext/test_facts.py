import pytest

from pipelines.wikitext.facts import infobox_facts
from pipelines.wikitext.prose import read_prose
from pipelines.wikitext.templates import load_templates


@pytest.mark.parametrize(
    ("field", "facts"),
    [
        (
            "locale=Bath, [[Avon (county)|Avon]]",
            [("location", "Bath", None), ("location", "Avon", "Avon (county)")],
        ),
        ("place=[[Troy, Ohio]]", [("location", "Troy, Ohio", "Troy, Ohio")]),
        ("opened=[[May 1]], [[1931]]", [("opening date", "May 1, 1931", None)]),
        (
            "tenants=Rovers (1893, [[1900]])<br>City",
            [("tenant", "Rovers", None), ("tenant", "City", None)],
        ),
        ("elevation-f=1,605", [("elevation", "1,605 ft", None)]),
        ("floorArea2=20 [[metre]]s", [("floor area", "20 metres", None)]),
        ("image=A.jpg|map_caption=Map|latd=5|name=Hall|website=x|parking=Yes", []),
    ],
)
def test_fields_become_facts(field, facts):
    infoboxes = read_prose(f"{{{{Infobox building|{field}}}}}", load_templates()).infoboxes
    assert list(infobox_facts(infoboxes)) == facts
