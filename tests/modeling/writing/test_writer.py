# ruff: noqa: E501
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling import Entity, Generator, Graph
from modeling.kg.graph import checked_statement

WRITER = Generator.load("patterns")


def triples(facts):
    """From `S :: p = o @ key = value & ... ; p = o ;; S2 :: ...`."""
    found = []
    for subject, own in (part.split(" :: ") for part in facts.split(" ;; ")):
        for fact in own.split(" ; "):
            fact, _, qualifiers = fact.partition(" @ ")
            pairs = [pair.split(" = ") for pair in qualifiers.split(" & ") if pair]
            found.append((subject, *fact.split(" = "), dict(pairs)))
    return found


def written(facts, verbatim=False, **fields):
    graph = Graph.of_statements(map(checked_statement, triples(facts)), **fields)
    return WRITER.generate([graph], verbatim=verbatim)[0]


def table(text):
    rows = [row.strip().split("\n") for row in text.strip().split("\n\n")]
    return pytest.mark.parametrize(
        ("facts", "text"), [(facts, text.strip()) for facts, text in rows], ids=lambda s: s[:40]
    )


@table("""
Akwa Group :: instance of = business ; headquarters location = Casablanca ; industry = petroleum industry
    Akwa Group is a business in the petroleum industry, headquartered in Casablanca.

Ida Berg :: born = 1867-11-07 ; date of death = 1934-07-04 ; place of birth = Oslo ; occupation = chemist ; award received = Davy Medal
    Ida Berg (November 7, 1867 – July 4, 1934) was a chemist. Born in Oslo, Berg received the Davy Medal.

Ida Berg :: date of birth = 1867 ; date of death = 1934 ; country of citizenship = Norway ; occupation = chemist
    Ida Berg (1867–1934) was a Norwegian chemist.

Night Road :: genre = silent film ; genre = comedy film ; instance of = film ; publication date = 1921 ; director = Al Roy ; screenwriter = Al Roy
    Night Road is a 1921 silent comedy film written and directed by Al Roy.

Elm Inn :: instance of = hotel ; located in the administrative territorial entity = Hayle ; country = United Kingdom
    The Elm Inn is a hotel in Hayle, United Kingdom.

Elm Post :: type = Newspaper ; owned by = Acme
    The Elm Post is a newspaper owned by Acme.

Thames :: length = 346 km ; mouth of the watercourse = North Sea ; country = United Kingdom
    The Thames, in the United Kingdom, is 346 km long and flows into the North Sea.

Night Road :: instance of = film ; country of origin = India ; original language of film or TV show = Hindi ; color = black-and-white
    Night Road is an Indian Hindi-language black-and-white film.

Night Road :: instance of = film ; country of origin = Italy ; original language of film or TV show = Italian
    Night Road is an Italian-language film from Italy.

Duchy of Elm :: instance of = duchy ; instance of = historical country ; capital = Oakby ; official language = Latin ; language used = Dutch
    The Duchy of Elm was a country with its capital at Oakby. Its official language was Latin, and its languages also included Dutch.

Oakby :: instance of = commune of France ; located in the administrative territorial entity = Calvados
    Oakby is a commune in Calvados, France.

Elm Tavern :: instance of = pub ; heritage designation = Grade II listed building ; located in the administrative territorial entity = Hayle
    The Elm Tavern is a Grade II listed pub in Hayle.

Ann Lee :: instance of = human ; sex or gender = female ; occupation = poet ; occupation = judge ; country of citizenship = Canada
    Ann Lee is a Canadian judge. She is also a poet.

Oaks :: instance of = painting ; made from material = oil paint ; made from material = canvas
    "Oaks" is a painting in oil paint on canvas.

LT-7 :: Asset Type = Laptop ; Assigned To = Al Roy
    LT-7 is a laptop assigned to Al Roy.

Elm Ltd :: instance of = business ; parent organization = Acme ; chief executive officer = Al Roy
    Elm Ltd is a business and a subsidiary of Acme. Its chief executive is Al Roy.

Elm Halt :: instance of = former railway station ; operator = Acme
    Elm Halt is a former railway station operated by Acme.

Elm Halt :: instance of = railway station ; instance of = unmanned station
    Elm Halt is an unmanned railway station.

Night Road :: instance of = lost film ; genre = silent film ; country of origin = Peru
    Night Road is a lost Peruvian silent film.

Elm2 :: instance of = gene ; subclass of = protein-coding gene
    Elm2 is a protein-coding gene.

Elm Tent :: category = Backpacking tents ; brand = Acme
    Elm Tent is a backpacking tent that carries the Acme brand.

Elm Kettle :: category = Kitchen ; brand = Acme
    Elm Kettle is in the Kitchen category and carries the Acme brand.

Flat 3 :: heatingType = district heating ; rooms = 2
    Flat 3 has district heating and 2 rooms.

Elm Voices :: projectType = Oral history project ; funder = Acme
    Elm Voices is an oral history project funded by Acme.

Dr Ida Berg :: position = Veterinary Surgeon ; qualification = BVSc @ year = 2011
    Dr Ida Berg is a veterinary surgeon who earned a BVSc in 2011.

The Nurse :: title = The Nurse ; author = Al Roy
    The Nurse was written by Al Roy.

Dusk :: object_type = oil painting ; medium = oil on canvas
    "Dusk" is a painting in oil on canvas.

Oslo :: type = Chairs
    Oslo is a chair.

Elm Inn :: instance of = inn ;; Oak Inn :: instance of = inn
    The Elm Inn and the Oak Inn are inns.

Dusk :: type = painting ; Artist = Al Roy ; Date = ca. 1870
    "Dusk" is a painting created by Al Roy around 1870.

Elm Days :: type = TVSeries ; creator = Al Roy
    Elm Days is a television series created by Al Roy.

Elm Days :: author = Al Roy ; original_language = Spanish
    Elm Days was written by Al Roy, and its original language is Spanish.
""")
def test_the_opening_says_what_the_thing_is(facts, text):
    assert written(facts).text == text


@table("""
Ada Lovelace :: birth place = London ; birth date = 1815-12-10 ;; London :: country = England
    Ada Lovelace was born on December 10, 1815, in London, England.

Elm Works :: founded = 1891-04 ; founder = Mira Holt
    Elm Works was founded by Mira Holt in April 1891.

Kiln 9 :: location = Austin, Texas ; location = Paris, France ; location = Rome
    Kiln 9 is in Austin, Texas; Paris, France; and Rome.

Al Roy :: acted in = Night Road ;; Bo Kim :: acted in = Night Road
    Al Roy and Bo Kim appeared in Night Road.

Lyon :: country = France ;; Dallas :: country = United States
    The country of Dallas is the United States. The country of Lyon is France.

Kiln 9 :: made by = Acme ;; Acme :: founded = 1902
    Kiln 9 was made by Acme, which was founded in 1902.

Alan Turing :: father = Julius Mathison ; birth place = London
    Alan Turing, whose father is Julius Mathison, was born in London.

Elm Fair :: type = festival ; start date = 2010-05-01 ; end date = 2010-05-08 ; location = Oslo
    Elm Fair was a festival that took place in Oslo from May 1, 2010, to May 8, 2010.

Elm Fair :: type = festival ; start date = 2010-05-01T20:00:00 ; end date = 2010-05-01T23:30:00
    Elm Fair was a festival that took place on May 1, 2010, from 8:00 p.m. to 11:30 p.m.

Blue Day :: type = lithograph ; creator = Al Roy ; date created = 1916 ; owned by = Acme
    "Blue Day" is a lithograph created by Al Roy in 1916 and owned by Acme.

Elm Inn :: type = hotel ; location = Hayle ; location = Leeds ; country = United Kingdom
    The Elm Inn is a hotel in Hayle and Leeds, in the United Kingdom.

Bo Kim :: birth place = Oslo ; birth place = Bergen
    Bo Kim's place of birth is variously given as Bergen and Oslo.

Bo Kim :: birth place = Norway ; birth place = Oslo
    Bo Kim was born in Oslo, Norway.

Al Roy :: sex or gender = male ; occupation = poet ; manner of death = homicide ; place of death = Oslo
    Al Roy was a poet. He died by homicide in Oslo.

Jan van Elm :: occupation = poet ; educated at = Leiden University ; award received = Elm Prize ; father = Piet Smit ; place of burial = Delft
    Jan van Elm was a poet who studied at Leiden University. Van Elm, whose father was Piet Smit, received the Elm Prize and is buried in Delft.

Elm Works :: instance of = business ; product or material produced = machine tool ; product or material produced = steel ; follows = Oak Mill ; replaces = Oak Mill
    Elm Works is a business that produces machine tools and steel. It replaced Oak Mill.

Al Roy :: died = 1929-09-24 ; DIED_IN = Bonn
    Al Roy died on September 24, 1929, in Bonn.

Al Roy :: WROTE = Night Road ; DIRECTED = Night Road
    Al Roy wrote and directed Night Road.

Night Road :: instance of = film ; set in period = 1930s ; narrative location = Lima
    Night Road is a film set in Lima in the 1930s.

Elmton :: type = village ; country = Kent ; country = England ; district = Thanet
    Elmton is a village in Thanet, Kent, England.

Flight 9 :: ARRIVES_AT = Lima ; DEPARTS_FROM = Quito
    Flight 9 departs from Quito and arrives at Lima.

Al Roy :: date of birth = 1970 ; different from = Al Roy
    Al Roy was born in 1970 and is not to be confused with others of the same name.

Peru :: country = Peru ; capital = Lima
    The capital of Peru is Lima.

Elmton :: population = 3073 ; populationAsOf = 2006-12-31
    Elmton has a population of 3,073 as of December 31, 2006.

Elmia :: official religion = Christianity ; religion = Judaism
    The official religion of Elmia is Christianity, and its religions also include Judaism.

Probe 2 :: launchDate = 1977-08-20 ; launchVehicle = Titan
    Probe 2 was launched on August 20, 1977, on a Titan.

Elm Cross :: ON_LINE = Oak line ; HOLDS_POLICY = Policy 8
    Elm Cross is on the Oak line and holds Policy 8.

Elm Institute :: type = research institute ; located in = Paris ; located in = Tunis ; country = France
    The Elm Institute is a research institute in Paris and Tunis, based in France.

Elma :: instance of = opera ; date of first performance = 1900-01-14 ; location of first performance = Teatro Elm
    Elma is an opera first performed on January 14, 1900, at the Teatro Elm.

Zig :: instance of = programming language ; file extension = zig ; typing discipline = static typing ; influenced by = C
    Zig is a programming language that uses the file extension zig and static typing. It was influenced by C.

Elm Peak :: instance of = volcano ; location = Highlands of Iceland ; country = Iceland
    Elm Peak is a volcano in the Highlands of Iceland.

Elm Rig :: instance of = oil platform ; location = Gulf of Mexico ; country = Mexico
    Elm Rig is an oil platform in the Gulf of Mexico, Mexico.

1987 Tour de Elm :: instance of = Tour de Elm ; start time = 1987-06-16 ; end time = 1987-06-25 ; country = Switzerland
    The 1987 Tour de Elm took place in Switzerland from June 16, 1987, to June 25, 1987.

Elm Post :: type = newspaper ; headquarter = London ; headquarter = Singapore ; format = Broadsheet
    The Elm Post is a newspaper headquartered in London and Singapore. It is a broadsheet.

Oakby :: type = village ; isPartOf = Bijapur district, Karnataka ; isPartOf = Karnataka
    Oakby is a village. It is part of the Bijapur district, Karnataka.

Al Roy :: birth place = Waalwijk, the Netherlands ; affiliation = National Institutes of Health
    Al Roy was born in Waalwijk, the Netherlands, and is affiliated with the National Institutes of Health.

Seattle Elms :: type = sports team ; coach = Al Roy ; founded = 1976 ; league = Elm League
    The Seattle Elms are a sports team that plays in the Elm League. Founded in 1976, they are coached by Al Roy.

Elm Blog :: type = blog ; start time = 2015-03-09T11:30:00 ; end time = 2015-03-09T16:00:00
    Elm Blog ran on March 9, 2015, from 11:30 a.m. to 4:00 p.m.

Elm Scheme :: occupationalCredentialAwarded = Electrical license
    The Elm Scheme leads to an electrical license.
""")
def test_facts_are_joined_as_people_join_them(facts, text):
    assert written(facts).text == text


@table("""
Acme :: OWNS = Bolt @ share = 15% & since = 2005 & until = 2014
    Acme owned 15% of Bolt from 2005 to 2014.

Acme :: OWNS = Bolt @ since = 2005
    Acme has owned Bolt since 2005.

Acme :: OWNS = Bolt @ since = 2005 & until = present
    Acme has owned Bolt since 2005.

Acme :: OWNS = Bolt @ until = 2999
    Acme owns Bolt until 2999.

Acme :: OWNS = Bolt @ ended = true
    Acme formerly owned Bolt.

Acme :: OWNS = Bolt @ colour = blue
    Acme owns Bolt (colour: blue).

Ann Lee :: award received = Davy Medal @ point in time = 1911 ; award received = Copley Medal @ point in time = 1903 ; award received = Royal Medal
    Ann Lee received the Copley Medal in 1903 and the Davy Medal in 1911, as well as the Royal Medal.

Ann Lee :: spouse = Bo Ek @ start = 1964 & end = 1974 ; spouse = Bo Ek @ start = 1975 & end = 1976
    Ann Lee was married to Bo Ek from 1964 to 1974 and from 1975 to 1976.

Ann Lee :: works for = Acme @ role = Engineer & from = 2012 & to = 2018 ; works for = Bolt @ role = CTO & from = 2018
    Ann Lee worked for Acme as an engineer from 2012 to 2018 and has worked for Bolt as CTO since 2018.

Kettle 9 :: price = 40 @ currency = USD ; price = 5900 @ currency = JPY
    Kettle 9 costs 40 USD or 5,900 JPY.

Oslo :: population = 709037 @ point in time = 2023 ; population = 634293 @ point in time = 2014
    Oslo had a population of 634,293 in 2014 and 709,037 in 2023.

Line 4 :: runs = Tram 7 @ from = Depot & to = Harbour
    Line 4 runs Tram 7 (from: Depot; to: Harbour).

Account 1 :: TRANSFERRED_TO = Account 2 @ amount = 90 USD
    Account 1 transferred 90 USD to Account 2.

Elm Ltd :: revenue = $5 million @ fiscal_year = 2023
    Elm Ltd had revenue of $5 million in fiscal year 2023.

Al Roy :: STAYED_AT = Elm Lodge @ nights = 3 ; FLEW_TO = Lima @ distance_km = 10880 ; COACHED = Elm FC @ years = 2019
    Al Roy coached Elm FC (years: 2019), flew to Lima (distance: 10,880 km) and stayed at Elm Lodge (3 nights).
""")
def test_qualifiers_are_said_and_give_the_tense(facts, text):
    assert written(facts).text == text


@table("""
Bo Kim :: employer = Acme ; place of death = Oslo ; place of burial = Bergen
    Bo Kim worked for Acme, died in Oslo and is buried in Bergen.

Bo Kim :: occupation = judge ; date of birth = 1701
    Bo Kim (born 1701) was a judge.

Elm Works :: instance of = business ; dissolved = 1950 ; owned by = Acme
    Elm Works was a business owned by Acme. It was dissolved in 1950.

Elmia :: instance of = historical country ; capital = Oakby
    Elmia was a country with its capital at Oakby.

Elm Fair :: type = festival ; location = Oslo ; event status = EventCancelled
    Elm Fair was a festival that was due to take place in Oslo. It has been canceled.

Al Roy :: occupation = actor ; conflict = World War I
    Al Roy was an actor who took part in World War I.

Al Roy :: occupation = rower ; participant in = 1908 Summer Olympics
    Al Roy was a rower who competed in the 1908 Summer Olympics.

Al Roy :: occupation = rower ; participant in = 2008 Summer Olympics
    Al Roy is a rower who competed in the 2008 Summer Olympics.

Sultanate of Elm :: capital = Elmton ; official language = Arabic
    The Sultanate of Elm had its capital at Elmton, and its official language was Arabic.

Kingdom of Norway :: capital = Oslo ; official language = Norwegian
    The capital of the Kingdom of Norway is Oslo, and its official language is Norwegian.

Republic of Elm :: instance of = republic ; shares border with = Republic of Venice
    The Republic of Elm bordered the Republic of Venice.

Elmovo :: instance of = village ; country = Russia ; country = Soviet Union
    Elmovo is a village in Russia. It was formerly in the Soviet Union.

Show 4 :: opens = 2020-03-07
    Show 4 opened on March 7, 2020.

Bonn :: type = city ; IN_COUNTRY = Germany ; IN_COUNTRY = West Germany (now Germany)
    Bonn is a city in Germany. It was formerly in West Germany (now Germany).

Unit 3 :: tenant = Al Roy ; lease_end = 2023-08-31
    Unit 3 was formerly occupied by Al Roy, and its lease end is August 31, 2023.

Elm Grant :: type = Grant ; amount = £25,000 ; end_date = 2024-03-31
    The Elm Grant was worth £25,000 and ended on March 31, 2024.

Elm :: instance of = schooner ; operator = Royal Navy ; significant event = shipwreck
    Elm was a schooner operated by the Royal Navy. It was wrecked.

Al Roy :: occupation = poet ; country of citizenship = British Empire ; date of birth = 1950
    Al Roy (born 1950) is a poet who was formerly a citizen of the British Empire.

Inland Empire :: instance of = metropolitan area ; head of government = Al Roy
    The Inland Empire is a metropolitan area. Its head of government is Al Roy.

Al Roy :: date of birth = 1961 ; occupation = association football player ; position played on team / speciality = forward
    Al Roy (born 1961) is an association football player who played as a forward.

Thornwick :: type = town ; RULED_BY = Ilsa Crane
    Thornwick is a town ruled by Ilsa Crane.

Elm Twins :: instance of = musical group ; work period (start) = 1979 ; work period (end) = 1997 ; record label = 4AD
    Elm Twins was a musical group that recorded for 4AD. It was active from 1979 to 1997.

Edith Cole :: born = 1871 ; MARRIED_TO = Albert Pike ;; Albert Pike :: occupation = miner ; residence = Dudley ; employer = Acme
    Edith Cole was born in 1871 and was married to Albert Pike. Pike was a miner who worked for Acme. Pike lived in Dudley.

Class 52 :: instance of = locomotive class ; operator = British Rail ; service retirement = 1977
    Class 52 was a locomotive class operated by British Rail. It was retired from service in 1977.

Ida Berg :: date of birth = 01/02/95
    Ida Berg was born on 01/02/95.

Ida Berg :: date of birth = --05-04 ; spouse = Ann Lee ; residence = Oslo ;; Ann Lee :: occupation = actor
    Ida Berg was born on May 4, lives in Oslo and married Ann Lee, an actor.
""")
def test_tense_follows_the_evidence(facts, text):
    assert written(facts).text == text


@table("""
Elm Works :: founded = 950
    Elm Works was founded in 950.

Elm Works :: founded = 450 BC
    Elm Works was founded in 450 BC.

Elm Works :: founded = c. 1500
    Elm Works was founded around 1500.

Elm Works :: inception = 19th century
    Elm Works dates from the 19th century.

Elm Works :: inception = 1902-06-14T00:00:00Z
    Elm Works dates from June 14, 1902.

Night Road :: duration = PT2H16M
    Night Road lasts 2 hours and 16 minutes.

Kiln 9 :: warranty = 1 years
    Kiln 9 has a warranty of 1 year.

Elm Hall :: number of floors = 1
    Elm Hall has 1 floor.

Elm Hall :: isPublic = false
    Elm Hall is not public.

Kiln 9 :: description = A small kiln that heats up fast.
    Kiln 9 is described as "A small kiln that heats up fast".

Sales (Europe) :: amount = 50
    The amount of Sales (Europe) is 50.

Mercury (planet) :: orbits = Sun
    Mercury orbits the Sun.

Link :: speed_Mb = 80 ; speed_MB = 10
    Link has a speed of 10 MB and a speed of 80 Mb.

Acme :: no longer owns = Bolt
    Acme no longer owns Bolt.

Boom :: is part of = Arrondissement of Antwerp
    Boom is part of the Arrondissement of Antwerp.

Van 7 :: purchase date = 14/02/2021 ; inspection date = 01/02/2022
    Van 7 was bought on February 14, 2021, and inspected on 01/02/2022.

Elm :: instance of = album ; record label = 4AD
    Elm is an album released by 4AD.

stg_orders :: DEPENDS_ON = raw_orders_v2
    stg_orders depends on raw_orders_v2.

Elmton :: population = 1843
    Elmton has a population of 1,843.

Plot 3 :: Yield (t/ha) = 8.9 ; Soil pH = 6.5 ; Sown = 2023-10-12
    Plot 3 was sown on October 12, 2023. It has a soil pH of 6.5 and a yield of 8.9 t/ha.

Plan 4 :: is_active = 0 ; phase = Phase 2
    Plan 4 is in Phase 2 and is not active.

Unit 7 :: Rent (£ pa) = 16500
    Unit 7 has a rent of £16,500 per year.

Lamp 2 :: colors = black, teal ; locations = Austin, Texas
    Lamp 2 is located in Austin, Texas, and is black and teal in color.

Elm :: type = S.A._(corporation)
    Elm is an S.A.

Episode 4 :: length_min = 48
    Episode 4 is 48 (min) long.

Book 1 :: authors = Smith, John, Jones, Mary
    Book 1 was written by Smith, John, Jones, Mary.

Book 1 :: authors = John Smith, Mary Jones, Al Roy, Bo Kim
    Book 1 was written by John Smith, Mary Jones, Al Roy and Bo Kim.

Acme :: founded = 01/02/2024
    Acme was founded on 01/02/2024.

Al Roy :: works for = Acme @ until = 30/09/19
    Al Roy worked for Acme until 30/09/19.

Elm Feed :: NPK = 10/10/10
    Elm Feed's NPK is 10/10/10.

Fragile :: artist = Yes
    Fragile is by Yes.

Nobelium :: symbol = No
    Nobelium's symbol is No.

Al Roy :: volunteer = Yes
    Al Roy is a volunteer.

Cow 318 :: avg_milk_l_day = 31.5 ; Age (yrs) = 4
    Cow 318 is 4 years old and has an average milk of 31.5 l per day.

Route 27 :: frequency_min = 15 ; first ferry = 05:30
    Route 27 has a frequency of 15 minutes, and its first ferry is at 05:30.

Plot 4 :: Yield (bu/ac) = 54 ; turbidity_ntu = 3.1 ; annual_kwh = 9400
    Plot 4 has a turbidity of 3.1 NTU, an annual total of 9,400 kWh and a yield of 54 bu/ac.

Elm Roast :: altitude_masl = 2100 ; Length (in) = 15 ; checkouts_ytd = 63 ; hours billed = 47.5
    Elm Roast is 15 inches long and has 63 checkouts in the year to date. It had 47.5 hours billed and has an altitude of 2,100 masl.

Al Roy :: alternativeNames = Alan E. Roy, Jr.
    Al Roy is also known as Alan E. Roy, Jr.

Al Roy :: occupation = Broadcaster/Host
    Al Roy is a broadcaster and host.

Al Roy :: birth place = Paris, France ; death place = Paris, France ; award received = Davy Medal ; affiliation = Max-Planck-Institut für Chemie
    Al Roy was born in Paris, France, and affiliated with the Max-Planck-Institut für Chemie, and received the Davy Medal. Roy died in Paris.

Elm Talk :: start time = 2015-07-05T15:30-07:00
    Elm Talk began on July 5, 2015, at 3:30 p.m. UTC−7.

Shot 4 :: exposure_s = 300 ; nitrate_mg_l = 4.2 ; freeze thaw cycles = 1
    Shot 4 has 1 freeze thaw cycle, an exposure of 300 seconds and a nitrate level of 4.2 mg/l.

392 (album) :: performer = CNBLUE
    392 was recorded by CNBLUE.

Oakby :: time zone = UTC+07:00 ; utcOffset = +7
    The time zone of Oakby is UTC+07:00.

Night Road :: CNC_FILM_RATING_FRANCE_ = no age restriction (U)
    Night Road has no age restriction in France.

Elm Air :: destinations = Austin, Texas ; albums = Hello, Dolly
    The destination of Elm Air is Austin, Texas, and the album is Hello, Dolly.

Oakby :: utc offset = +01:00 ; summer time zone = UTC+01:00
    The summer time zone of Oakby is UTC+01:00, and its UTC offset is +01:00.

Crate 2 :: min weight (kg) = 2000 ; max weight (kg) = 2020
    Crate 2 has a weight range of 2,000 to 2,020 kg.

Elm Game :: playtime_min = 90
    Elm Game has a playing time of 90 minutes.

Run 34 :: yield_gb = 128.4
    Run 34 has a yield of 128.4 (gb).

Elm Dedra :: subclass of = compact executive car
    Elm Dedra is a kind of compact executive car.
""")
def test_values_are_spelled(facts, text):
    assert written(facts).text == text


@table("""
J. Smith :: area = Oncology ; email = js@example.org
    J. Smith, whose area is Oncology, can be emailed at js@example.org.

Mary Smith :: occupation = judge ; employer = Acme ; email = ms@example.org
    Mary Smith is a judge who has worked for Acme. Smith can be emailed at ms@example.org.

Bo Kim :: instance of = human ; sex or gender = female ; occupation = judge ; country of citizenship = Peru
    Bo Kim is a judge. She is a citizen of Peru.

Bo Kim :: instance of = human ; sex or gender = male ; occupation = judge
    Bo Kim is a male judge.

Bo Kim :: instance of = human ; sex or gender = male ; given name = Bo
    Bo Kim is a man.

Bo Kim :: instance of = human
    Bo Kim is a person.

Sandy Hill :: mentors = Al Roy ; locker = CC-4 ; badge = B7
    Sandy Hill mentors Al Roy and has locker CC-4. Sandy Hill's badge is B7.

Priya Price :: locker = CC-4 ; badge = B7 ; part of = Sales
    Priya Price is part of Sales and has locker CC-4. Price's badge is B7.

Audit Committee :: reports to = Al Roy ; members = Bo Kim
    The Audit Committee reports to Al Roy, and its members include Bo Kim.

Clover :: born = 2020-03-18 ; breed = Jersey ; sire = Duke
    Clover is a Jersey and was born on March 18, 2020. It was sired by Duke.

Anna Berg :: occupation = nurse ; rota = night ; ward = Elm Rovers ; zodiac = Leo
    Anna Berg is a nurse. Berg's rota is night, and their zodiac is Leo. Berg's ward is Elm Rovers.

Omar Aziz :: Tenant Since = 2020 ; Rent = £900 ; Deposit = £900 ; locker = B2
    Omar Aziz pays rent of £900 and has a deposit of £900. Aziz has been a tenant since 2020 and has locker B2.

Ida Berg :: provider = Dr. Wu ; age = 40 ; locker = B2
    Ida Berg is 40 years old, is seen by Dr. Wu and has locker B2.
""")
def test_no_gender_is_guessed_and_no_person_is_it(facts, text):
    assert written(facts).text == text


def test_a_type_and_a_description_from_the_source_open_the_text():
    fact = "Kiln 9 :: weight (kg) = 14"
    typed = written(fact, details={"Kiln 9": Entity("Kiln 9", type="oven")})
    assert typed.text == "Kiln 9 is an oven that weighs 14 kg."
    glossed = {"Kiln 9": Entity("Kiln 9", description="brick kiln in Leeds (1900–1950)")}
    assert written(fact, details=glossed).text.startswith("Kiln 9 is a brick kiln in Leeds. ")


def test_edges_into_the_topic_are_told_from_its_side():
    result = written(
        "Al Roy :: occupation = director ;; Night Road :: director = Al Roy ; type = film",
        topic="Al Roy",
    )
    assert result.text == "Al Roy is a director. Roy directed Night Road, a film."


@pytest.mark.parametrize(
    ("predicate", "text"),
    [("supplier of clay", "include Bolt."), ("collaborates with", "with Bolt, among others.")],
)
def test_a_cut_list_says_so(predicate, text):
    cut = frozenset({("Acme", predicate)})
    assert written(f"Acme :: {predicate} = Bolt", cut_lists=cut).text.endswith(text)


def test_each_check_shows_its_words_its_frame_or_its_rule():
    result = written(
        "Ida Berg :: instance of = human ; sex or gender = female ; given name = Ida"
        " ; occupation = writer ; occupation = travel writer ; educated at = Elm College ; admires = Aida"
    )
    shown = [
        ([result.text[start:end] for start, end in check.spans], check.source or check.implied_by)
        for check in result.checks
    ]
    assert shown == [
        (["Ida Berg"], "other facts show that this is a person"),
        (["She"], "a pronoun gives the gender"),
        (["Ida Berg"], "it is part of the name"),
        (["is a travel writer"], "a narrower word says it"),
        (["is a travel writer"], "written"),
        (["studied at Elm College"], "written"),
        (["admires Aida"], "derived"),
    ]


def test_verbatim_turns_the_rules_off():
    facts = "Ida Berg :: type = human ; gender = female ; born = 1867-11-07 ; retired = true"
    text = written(facts, verbatim=True).text
    assert all(value in text for value in ("human", "female", "1867-11-07", "true"))
    assert not re.search(r"\b(?:[Ss]he|[Hh]er|November)\b", text)


def test_a_long_text_has_paragraphs():
    facts = " ;; ".join(
        f"Kiln {n} :: made by = Acme {n} ; weight (kg) = {n}00 ; location = Hall {n}"
        for n in range(10)
    )
    paragraphs = written(facts).text.split("\n\n")
    assert len(paragraphs) > 1
    assert all(re.match(r"Kiln \d .*\.$", paragraph) for paragraph in paragraphs)


SUBJECTS = ["Ida Berg", "Acme", "Oslo", "The Elms", "kiln-9", "東京", "{object}", "."]
VALUES = [
    *SUBJECTS,
    *"human|female|male|film|drama film|festival|judge|Norway|Austin, Texas|Texas|true|No".split(
        "|"
    ),
    *"1|1900|1900-05-04|1901-05-04T10:00:00Z|12 km|Ida|It is a good one, they say.|(|'s".split("|"),
]
PREDICATES = (
    "instance of|sex or gender|occupation|genre|given name|country|location|birth place|born"
    "|date of birth|date of death|director|screenwriter|spouse|capital|price|industry|start date"
    "|end date|supplies|isPartOf|deprecated|status|country of citizenship|x|作者|[a]{b}|supplier"
).split("|")
QUALIFIERS = st.dictionaries(
    st.sampled_from(["start", "end", "point in time", "role", "share", "currency", "n{o}te"]),
    st.sampled_from(["1755", "1756-02-03", "Zed"]),
    max_size=2,
)
STATEMENTS = st.tuples(
    *map(st.sampled_from, (SUBJECTS[:3] * 4 + SUBJECTS, PREDICATES, VALUES)),
    st.one_of(st.just({}), st.just({}), QUALIFIERS),
)


@settings(max_examples=150)
@given(
    statements=st.lists(STATEMENTS, min_size=1, max_size=12),
    topic=st.sampled_from([None, "Ida Berg"]),
    verbatim=st.booleans(),
    shuffle=st.randoms(),
)
def test_nothing_is_lost_whatever_the_graph_and_its_order(statements, topic, verbatim, shuffle):
    graph, shuffled = (
        Graph.of_statements(map(checked_statement, each), topic=topic)
        for each in (statements, shuffle.sample(statements, len(statements)))
    )
    result, again = WRITER.generate([graph, shuffled], verbatim=verbatim)
    assert result.text == again.text
    assert sorted(result.plan) == sorted(graph.terms)
    for check in result.checks:
        assert check.spans and check.subject_named
        assert check.object_named or (check.implied_by and not verbatim)
    said = " ".join(value for _, qualifiers in graph.statements for _, value in qualifiers)
    assert all(word in result.text for word in re.findall(r"175\d|Zed", said))
    assert "\0" not in result.text and "  " not in result.text
    if verbatim:
        assert {result.text[m.start : m.end] for m in result.mentions} == set(graph.terms)


@table("""
Jo Day :: type = human ; award received = Fellow of the Royal Society
    Jo Day was made a Fellow of the Royal Society.

Jo Day :: type = human ; award received = Rock and Roll Hall of Fame
    Jo Day was inducted into the Rock and Roll Hall of Fame.

Jo Day :: type = human ; award received = Knightley Prize
    Jo Day received the Knightley Prize.

Raid on Elm :: type = raid ; result = British victory
    The Raid on Elm ended in a British victory.

Al Bo :: type = basketball player ; team = Elm City
    Al Bo is a basketball player who has been with Elm City.

Elm Cafe :: type = cafe ; opening hours = every day from 9:00 to 17:00
    Elm Cafe is open every day from 9:00 to 17:00.

Elm Scarf :: machineWashable = false ; worksOffline = true
    Elm Scarf works offline and is not machine washable.

Trial 7 :: doubleBlind = true ; enrollment = 640
    Trial 7 has an enrollment of 640 and is double blind.

Plan 4 :: autoRenews = N ; grade = N
    Plan 4 is graded N and does not renew automatically.

Batch 9 :: passedQC = false ; lead detected = true ; purity_pct = 99.4
    Batch 9 has a purity of 99.4%. Lead was detected in the batch. It did not pass quality control.

Talk 2 :: DURATION_MIN = 50 ; temperature_c = 21
    Talk 2 has a temperature of 21 °C and lasts 50 minutes.

Al Roy :: occupation = painter ; genre = portrait
    Al Roy is a painter who specializes in portraits.

Elm Kettle :: price = 40 ; priceCurrency = EUR ; sku = EK1
    The Elm Kettle costs 40 EUR. Its SKU is EK1.

Elm Ltd :: onTimeDeliveryRate = 94%
    Elm Ltd has an on-time delivery rate of 94%.

Al Roy :: citizenship = Peru ;; Bo Kim :: citizenship = Peru
    Al Roy and Bo Kim are citizens of Peru.

Elm 240 :: productionStart = 1974 ; productionEnd = 1993
    Elm 240 was produced from 1974 to 1993.

Flat 5 :: monthly rent = $900 ; parking spaces = 1
    Flat 5 rents for $900 a month and has 1 parking space.

al_b :: FOLLOWS = bo_k
    al_b follows bo_k.

Al Roy :: SAME_ADDRESS_AS = Bo Kim ; smoker = no
    Al Roy has the same address as Bo Kim and does not smoke.

Elm Cup Final :: type = football match ; location = Estadio Elm
    The Elm Cup Final is a football match that takes place at the Estadio Elm.

Al Roy :: HEAD_CHEF_AT = The Elm
    Al Roy is the head chef at The Elm.

Al Roy :: cause of death = traffic collision ; manner of death = accident
    Al Roy died in a traffic collision.

Letter 4 :: recipients = 12450 ; RULES = Elmia
    Letter 4 rules Elmia and has 12,450 recipients.

Core 2 :: type = soil sample ; depth_cm = 30
    Core 2 is a soil sample with a depth of 30 cm.

Elm AA :: type = coffee ; altitude_m = 1800
    Elm AA is a coffee grown at an altitude of 1,800 m.

Elm Red :: My Rating = 5 ; drink_by = 2030 ; total_gbp = 40
    Elm Red has a total of 40 GBP. It should be drunk by 2030 and has a personal rating of 5.

Room 2 :: building = Darwin Building
    Room 2 is in the Darwin Building.

Ida Berg :: type = student ; Maths Set = 2
    Ida Berg is a student. Berg's maths set is 2.

Elm Choir :: type = choir ; CONDUCTED_BY = Ian Pryce ; REHEARSES_AT = Otley Hall
    Elm Choir is a choir that rehearses at Otley Hall. It is conducted by Ian Pryce.

14 Orchard Lane :: install_date = 2023-08-17
    The installation date of 14 Orchard Lane is August 17, 2023.

Hive 7 :: Queen Marked = yes ; Queen Year = 2023
    Hive 7 has a queen from 2023, and its queen is marked.

Load 77 :: Miles = 872
    The mileage of Load 77 is 872.

Case 66 :: Dentist = Dr. Shah
    The dentist of Case 66 is Dr. Shah.

Ida Berg :: folder_no = 34 ; age = 40
    Ida Berg is 40 years old and has folder 34.

Stock U4 :: Ext Color = Green
    Stock U4 has a green exterior.

Night Road :: cast member = Al Roy @ character role = David Holm ; cast member = Ida Berg
    Night Road features Al Roy as David Holm, as well as Ida Berg.

Maria Lopez :: document type = passport ; age = 30
    Maria Lopez, whose kind of document is passport, is 30 years old.

WO-12 :: equipment type = pump ; assigned to = Al Roy
    WO-12 is assigned to Al Roy, and its kind of equipment is pump.

Claim 44 :: property type = bungalow ; adjuster = Al Roy
    Claim 44 is handled by Al Roy, and its kind of property is bungalow.

Maria Lopez :: acquisition cost = $40 ; install date = 2020-01-02 ; provider = Verizon
    Maria Lopez has an acquisition cost of $40. Lopez's provider is Verizon, and their install date is January 2, 2020.

Callum Reeve :: Year Group = 9 ; Duration (mins) = 30 ; Date = 2024-03-14
    Callum Reeve, whose date is March 14, 2024, is in Year 9 and has a duration of 30 minutes.

Jane Eyre :: author = Charlotte Brontë ; number of pages = 500 ; price = $9
    Jane Eyre was written by Charlotte Brontë. It has 500 pages and costs $9.

Alice Springs :: population = 25912 ; elevation = 545 m ; time zone = ACST
    Alice Springs has a population of 25,912 and lies 545 m above sea level. Its time zone is ACST.

Quote 2291 :: Material = Welsh slate ; Roof Type = gable
    The material of Quote 2291 is Welsh slate, and its roof type is gable.

14 Orchard Rise :: Price = £70
    14 Orchard Rise has a price of £70.

EXP-0932 :: type = expense claim ; Employee = Al Roy
    EXP-0932 is an expense claim. Its employee is Al Roy.

Elm Logistics :: type = Lead ; Owner = Al Roy
    Elm Logistics is a lead handled by Al Roy.

Route 12 :: DRIVEN_BY = Lorna Tibbs
    Route 12 is driven by Lorna Tibbs.

Elm Dam :: instance of = dam ; has use = hydroelectricity
    The Elm Dam is used for hydroelectricity.

Claim 7 :: make = Ford ; model = Transit
    The make of Claim 7 is Ford, and its model is Transit.

Ida Berg :: make = Ford ; model = Transit
    Ida Berg's make is Ford, and their model is Transit.

E-10442 :: name = Luis Carranza
    E-10442 is called Luis Carranza.

E-10442 :: name = Luis Carranza ; manager = E-10443 ; age = 40 ; locker = B2 ; badge colour = teal ;; E-10443 :: name = Luis Carranza ; age = 50 ; locker = B3 ; badge colour = red
    Luis Carranza (E-10442) is 40 years old, is managed by Luis Carranza (E-10443) and has locker B2. The badge colour of Luis Carranza (E-10442) is teal. Luis Carranza (E-10443) is 50 years old, and has locker B3 and a red badge colour.
""")
def test_the_verb_suits_the_subject_and_the_value(facts, text):
    assert written(facts).text == text


@table("""
Van 7 :: make = Ford ; model = Transit Custom ; year = 2020 ; mileage = 68400
    Van 7 is a 2020 Ford Transit Custom. It has a mileage of 68,400.

LT-0093 :: type = laptop ; brand = Lenovo ; model = Lenovo ThinkPad T14
    LT-0093 is a Lenovo ThinkPad T14 laptop.

Transit Van :: type = van ; make = Ford ; model = Transit
    The Transit Van is a Ford van. Its model is Transit.

Elm Stew :: type = recipe ; vegan = yes ; gluten free = yes ; smoky = no
    Elm Stew is a gluten-free vegan recipe. It is not marked as “smoky”.

BIO 214 :: type = course ; title = Marine Ecology ; instructor = Helen Marsh
    BIO 214 (Marine Ecology) is a course taught by Helen Marsh.

PAY-1423 :: type = bug ; summary = Refund button does nothing ; blocks = PAY-1430
    PAY-1423 ("Refund button does nothing") is a bug that blocks PAY-1430.

E-10442 :: full name = Luis Carranza ; reports to = Ida Berg ; locker = B12 ; badge colour = teal
    Luis Carranza (E-10442) reports to Ida Berg and has locker B12. Carranza's badge colour is teal.

db-2 :: type = server ; cpu cores = 32 ; ram_gb = 128
    db-2 is a server with 32 CPU cores and 128 GB of memory.

Flight LH 438 :: type = flight ; from = Frankfurt ; to = Dallas
    Flight LH 438 flies from Frankfurt to Dallas.

X-12 :: type = shipment ; origin = Busan ; destination = Oslo
    X-12 is a shipment from Busan to Oslo.

Freezer 2 :: min temperature (°C) = 2 ; max temperature (°C) = 8
    Freezer 2 has a temperature range of 2 to 8 °C.

Unit 3B :: lease start = 2022-09-01 ; lease end = 2023-08-31
    The lease of Unit 3B ran from September 1, 2022, to August 31, 2023.

INV-7 :: type = invoice ; invoice issuer = Acme ; invoice colour = blue
    INV-7 is an invoice issued by Acme. It is blue in colour.

Hive 3 :: temperament = Calm ; apiary = Orchard Field ; keeper = Brown
    Hive 3 has a calm temperament, and its keeper is Brown. It is in the Orchard Field apiary.

Leo Fischer :: age = 9 ; guardian = Ana Roy ; music teacher = Ms. Abbott
    Leo Fischer is 9 years old, and has Ms. Abbott as music teacher and Ana Roy as guardian.

Elm Loop :: dogs allowed = yes ; elevation_gain_ft = 1450
    Elm Loop climbs 1,450 ft and allows dogs.

Elm Reserva :: type = red wine ; producer = Acme
    Elm Reserva is a red wine produced by Acme.

Elm Dal :: prep time (min) = 10 ; cook time (min) = 25
    Elm Dal takes 10 minutes to prepare and 25 minutes to cook.

Silver teapot :: type = museum object ; made from material = silver
    The silver teapot is a museum object made of silver.

Bengal tiger :: type = mammal ; weight = 200 kg
    The Bengal tiger is a mammal that weighs 200 kg.

Snow leopard :: type = mammal ; weight = 40 kg
    The snow leopard is a mammal that weighs 40 kg.

Seaview :: type = cottage ; parking = Driveway ; wifi = Yes ; heating = Gas
    Seaview is a cottage with a driveway and Wi-Fi. It has gas heating.

Ticket 5512 :: status = Resolved ; resolved on = 2024-10-04 ; priority = P1
    Ticket 5512 has priority P1. It was resolved on October 4, 2024.

Van 7 :: make = Ford ; model = Transit ; year = 2020 ; fuel = diesel ; mileage = 68400 ; colour = white
    Van 7 is a white 2020 diesel Ford Transit. It has a mileage of 68,400.

Ida Berg :: spouse = Al Roy ; marriage date = 1913-06-02
    Ida Berg married Al Roy on June 2, 1913.

Booking 77 :: check in = 2024-03-08 ; check out = 2024-03-11 ; total = 420 ; currency = EUR
    Booking 77 ran from March 8, 2024, to March 11, 2024, and comes to 420 EUR.

Rowan Tate :: Role = Barista ; Store = Camden ; Hours per week = 24 ; Manager = Lucy Ford
    Rowan Tate is a barista who works at the Camden store. Tate works 24 hours a week and reports to Lucy Ford.

Visit 12 :: type = appointment ; patient = Rosa Delgado ; reason = Chest pain
    Visit 12 is an appointment that concerns chest pain. It is for Rosa Delgado.

Rex :: species = Dog ; sex = Male ; age = 6 ; owner = Al Roy ; weight = 20 kg ; breed = Beagle
    Rex is a 6-year-old Beagle dog that weighs 20 kg. He is owned by Al Roy.

Tank 2 :: last water change = 2025-04-02 ; double sided = Yes
    Tank 2 is double-sided, and its last water change was on April 2, 2025.

Flight QF63 :: departs = 09:35
    Flight QF63 departs at 09:35.

Flat 5B lease :: landlord = Acme ; monthly rent = 950 EUR
    The Flat 5B lease has a rent of 950 EUR a month and was granted by Acme.

Redwood Dental :: account owner = Ben Fischer ; deal value = $12,500 ; contact name = Al Roy ; last contacted = 2024-09-19
    Redwood Dental has a deal value of $12,500, and its account owner is Ben Fischer. It was last contacted on September 19, 2024. Its contact is Al Roy.

Ida Berg :: Hire Dt = 2017-09-05 ; Pref Lang = Spanish
    Ida Berg was hired on September 5, 2017, and prefers Spanish.

CLM-40912 :: claim type = Water damage ; deductible = $500 ; adjuster = Rob Keane ; status = Approved
    CLM-40912 concerns water damage and has a deductible of $500. It is handled by Rob Keane and has been approved.

Elm IPA :: hops = Citra, Mosaic ; suppliers = Acme, Inc.
    Elm IPA is hopped with Citra and Mosaic and supplied by Acme, Inc.

Elm Cardigan :: pattern by = Kate Davies
    Elm Cardigan follows a pattern by Kate Davies.

Scene 14 :: Cast = Mara, Joe ; location = Main Hall
    Scene 14 features Mara and Joe and is located in the Main Hall.

Elm Dollar :: type = coin ; Purchase Price = $68 ; Purchased From = Acme ; purchase date = 2020-01-05
    Elm Dollar is a coin bought on January 5, 2020, from Acme for $68.

Claim 12 :: cause = burst pipe ; flue type = stainless steel liner
    Claim 12 was caused by a burst pipe, and its flue type is stainless steel liner.

Scene 24 :: type = scene ; location = Harbour car park
    Scene 24 is located at Harbour car park.
""")
def test_a_row_reads_as_prose(facts, text):
    assert written(facts).text == text


def test_an_event_is_at_its_venue_after_a_date_too():
    facts = "Gala :: instance of = concert ; point in time = 2011-01-30 ; location = Ouse Stadium"
    assert re.search("on January 30, 2011, at (the )?Ouse Stadium", written(facts).text)


def test_a_state_that_may_be_gone_is_not_said_to_have_its_government_now():
    facts = (
        "Elm :: basic form of government = oligarchy ;; Oak :: basic form of government = oligarchy"
    )
    assert (
        written(facts, topic="oligarchy").text
        == "Oligarchy has been the form of government of Elm and Oak."
    )
