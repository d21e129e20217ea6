"""Wikidata, schema.org, DBpedia and CIDOC-CRM, each with no mapping of the user's."""

import datetime
import json

import pytest

from modeling.kg.graph import Entity
from modeling.kg.readers import read_graphs, wikibase
from modeling.kg.readers.nodes import PREFIXES

START = "@prefix : <http://e.org/> .\n" + "".join(
    f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in PREFIXES.items()
)


def facts(record):
    """Without the subject, and with any qualifiers."""
    return {(p, o, *qualifiers) for (_, p, o), qualifiers in record.graph.statements}


def snak(value):
    if value in ("somevalue", "novalue"):
        return {"snaktype": value}
    if isinstance(value, str):
        kind, value = "wikibase-entityid", {"id": value}
    else:
        kind = "time" if "time" in value else "quantity"
    return {"snaktype": "value", "datavalue": {"type": kind, "value": value}}


def time(date, precision=9, calendar="Q1985727"):
    model = PREFIXES["wd"] + calendar
    return {"time": f"{date}T00:00:00Z", "precision": precision, "calendarmodel": model}


def amount(number, unit=None):
    return {"amount": number, "unit": PREFIXES["wd"] + unit if unit else "1"}


def claim(value, rank="normal", **qualifiers):
    qualifiers = {key: [snak(each)] for key, each in qualifiers.items()}
    return {"mainsnak": snak(value), "rank": rank, "qualifiers": qualifiers}


def item(identifier, label, **claims):
    labels = {"en": {"language": "en", "value": label}}
    return {"type": "item", "id": identifier, "labels": labels, "claims": claims}


@pytest.fixture
def wikidata(records):
    """The record of Q900, in a dump that names Q901 to Q904 too."""

    def read(**claims):
        others = [item(f"Q90{n}", name) for n, name in enumerate(("Ash", "Elm", "Fir", "Oak"), 1)]
        lines = ",\n".join(map(json.dumps, [item("Q900", "Livia", **claims), *others]))
        [record] = records("dump.json", f"[\n{lines}\n]\n")
        return record

    return read


def test_ranks_decide_what_holds(wikidata):
    record = wikidata(
        P36=[claim("Q901", "preferred"), claim("Q902", P582=time("+1900-00-00"))],
        P17=[claim("Q903", "deprecated"), claim("Q142")],
        P1082=[
            claim(amount("+5"), P585=time("+1990-00-00")),
            claim(amount("+7"), P585=time("+2020-00-00")),
        ],
    )
    assert facts(record) == {
        ("capital", "Ash"),
        ("country", "France"),
        ("population", "7", ("time", "2020")),
    }
    assert record.left_out == {"superseded": 3}
    assert not record.graph.cut_lists


def test_what_has_ended_says_so_and_what_is_doubtful_is_not_said(wikidata):
    record = wikidata(
        P26=[
            claim("Q901", "preferred"),
            claim("Q902", P580=time("+1990-05-00", 10), P582="somevalue"),
        ],
        P22=[claim("Q903", P1480="Q18122778")],
        P569=[claim(time("+1950-00-00"), P1480="Q5727902")],
        P570=[claim("somevalue")],
    )
    assert facts(record) == {
        ("spouse", "Ash"),
        ("spouse", "Elm", ("start", "1990-05"), ("ended", "true")),
        ("date of birth", "1950", ("circa", "true")),
    }
    assert record.left_out == {"uncertain": 1, "unnamed": 1}
    assert record.graph.entity("Livia").ended


def test_a_quantity_has_its_unit_or_is_not_said(wikidata):
    record = wikidata(P2048=[claim(amount("+1.6", "Q11573"))], P2067=[claim(amount("+9", "Q404"))])
    assert facts(record) == {("height", "1.6 metres")}
    assert record.left_out == {"unlabelled": 1}


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (time("+1900-00-00", 7), ("19th century",)),
        (time("-0450-00-00", 7), ("5th century BCE",)),
        (time("+1995-01-01", 8), ("1990s",)),
        (time("-0044-03-15", 11, "Q1985786"), ("0044-03-15 BCE",)),
        (time("+1642-12-25", 11, "Q1985786"), ("1642-12-25", ("calendar", "Julian"))),
    ],
)
def test_a_date_is_as_precise_as_its_statement(wikidata, value, said):
    assert facts(wikidata(P569=[claim(value)])) == {("date of birth", *said)}


@pytest.mark.parametrize(
    ("in_rdf", "in_json"),
    [
        ((1643, 1, 4), (1642, 12, 25)),  # Newton's birth
        ((1582, 10, 15), (1582, 10, 5)),
        ((1917, 11, 7), (1917, 10, 25)),
        ((1700, 3, 11), (1700, 2, 29)),
        ((-43, 3, 13), (-44, 3, 15)),  # Caesar's death
    ],
)
def test_the_rdfs_gregorian_dates_become_julian_again(in_rdf, in_json):
    assert wikibase.rdf_time(*in_rdf, 11, julian=True) == wikibase.time(*in_json, 11, julian=True)


def test_a_bad_entity_in_a_dump_is_located(triples):
    good = json.dumps(item("Q1", "Ada", P17=[claim("Q142")]))
    refused, graph = triples("dump.json", f'[\n{good},\n{{"id": "Q2", "claims": {{"P1": [3]}}}}\n]')
    assert "line 3: not an entity" in refused
    assert graph == [("Ada", "country", "France")]


def test_media_files_are_counted(records):
    commons = "http://commons.wikimedia.org"
    [record] = records("a.ttl", START + f"""
        wd:Q64 rdfs:label "Berlin" ; wdt:P17 wd:Q183 ; wdt:P3896 <{commons}/data/main/Data:B.map> ;
            wdt:P443 <{commons}/wiki/Special:FilePath/B.wav> .
    """)  # fmt: skip
    assert (facts(record), record.left_out) == ({("country", "Germany")}, {"URL": 2})


@pytest.fixture
def page(records):
    def read(kind, **properties):
        document = {"@context": "https://schema.org", "@type": kind, "name": "X", **properties}
        [record] = records("a.jsonld", json.dumps(document))
        return record

    return read


def offer(price, currency, **more):
    return {"@type": "Offer", "price": price, "priceCurrency": currency, **more}


def test_enumerations_are_facts(page):
    offers = offer("20", "GBP", availability="https://schema.org/SoldOut")
    record = page("Event", eventStatus="https://schema.org/EventCancelled", offers=offers)
    assert facts(record) == {
        ("eventStatus", "cancelled"),
        ("availability", "sold out"),
        ("price", "20 GBP"),
    }


def test_each_offer_keeps_its_values_together(page):
    record = page(
        "Product",
        offers=[offer("40", "USD", availability="InStock"), offer("5900", "JPY", sku="7")],
    )
    assert facts(record) == {("price", "40 USD"), ("price", "5900 JPY")}
    assert record.left_out == {"detail": 2}


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        (
            "address",
            {"streetAddress": "1 High St", "addressLocality": "York", "addressCountry": "GB"},
            ("address", "1 High St, York, United Kingdom"),
        ),
        (
            "weight",
            {"@type": "QuantitativeValue", "value": 2, "unitCode": "KGM"},
            ("weight", "2 kg"),
        ),
        (
            "aggregateRating",
            {"ratingValue": 4.5, "reviewCount": 9},
            ("rating", "4.5", ("out of", "5"), ("review count", "9")),
        ),
        (
            "openingHours",
            ["Mo-Th 09:00-17:00", "Fr 09:00-17:00"],
            ("opening hours", "Monday to Friday from 9:00 to 17:00"),
        ),
        (
            "member",
            {"@type": "OrganizationRole", "member": {"name": "Al"}, "endDate": "1977"},
            ("member", "Al", ("end", "1977")),
        ),
        (
            "openingHours",
            ["Fr-Sa 17:00-22:00", "Mo-Sa 11:00-14:30"],
            (
                "opening hours",
                "Monday to Thursday from 11:00 to 14:30, and Friday and Saturday from 11:00 to "
                "14:30 and from 17:00 to 22:00",
            ),
        ),
        (
            "member",
            {"@type": "OrganizationRole", "member": {"name": "Al"}, "roleName": "Drums"},
            ("member", "Al", ("playing", "drums")),
        ),
        ("location", {"streetAddress": "1 High St"}, ("address", "1 High St")),
        ("slogan", "Fish &amp; <b>chips</b>", ("slogan", "Fish & chips")),
        ("inLanguage", "en-GB", ("inLanguage", "English")),
    ],
)
def test_a_nested_node_or_a_code_is_one_readable_value(page, name, value, said):
    assert facts(page("Organization", **{name: value})) == {said}


def test_a_document_a_line_is_about_its_main_entity(triples):
    def line(**document):
        return json.dumps({"@context": "https://schema.org", **document}) + "\n"

    book = {"@type": "Book", "@id": "#it", "name": "Emma", "author": {"name": "Jane Austen"}}
    content = line(**{"@type": "WebPage", "name": "Shop", "mainEntity": book}) + "{oops}\n"
    content += line(**{"@type": "Book", "@id": "#it", "name": "Kim", "numberOfPages": 3})
    content += line(**{"@type": "GiveAction", "agent": {"name": "Al"}, "object": {"name": "Kim"}})
    emma, refused, kim, gift = triples("pages.jsonl", content)
    assert (emma, kim) == ([("Emma", "author", "Jane Austen")], [("Kim", "numberOfPages", "3")])
    assert "line 2: not valid JSON" in refused
    assert gift == [("Al", "GiveAction", "Kim")]


def test_dbpedia_loses_its_twins_markup_and_housekeeping(records):
    [record] = records("a.ttl", START + """
        <http://dbpedia.org/resource/Heat_(1995_film)> a dbo:Work, dbo:Film, schema:Movie,
                <http://dbpedia.org/class/yago/1995Films>, wd:Q11424 ;
            dbo:director dbr:Michael_Mann ; dbp:director "Michael Mann"@en ;
            dbo:runtime "10200.0"^^xsd:double ; dbo:language dbr:English_language ;
            dbo:budget "6.0E7"^^<http://dbpedia.org/datatype/usDollar> ;
            dbo:distributor "22px|Warner" ;
            dcterms:subject <http://dbpedia.org/resource/Category:X> .
    """)  # fmt: skip
    assert record.graph.entity(record.graph.topic) == Entity("Heat", "film")
    assert facts(record) == {
        ("director", "Michael Mann"),
        ("runtime", "170 minutes"),
        ("original language of film or TV show", "English"),
        ("budget", "60000000 USD"),
    }
    assert record.left_out == {"implied": 1, "markup": 1, "housekeeping": 1}


def test_a_year_and_a_country_are_said_with_the_date_and_the_town(records):
    [record] = records("a.ttl", START + """
        dbr:Ada dbo:birthYear "1815"^^xsd:gYear ; dbo:birthDate "1815-12-10"^^xsd:date ;
            dbo:birthPlace dbr:England, dbr:London, dbr:United_Kingdom .
    """)  # fmt: skip
    assert facts(record) == {("birthDate", "1815-12-10"), ("birthPlace", "London, England")}


def test_a_tournament_of_a_past_year_is_over(records):
    content = START + "dbr:{}_Open a dbo:Event ; dbo:city dbr:Prague ."
    for year, is_over in ((2011, True), (datetime.date.today().year + 1, False)):
        [record] = records("a.ttl", content.format(year))
        assert record.graph.entity(f"{year} Open").ended is is_over


def test_cidoc_crm_has_a_text_for_each_work_and_artist_and_none_for_their_parts(records):
    work, artist = records("a.ttl", START + """
        :o1 a crm:E22_Man-Made_Object ; crm:P102_has_title [ a crm:E35_Title ; rdf:value "Dusk" ] ;
            crm:P2_has_type :t ; crm:P108i_was_produced_by :p ; crm:P67i_is_referred_to_by :m, :r .
        :t a crm:E55_Type ; rdfs:label "Paintings" .
        :m a crm:E33_Linguistic_Object ; crm:P2_has_type aat:300264237 ; rdf:value "Oil on canvas" .
        :r a crm:E33_Linguistic_Object ; crm:P2_has_type aat:300055547 ; rdf:value "(c) Estate" .
        :p a crm:E12_Production ; rdfs:label "Making of Dusk" ; crm:P14_carried_out_by :a7 ;
            crm:P4_has_time-span [ a crm:E52_Time-Span ; rdfs:label "ca. 1900-1910" ] .
        :a7 a crm:E21_Person ; rdfs:label "Mira Holt" ; crm:P2_has_type [ rdfs:label "Female" ] ;
            crm:P100i_died_in [ a crm:E69_Death ; crm:P4_has_time-span [ a crm:E52_Time-Span ;
                crm:P82a_begin_of_the_begin "1950-01-01" ;
                crm:P82b_end_of_the_end "1950-12-31" ] ] .
    """)  # fmt: skip
    assert work.graph.entity("Dusk") == Entity("Dusk", "painting")
    made = {("creator", "Mira Holt"), ("date created", "c. 1900–1910"), ("medium", "Oil on canvas")}
    assert facts(work) == made
    assert artist.graph.entity("Mira Holt") == Entity("Mira Holt", "artist", "female")
    assert set(artist.graph.triples) == {
        ("Mira Holt", "date of death", "1950"),
        ("Dusk", "creator", "Mira Holt"),
    }


def test_annotations_and_nested_periods_are_qualifiers(records):
    [record] = records("a.ttl", START + """
        :Priya :worksAt :Northwind {| :since 2012 ; :until 2018 ; :confidence 0.9 |} ;
            :livesIn [ :place :York ; :until 2001 ] .
        << :Priya :worksAt :Acme >> :claimedBy :Bo .
    """)  # fmt: skip
    assert facts(record) == {
        ("worksAt", "Northwind", ("since", "2012"), ("until", "2018")),
        ("livesIn", "York", ("until", "2001")),
    }
    assert record.left_out == {"qualifier": 1, "not asserted": 1}


@pytest.mark.parametrize(
    ("literal", "said"),
    [
        ('"1950-03-04+02:00"^^xsd:date', "1950-03-04"),
        ('"1950-03-01T00:00:00Z"^^xsd:dateTime', "1950-03-01"),
        ('"1921-00-00"^^xsd:date', "1921"),
        ('"-0043"^^xsd:gYear', "44 BCE"),
    ],
)
def test_a_date_loses_its_padding(triples, literal, said):
    assert triples("a.ttl", f"{START}:a :b {literal} .") == [[("a", "b", said)]]


def test_blank_nodes_of_two_files_stay_apart(saved):
    files = [saved(f"{n}.ttl", f"{START}:{n} :site _:b . _:b :tag '{n}' .") for n in ("Ash", "Elm")]
    assert [g.triples for g in read_graphs(files)] == [
        ((n, "site tag", n),) for n in ("Ash", "Elm")
    ]


def test_an_amenity_that_a_place_lacks_is_not_said_as_one_it_has(page):
    amenities = [{"name": "Pool", "value": False}, {"name": "Sauna", "value": True}]
    assert facts(page("Hotel", amenityFeature=amenities)) == {("amenityFeature", "Sauna")}


def test_a_person_whom_dbpedia_also_types_as_a_species_is_a_person(records):
    types = "dbo:Person, dbo:Politician, dbo:Animal, dbo:Eukaryote, dbo:Species"
    [record] = records("a.ttl", f"{START}dbr:Bo a {types} ; dbo:party dbr:Labour .")
    assert record.graph.entity("Bo").type == "politician"


def test_dates_of_birth_that_disagree_give_what_is_sure(wikidata):
    days = [claim(time("+1340-03-02", 11)), claim(time("+1340-05-02", 11))]
    assert facts(wikidata(P569=days)) == {("date of birth", "1340")}
    days.append(claim(time("+1343-00-00")))
    assert facts(wikidata(P569=days)) == {("date of birth", "c. 1340")}


def test_an_action_that_is_only_possible_is_not_said_as_done(triples):
    action = {"@type": "BuyAction", "agent": {"name": "Al", "award": "Cup"}, "object": "Kim"}
    document = {"@context": "https://schema.org", "name": "Shop", "potentialAction": action}
    assert triples("a.jsonld", json.dumps(document), about=("Al",)) == [[("Al", "award", "Cup")]]


def test_an_article_is_published_in_the_journal_above_its_issue(page):
    issue = {"issueNumber": 4, "isPartOf": {"@type": "Periodical", "name": "Nature"}}
    record = page("ScholarlyArticle", isPartOf=issue, author="Carlyle, Allyson")
    assert facts(record) == {("published in", "Nature"), ("author", "Allyson Carlyle")}


def test_a_measured_variable_is_said_by_its_name_and_not_its_range(page):
    variable = {"@type": "PropertyValue", "name": "latitude", "minValue": 15, "maxValue": 45}
    assert facts(page("Dataset", variableMeasured=variable)) == {("variableMeasured", "latitude")}


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Nov. 3, 1921", "1921-11-03"),
        ("1850 (?)", "c. 1850"),
        ("1982\\n1985", "1982"),
        ("after 1850 (?)", None),
        ("n.d.", None),
    ],
)
def test_a_curators_date_keeps_its_doubt(triples, written, said):
    [graph] = triples("a.ttl", START + f"""
        :Dusk rdfs:label "Dusk" ; crm:P45_consists_of :oil ; crm:P108i_was_produced_by [
            crm:P4_has_time-span [ a crm:E52_Time-Span ; rdfs:label "{written}" ] ] .
    """)  # fmt: skip
    assert {p: o for _, p, o in graph}.get("date created") == said


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ({"name": "Hall", "address": "1 High St"}, "2027-04-10T19:00"),
        ({"name": "Zoom"}, "2027-04-10T19:00-04:00"),
    ],
)
def test_a_time_is_local_only_where_the_event_has_an_address(page, place, said):
    record = page("Event", startDate="2027-04-10T19:00-04:00", location=place)
    assert ("startDate", said) in facts(record)


def test_a_games_author_made_it_and_a_full_list_needs_no_count(page):
    assert facts(page("VideoGame", author="Acme")) == {("creator", "Acme")}
    assert facts(page("MusicAlbum", numTracks=1, track="A")) == {("track", "A")}
    assert ("numTracks", "8") in facts(page("MusicAlbum", numTracks=8, track="A"))


@pytest.mark.parametrize(
    ("turtle", "said"),
    [
        (
            'a dbo:Politician ; dbo:activeYearsStartDate "1861-03-04" ; '
            'dbo:activeYearsEndDate "1863-03-03"',
            ("years in office", "1861–1863"),
        ),
        ("a dbo:Writer ; dbo:language dbr:Japanese_people", ("writing language", "Japanese")),
        ("a dbo:Event ; dbo:location dbr:York, dbr:Ouse_Arena", ("location", "Ouse Arena, York")),
        ("a dbo:Building ; dbo:location dbr:Ely, dbr:State_Route_5", ("location", "Ely")),
    ],
)
def test_dbpedias_links_are_said_in_their_infoboxs_sense(records, turtle, said):
    [record] = records("a.ttl", f"{START}dbr:X {turtle} .", about=("X",))
    assert facts(record) == {said}


@pytest.mark.parametrize(
    ("kind", "given", "name"),
    [
        ("Event", "SOLD OUT! Gala", "Gala"),
        ("Book", "SOLD OUT! Gala", "SOLD OUT! Gala"),
        ("Movie", "Dusk : a life [videorecording] / directed by Al Bo.", "Dusk: a life"),
        ("Product", "Large green jacket", "the large green jacket"),
        ("Product", "Aurora kettle", "Aurora kettle"),
    ],
)
def test_a_name_loses_what_a_page_or_a_catalogue_adds(page, kind, given, name):
    status = {"eventStatus": "EventPostponed"} if kind == "Event" else {"award": "Cup"}
    assert page(kind, name=given, **status).graph.topic == name


@pytest.mark.parametrize(
    ("about", "said"),
    [
        ("Haydn, Joseph, 1732-1809.", ["Joseph Haydn"]),
        ("Psychological fiction, French", []),
        ("Metrology", ["metrology"]),
        ("Austin, Texas", ["Austin, Texas"]),
        (["Catalog", "Works"], []),
    ],
)
def test_a_subject_heading_is_said_only_as_a_phrase(page, about, said):
    assert [o for p, o in facts(page("Book", author="Al", about=about)) if p == "about"] == said


@pytest.mark.parametrize(
    ("kind", "given", "said"),
    [
        ("Event", {"name": "Al and Bo", "performer": ["Al", "Bo"], "sponsor": "Cy"}, {"Cy"}),
        ("Event", {"name": "Al Live", "performer": ["Al", "Bo"]}, {"Al", "Bo"}),
        (
            "Event",
            {"startDate": "2020-03-01T09:00", "endDate": "2020-03-04T23:59"},
            {"2020-03-01", "2020-03-04"},
        ),
        ("Invoice", {"paymentStatus": "PaymentComplete", "paymentDueDate": "2020"}, {"complete"}),
        ("Product", {"offers": offer("5", "EUR", itemCondition="NewCondition")}, {"5 EUR"}),
        (
            "Product",
            {"offers": offer("5", "EUR", itemCondition="UsedCondition")},
            {"5 EUR", "used"},
        ),
        ("Product", {"weight": ["1 kg", "2 kg"], "brand": "Cy"}, {"Cy"}),
        (
            "Course",
            {"provider": "Cy", "offers": [offer(n, "EUR", category=n) for n in ("1", "2")]},
            {"Cy"},
        ),
    ],
)
def test_what_a_page_repeats_or_cannot_tell_apart_is_counted(page, kind, given, said):
    assert {value for _, value, *_ in facts(page(kind, **given))} == said


def test_what_is_no_longer_valid_has_ended(page):
    for day, has_ended in (("2020-01-01", True), ("2999-01-01", False)):
        assert page("FinancialIncentive", validThrough=day).graph.entity("X").ended is has_ended


def test_a_rating_belongs_to_what_is_rated(page):
    record = page("EmployerAggregateRating", itemReviewed={"name": "Acme"}, ratingValue=4)
    assert record.graph.triples == (("Acme", "rating", "4"),)
    review = page("Review", reviewRating={"ratingValue": 4})
    assert facts(review) == {("rating given", "4", ("out of", "5"))}


def test_a_reservation_has_its_time_with_its_place(page):
    record = page("FoodEstablishmentReservation", reservationFor="Inn", startTime="2020-03-01")
    assert facts(record) == {("reservation at", "Inn", ("booked for", "2020-03-01"))}


def test_a_races_winner_is_said_with_the_team_and_the_runners_up(records):
    [record] = records("a.ttl", START + """
        dbr:X a dbo:GrandPrix ; dbo:firstDriver dbr:Al ; dbo:firstDriverTeam dbr:Lotus ;
            dbo:thirdDriver dbr:Bo ; dbo:secondDriver dbr:Cy .
    """, about=("X",))  # fmt: skip
    won = "firstDriver", "Al", ("representing", "Lotus"), ("ahead of", "Cy and Bo")
    assert facts(record) == {won}


@pytest.mark.parametrize(
    ("category", "gender"),
    [
        ("American_women_screenwriters", "female"),
        ("English_male_singers", "male"),
        ("Women's_basketball_coaches", None),
        ("Advocates_of_women_in_science", None),
        ("Male_impersonators", None),
    ],
)
def test_a_category_gives_a_gender_only_where_it_states_one(records, category, gender):
    filed = f"dcterms:subject <http://dbpedia.org/resource/Category:{category}>"
    [record] = records("a.ttl", f"{START}dbr:Bo a dbo:Person ; dbo:party dbr:Labour ; {filed} .")
    assert record.graph.entity("Bo").gender == gender


def test_a_town_is_named_without_the_region_that_its_facts_give(records):
    [record] = records("a.ttl", START + """
        <http://dbpedia.org/resource/Oberlin,_Ohio> a dbo:Settlement ; dbo:isPartOf dbr:Ohio .
    """)  # fmt: skip
    assert record.graph.triples == (("Oberlin", "isPartOf", "Ohio"),)
