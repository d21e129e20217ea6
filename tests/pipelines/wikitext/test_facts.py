import pytest

from pipelines.wikitext.facts import infobox_facts, subject_type
from pipelines.wikitext.prose import read_prose
from pipelines.wikitext.templates import load_templates


def boxes(wikitext):
    return read_prose(wikitext, load_templates()).infoboxes


def said(wikitext):
    """Each fact as `predicate = value`, with its qualifiers after a slash."""
    return [
        " / ".join([f"{fact.predicate} = {fact.value}", *filter(None, fact[3:])])
        for fact in infobox_facts(boxes(wikitext))
    ]


@pytest.mark.parametrize(
    ("fields", "facts"),
    [
        # A link is part of its value.
        ("occupation=[[Blues]] singer, poet", ["occupation = Blues singer", "occupation = poet"]),
        ("office=[[Mayor]] of [[Elm]]", ["office = Mayor of Elm"]),
        ("revenue=[[Euro|€]]3.1 million (2019)", ["revenue = €3.1 million / 2019"]),
        ("floorArea2=20 [[metre]]s", ["floor area = 20 metres"]),
        ("birth_place=near [[Elm]]", ["birth place = near Elm"]),
        # Only a list is cut.
        ("locale=Bath,<br>[[Avon (county)|Avon]]", ["location = Bath, Avon"]),
        ("owner=Oak Mills, Ltd., [[Ann Lee]]", ["owner = Oak Mills, Ltd.", "owner = Ann Lee"]),
        (
            "population_total=1,23,456|address=4, Oak Row",
            ["population = 1,23,456", "address = 4, Oak Row"],
        ),
        ("alma_mater=[[Oak College]], [[Elm]]", ["alma mater = Oak College, Elm"]),
        (
            "founder={{ublist|[[Ann Lee]] and [[Bo]]|Cy Orr}}",
            [f"founder = {n}" for n in ("Ann Lee", "Bo", "Cy Orr")],
        ),
        # Dates.
        ("opened=[[May 1]], [[1931]] in [[Elm]], Wales", ["opening date = May 1, 1931"]),
        ("founded=[[Elm]]|closed=1950 (planned)", []),
        ("version=[[N/A]]|operator=None, never completed.", []),
        (
            "birth_date={{Birth date and age|year=1950|month=3|day=4}}",
            ["birth date = March 4, 1950"],
        ),
        ("launch=1992|launch2=2008", ["launch date = 1992"]),
        # Units.
        ("mass=1.672(29) × 10<sup>-27</sup> kg|population=1,315,000<sup>3</sup>", []),
        ("isbn=ISBN 0-00-000000-2", ["ISBN = 0-00-000000-2"]),
        ("elevation-f=1,605|length=12", ["elevation = 1,605 ft"]),
        ("population_density_km2=385", ["population density = 385 per km2"]),
        ("height_ft=6|height_in=2", ["height = 6 ft 2 in"]),
        # What is over says so, or is left out.
        (
            "tenants=Rovers (1893–99)<br>City<br>(1900–present)",
            ["tenant = Rovers / 1893 / 1899", "tenant = City / 1900"],
        ),
        ("owner=Ann Lee (formerly)<br>Former:<br>Bo Park", []),
        ("spouse={{marriage|Ann Lee|1950|1960|end=div}}", ["spouse = Ann Lee / 1950 / 1960"]),
        ("years1=2001–2004|clubs1=[[Elm FC]]|caps1=9", ["club = Elm FC / 2001 / 2004"]),
        (
            "pastteams=Rovers (1990–94)<br>City (1995–present)",
            ["former team = Rovers / 1990 / 1994", "team = City / 1995"],
        ),
        ("awards=2× Gold Cup (2006, 2008)|headquarters=Elm¹", ["award = 2× Gold Cup"]),
        # Companions.
        ("leader_title1=Mayor|leader_name1=[[Ann Lee]]", ["leader = Ann Lee / Mayor"]),
        ("leader_title=Parliament|leader_name=[[Elm North]]|religion=then Quaker", []),
        ("subdivision_type=Country|subdivision_name={{NZL}}", ["country = New Zealand"]),
        ("established_title=Abandoned|established_date=1900", []),
        ("starring=[[Ann Lee]] as Bo", ["starring = Ann Lee / Bo"]),
        (
            "label=[[Elm Records]]|position=[[Midfielder]]",
            ["label = Elm Records", "position = Midfielder"],
        ),
        (
            "num_employees={{IncreaseNeutral}} 1,200|debutteam=Elm",
            ["number of employees = 1,200", "debut team = Elm"],
        ),
        (
            "area_water_km2=3|asst_coach=Bo Park",
            ["water area = 3 km2", "assistant coach = Bo Park"],
        ),
        # No facts.
        (
            "number_of_rooms=Oak Suite|opentheme=Written by [[Bo Park]]|operator=1797–1805 [[Elm]]",
            [],
        ),
        ("image=A.jpg|map_caption=Map|latd=5|name=Hall|website=x|parking=Yes|pfr=LeeAn01", []),
        ("awards=[[List of awards won by Ann Lee|Awards]]|1blankname=Aide|1namedata=Bo Park", []),
    ],
)
def test_fields_become_facts(fields, facts):
    assert said(f"{{{{Infobox building|{fields}}}}}") == facts


def test_a_value_has_a_target_only_if_the_link_names_it():
    fields = "place=[[Troy (Ohio)|Troy]], Ohio|architect=[[A. Lee|Ann Lee]]|type=[[Stone]] hall"
    facts = infobox_facts(boxes(f"{{{{Infobox building|{fields}}}}}"))
    assert [fact.target for fact in facts] == ["Troy (Ohio)", "A. Lee", None]


@pytest.mark.parametrize(
    ("wikitext", "facts"),
    [
        ("{{Infobox film|director=Ann}}{{Infobox album|producer=Bo}}", ["director = Ann"]),
        ("'''Rain''' is a film.\n== Music ==\n{{Infobox album|producer=Bo}}", []),
        (
            "'''Rain''' is old.\n== Facts ==\n{{Infobox film|name=Rain|director=Ann}}",
            ["director = Ann"],
        ),
        ("{{Infobox church|module={{Infobox NRHP|built=1900}}}}", ["year built = 1900"]),
        ("{{Speciesbox|genus=Orla|species=O. alba}}", ["genus = Orla", "species = Orla alba"]),
        ("{{#invoke:Infobox military conflict|main|place=[[Elm]]}}", ["location = Elm"]),
        ("{{Infobox officeholder|president=Bo Park|issue=Cy Lee}}", ["children = Cy Lee"]),
    ],
)
def test_only_the_subjects_own_box_gives_facts(wikitext, facts):
    assert said(wikitext) == facts


@pytest.mark.parametrize(
    ("box", "expected"),
    [
        ("Infobox VG|genre=Maze", ("video game", False)),
        ("Infobox lute maker|birth_date=1700", ("person", True)),
        ("Infobox TX state highway|route=9", ("state highway", False)),
        ("Infobox world's tallest building|height=9 m", ("building", False)),
        ("Infobox xyz 2|genre=Maze", ("", False)),
    ],
)
def test_a_box_gives_a_readable_type_or_none(box, expected):
    assert subject_type(boxes(f"{{{{{box}}}}}")) == expected


@pytest.mark.parametrize("joint", [", ", "<br>"])
def test_a_field_of_endless_links_is_cut_short(joint):
    links = joint.join(f"[[Town {number}]]" for number in range(20_000))
    assert len(said(f"{{{{Infobox road|cities={links}|tenants={links}}}}}")) <= 400
