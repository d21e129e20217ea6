import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from modeling import Generator
from modeling.patterns.derived import derive
from modeling.patterns.frames import parse_frame, slots_of
from modeling.patterns.noun_frames import in_usual_form
from modeling.patterns.phrasebook import Phrasebook

# The predicate, the value's kind and the subject's classes, and the best wording.
WORDINGS = """
director                      | name            | S was directed by O
director                      | name organisation | O is the director of S
publisher                     | name person     | O is the publisher of S
publisher                     | name periodical | S is published by O
discoverer or inventor        | name            | S was discovered or invented by O
former owner                  | name            | S was formerly owned by O
operatingOrganisation         | name            | S is operated by O
doctoralAdvisor               | name            | O is the doctoral advisor of S
coach of sports team          | name            | S is a coach of O
sponsors                      | name            | S is sponsored by O
SPONSORS                      | name            | S sponsors O
founding location             | name            | S was founded in O
site of astronomical discovery| name            | S was discovered at O
date of official opening      | date            | S officially opened on O
date of burial or cremation   | date            | S was buried or cremated on O
expiry_date                   | date            | S expires on O
hiredate                      | date person     | S was hired on O
end date                      | date person     | the end date of S is O
contract start date           | date            | the contract start date of S is O
date depicted                 | date            | S's date depicted is O
last inspection               | date            | S's last inspection was on O
route end                     | name            | S ends at O
founded                       | number          | S was founded in O
founded                       | name            | S founded O
member since                  | year            | S has been a member since O
number of floors              | number          | S has O floors
bedCount                      | year            | S has O beds
no._of_victims                | number          | S had O victims
max players                   | number          | S has a maximum of O players
goals scored                  | number          | S scored O goals
viewers (millions)            | number          | S has O million viewers
penalty minutes               | number          | S has O penalty minutes
points for                    | number          | S's number of points for is O
earnings ($)                  | number          | S has earnings of $O
length                        | quantity        | S is O long
length                        | number          | S has a length of O
height_m                      | number building | S is O m tall
fat                           | quantity        | S contains O of fat
speed_Mb                      | number          | S has a speed of O Mb
speed_MB                      | number          | S has a speed of O MB
1st runway length metre       | year            | S has a 1st runway length of O metres
model year                    | year            | the model year of S is O
room                          | number          | S is in room O
edition                       | number          | the edition of S is O
ballots cast                  | number          | S had O ballots cast
Human Development Index       | number          | S has a Human Development Index of O
costume designer              | name            | O was the costume designer of S
ESRB rating                   | name            | S has an ESRB rating of O
isPublic                      | false           | S is not public
deprecated                    | true            | S is deprecated
in_stock                      | false           | S is not in stock
isGift                        | true            | S is a gift
glutenFree                    | true            | S is gluten free
hasGarden                     | false           | S does not have a garden
canFly                        | false           | S cannot fly
petsAllowed                   | false           | S does not allow pets
acceptsReservations           | true            | S accepts reservations
email_verified                | false           | S's email is not verified
doesNotShip                   | false           | S ships
survived                      | false           | S did not survive
manager                       | true            | S is a manager
chelates                      | common          | S chelates O
glycosylates                  | common          | S glycosylates O
candidates                    | name            | O is a candidate in S
no longer owns                | name            | S no longer owns O
no longer part of             | name            | S is no longer part of O
not located in                | name            | S is not located in O
NOT_CONTAINS                  | name            | S does not contain O
has to its northwest          | name            | O is to the northwest of S
member of political party     | name            | S is a member of O
reads environment variable    | name            | S reads the environment variable O
acceptedPaymentMethod         | name            | S accepts O
music composed by             | name            | S's music was composed by O
season starts                 | name            | S's season starts in O
priceValidUntil               | date            | S's price is valid until O
website account on            | name            | S has a website account on O
affiliation                   | name            | S is affiliated with O
diplomatic relation           | name            | S has a diplomatic relation with O
country                       | name place      | S is in O
country                       | name            | S's country is O
category                      | name            | S's category is O
club                          | name person     | S's club is O
leader party                  | name            | the leader party of S is O
breed                         | common          | S is {a object}
blood type                    | common          | S's blood type is O
dish variation                | name            | O is a dish variation of S
keywords                      | common          | S's keywords include O
coordinates                   | name            | the coordinates of S are O
mouth of the watercourse      | name            | S's mouth is O
Twitter Username              | name            | S's Twitter username is O
YEAR                          | year            | the year of S is O
Kijkwijzer rating             | name            | S has a Kijkwijzer rating of O
Safety rating                 | name            | S has a safety rating of O
leaderName                    | name            | O is the leader of S
buildingStartDate             | date            | construction of S began on O
neighboring municipality      | name            | S neighbors O
relatedTherapy                | name            | S is related to the therapy O
number of injured             | number          | S had O injured
RATED                         | name            | S rated O
rated                         | name            | S is rated O
not_related_product           | name            | the not related product of S is O
excluded_ingredient           | name            | O is an excluded ingredient of S
years_of_experience           | number          | S has O years of experience
screen_size_in                | number          | S has a screen size of O inches
discount_pct                  | number          | S has a discount of O%
best_before                   | date            | S is best before O
isAcceptingNewPatients        | false           | S is not accepting new patients
never_married                 | true            | S was never married
higher                        | name            | S's “higher” entry is O
"""


@pytest.mark.parametrize("row", WORDINGS.strip().splitlines(), ids=lambda row: row[:30].strip())
def test_the_best_wording(row):
    predicate, situation, expected = (cell.strip() for cell in row.split("|"))
    kind, *classes = situation.split()
    best = derive(predicate, kind, frozenset(classes))[0]
    for_one = re.sub(r"\{([^{}|]*)\|[^{}]*\}", r"\1", best)
    assert re.sub(r"\{(amount )?object\}", "O", for_one.replace("{subject}", "S")) == expected


@pytest.mark.parametrize(
    ("noun", "kind", "expected"),
    [
        ("mayor", "name", "{object} is the mayor of {subject}"),
        ("voltage", "quantity", "{subject} has a voltage of {object}"),
        ("amount", "number", "{subject}'s amount is {object}"),
        ("capital", "name", "{subject}'s capital is {object}"),
    ],
)
def test_a_written_noun_frame_takes_its_usual_form(noun, kind, expected):
    assert in_usual_form(f"{{subject}}'s {noun} is {{object}}", kind) == expected


def test_the_plain_noun_frame_comes_last():
    assert derive("director", "name") == (
        "{subject} was directed by {object}",
        "{object} is the director of {subject}",
        "{subject}'s director is {object}",
    )


@pytest.mark.parametrize(
    ("predicate", "values", "text"),
    [
        ("founded", ["950"], "Orla was founded in 950."),
        ("founded", ["1891-04"], "Orla was founded in April 1891."),
        ("founded", ["450 BC"], "Orla was founded in 450 BC."),
        ("equipment", ["Alpha", "Beta"], "Orla's equipment is Alpha and Beta."),
        ("aircraft", ["Alpha", "Beta"], "Orla's aircraft are Alpha and Beta."),
        ("hero", ["Alpha", "Beta"], "Orla's heroes are Alpha and Beta."),
        ("crew member", ["Alpha", "Beta"], "Orla's crew members include Alpha and Beta."),
        ("number of floors", ["1"], "Orla has 1 floor."),
        ("orbital period", ["1250000"], "Orla has an orbital period of 1,250,000."),
        ("serial number", ["1250000"], "The serial number of Orla is 1250000."),
        ("hair colour", ["brown hair"], "Orla has brown hair."),
        ("crystal system", ["cubic crystal system"], "Orla has a cubic crystal system."),
    ],
)
def test_through_the_writer(predicate, values, text):
    writer = Generator(phrasebook=Phrasebook(written=False))
    assert writer.generate([[("Orla", predicate, value) for value in values]])[0].text == text


AWKWARD = """has is was does the of by in or first no longer not born used parts date place number
count total annual max kg co - / _ ( ) (s) (m) a: { } [ ] | # this"""
KINDS = "date year number quantity true false name common text address".split()


@settings(max_examples=400)
@given(
    st.text(min_size=1).filter(str.strip)
    | st.lists(st.sampled_from(AWKWARD.split()), min_size=1, max_size=5).map(" ".join),
    st.sampled_from(KINDS),
)
def test_any_predicate_has_wordings_with_no_stray_slot(predicate, kind):
    wordings = derive(predicate, kind)
    assert "object}" in wordings[-1]
    for wording in wordings:
        slots = {slot.name for slot in slots_of(parse_frame(wording, "derived").parts)}
        assert "{subject}" in wording
        assert slots <= {"subject", "object"}
