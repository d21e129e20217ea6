"""Reading back, with a stand-in for the network that drafts whatever a test tells it to."""

import re
from dataclasses import dataclass

import pytest

from modeling import Generator, Graph
from modeling.masking.template import WORD, Ref
from modeling.planning.structural import StructuralPlanner
from modeling.writing.drafting.composer import Composer
from modeling.writing.drafting.evidence import Sample
from modeling.writing.drafting.learned_data import LearnedData
from modeling.writing.drafting.outline import Draft, Outline
from modeling.writing.drafting.relations import learn_relations

PLANNER = StructuralPlanner()
TRAINING = [
    # Category, predicate, value, wording, and the number of subjects that it was said of.
    ("", "birth date", "1901-02-03", "[S] was born on [O].", 6),
    ("", "death date", "1981-02-03", "[S] died on [O].", 6),
    ("", "birth place", "Oslo", "[S] was born in [O].", 6),
    ("", "birth place", "Oslo", "[S] hails from [O].", 6),
    ("", "country", "Peru", "[S] is in [O].", 6),
    ("", "location", "Oslo", "[S] was located in [O].", 6),
    ("", "location", "Oslo", "[S] is located in [O].", 6),
    ("", "leader", "Ann Roe", "[S] is led by [O].", 6),
    ("", "leader", "Ann Roe", "The leader of [S] is [O].", 6),
    ("", "leader party", "Labour", "[S] is led by [O].", 6),
    ("", "doctoral advisor", "Ann Roe", "[S] is the doctoral advisor of [O].", 6),
    ("", "has to its west", "Oslo", "[O] is west of [S].", 6),
    ("", "ingredient", "salt", "[O] is an ingredient in [S].", 6),
    ("", "director", "Ann Roe", "[S] was directed by [O].", 6),
    ("", "starring", "Ann Roe", "[S] stars [O].", 6),
    ("", "last aired", "1981-02-03", "[S] last aired on [O].", 6),
    ("", "nationality", "Peru", "[S] is from [O].", 6),
    ("", "depth (metres)", "30", "[S] has a depth of [O].", 6),
    ("", "anthem", "Arise", "The national anthem of [S] is [O].", 1),
    ("", "anthem", "Arise", "The anthem of [S] is [O].", 6),
    ("", "added to the Heritage List", "1981", "[S] was added to the heritage list in [O].", 6),
    ("", "higher", "Gold Star", "[S] is higher than [O].", 6),
    ("", "course", "dessert", "[S] is a [O].", 6),
    ("", "first appearance in film", "Dawn", "[S] first appeared in [O].", 6),
    ("", "awards", "Gold Star", "[S] won [O].", 6),
    ("", "1st runway surface", "grass", "The 1st runway of [S] is made of [O].", 6),
    ("", "runway name", "North", "The runway name of [S] is [O].", 6),
    ("Football", "club", "Rovers", "[S] plays for [O].", 6),
]


def template(text):
    """`[Name]` is an entity."""
    parts = enumerate(re.split(r"\[(.*?)\]", text))
    return [t for n, part in parts for t in ([Ref(part)] if n % 2 else WORD.findall(part.lower()))]


@dataclass
class Scripted:
    text: str
    takes_words = False

    def drafts(self, outlines, verbatim):
        terms = set(re.findall(r"\[(.*?)\]", self.text))
        return [[Draft(template(self.text), -1.0)] * (terms <= {*o.order}) for o in outlines]


@pytest.fixture(scope="module")
def relations():
    samples = []
    for category, predicate, value, wording, subjects in TRAINING:
        for number in range(6):
            subject = f"{category} Subject {'ABCDEF'[number % subjects]}".strip()
            outline = Outline.planned(Graph.of([(subject, predicate, value)]), PLANNER)
            text = wording.replace("[S]", f"[{subject}]").replace("[O]", f"[{value}]")
            samples.append(Sample(outline, template(text), category))
    return learn_relations(samples)


@pytest.fixture(scope="module")
def say(relations):
    def say(facts, draft, guarantee=True, **options):
        learned = LearnedData(
            PLANNER, relations=relations, max_triples=7, max_entities=8, guarantee=guarantee
        )
        generator = Generator(Composer(learned, Scripted(draft)))
        return generator.generate([triples(facts)], **options)[0]

    return say


def triples(facts):
    return [tuple(fact.split(" | ")) for fact in facts.split("; ")]


def written(facts):
    return Generator.load("patterns").generate([triples(facts)])[0].text


@pytest.mark.parametrize(
    ("facts", "draft", "text"),
    [
        (
            "Jo Lind | birth place | Riga",
            "[Jo Lind] hails from [Riga].",
            "Jo Lind hails from Riga.",
        ),
        (
            "Jo Lind | birth place | Riga; Riga | leader | Al Berg",
            "[Jo Lind] was born in [Riga] which is led by [Al Berg].",
            "Jo Lind was born in Riga, which is led by Al Berg.",
        ),
        (
            "Tor Mill | location | Riga; Riga | country | Latvia",
            "[Tor Mill] is located in [Riga], [Latvia].",
            "Tor Mill is located in Riga, Latvia.",
        ),
        (
            "Noon | director | Al Berg; Noon | starring | Jo Lind",
            "[Noon], which was directed by [Al Berg] stars [Jo Lind].",
            "Noon, which was directed by Al Berg, stars Jo Lind.",
        ),
        (
            "Riga | leader | Al Berg; Riga | location | Latvia",
            "The leader of [Riga] are [Al Berg] and [Riga] is located in [Latvia].",
            "The leader of Riga is Al Berg. Riga is located in Latvia.",
        ),
        ("Noon | starring | Jo Lind", "[Noon], stars [Jo Lind].", "Noon stars Jo Lind."),
        (
            "Noon | last aired | 1999-05-04",
            "[Noon] last aired in [1999-05-04].",
            "Noon last aired on May 4, 1999.",
        ),
        (
            "Tor Well | depth (metres) | 12",
            "[Tor Well] has a depth of [12].",
            "Tor Well has a depth of 12 metres.",
        ),
        (
            "Riga | location | Latvia",
            "[Riga] was located in [Latvia].",
            "Riga is located in Latvia.",
        ),
        (
            "Tor Mill | added to the Heritage List | 1970",
            "[Tor Mill] was added to the heritage list in [1970].",
            "Tor Mill was added to the Heritage List in 1970.",
        ),
        (
            "Jo Lind | birth place | Province of Lucca",
            "[Jo Lind] hails from the [Province of Lucca].",
            "Jo Lind hails from the Province of Lucca.",
        ),
    ],
)
def test_a_true_draft_is_delivered_with_the_writers_grammar(say, facts, draft, text):
    result = say(facts, draft)
    assert (result.text, result.fallback) == (text, False)
    assert {(check.wording, check.direction_verified) for check in result.checks} == {
        ("learned", True)
    }


@pytest.mark.parametrize(
    ("facts", "draft", "true", "false"),
    [
        pytest.param(
            "Jo Lind | birth date | 1850-01-02; Jo Lind | death date | 1910-03-04",
            "[Jo Lind] was born on [1850-01-02] on [1910-03-04].",
            "died on March 4, 1910",
            "1850,? on",
            id="a fact is lost",
        ),
        pytest.param(
            "Noon | director | Al Berg; Noon | starring | Al Berg",
            "[Noon] was directed by [Al Berg].",
            "directed.*star|star.*directed",
            "directed by Al Berg.$",
            id="one of two facts with one value is lost",
        ),
        pytest.param(
            "Riga | country | Latvia; Cusco | country | Peru",
            "[Riga] is in [Latvia], [Peru], where [Cusco] is from.",
            r"^[^.]+\. [^.]+\.$",
            "where|Latvia, Peru",
            id="a link is invented",
        ),
        pytest.param(
            "Jo Lind | birth place | Riga; Jo Lind | location | Graz",
            "[Jo Lind] was born in [Riga], which is located in [Graz].",
            "Graz",
            "Riga,? (which|in)",
            id="a fact has the wrong owner",
        ),
        pytest.param(
            "Riga | leader | Al Berg",
            "[Al Berg] is led by [Riga].",
            "Riga is led by Al Berg|leader of Riga is",
            "by Riga",
            id="reversed by the network",
        ),
        pytest.param(
            "Jo Lind | doctoral advisor | Al Berg",
            "[Jo Lind] is the doctoral advisor of [Al Berg].",
            "student of Al Berg|advisor (is|was) Al Berg|Al Berg (is|was) the",
            "advisor of Al Berg",
            id="reversed by every training text",
        ),
        pytest.param(
            "Iron Star | higher | Gold Cross",
            "[Iron Star] is higher than [Gold Cross].",
            "“higher” entry.* is (the )?Gold Cross",
            "than",
            id="a comparison is reversed by every training text",
        ),
        pytest.param(
            "Ragu | course | French menu structure",
            "[Ragu] is a [French menu structure].",
            "course|served as",
            "is a French",
            id="a value is taken for the subject's kind",
        ),
        pytest.param(
            "Bolt Man | first appearance in film | Noon",
            "[Bolt Man] first appeared in [Noon].",
            "on film",
            "appeared in",
            id="a limit is lost",
        ),
        pytest.param(
            "Jo Lind | awards | 12", "[Jo Lind] won [12].", "award", "won 12.$", id="a noun is lost"
        ),
        pytest.param(
            "Tor Field | 1st runway surface | clay; Tor Field | runway name | East",
            "The 1st runway of [Tor Field] is made of [clay] and the runway name is [East].",
            "East",
            "clay and the runway name",
            id="a fact seems to be a part's",
        ),
        pytest.param(
            "Riga | has to its west | Jurmala",
            "The west of [Riga] is [Jurmala].",
            "Jurmala to its west|Jurmala (is|lies) (to the )?west",
            "The west of",
            id="a direction is taken for a part",
        ),
        pytest.param(
            "Riga | leader party | Unity",
            "[Riga] is led by [Unity].",
            "belongs to|party",
            "led by Unity",
            id="a key word is lost",
        ),
        pytest.param(
            "Jo Lind | club | Riga Chess Club",
            "[Jo Lind] plays for [Riga Chess Club].",
            "Riga Chess Club",
            "plays",
            id="a wording is used in another sense",
        ),
        pytest.param(
            "Tor College | anthem | Onward",
            "The national anthem of [Tor College] is [Onward].",
            "anthem",
            "national",
            id="a word was true of one subject alone",
        ),
        pytest.param(
            "Jo Lind | birth place | Riga",
            "[Jo Lind] is a famous poet who was born in [Riga].",
            "born in Riga",
            "famous|poet",
            id="words serve no statement",
        ),
        pytest.param(
            "Riga | leader | Al Berg",
            "[Riga] is not led by [Al Berg].",
            "Al Berg",
            "not",
            id="a denial is added",
        ),
        pytest.param(
            "Borscht | ingredient | beet; Borscht | ingredient | dill",
            "[beet] is an ingredient in [dill], an ingredient in [Borscht].",
            "beet.* and dill",
            "in dill",
            id="garbled",
        ),
        pytest.param(
            "Jo Lind | nationality | Americans",
            "[Jo Lind] is from the [Americans].",
            "is American",
            "from",
            id="a people is taken for a place",
        ),
        pytest.param(
            "Riga | leader | Al Berg",
            "The leaders of [Riga] are [Al Berg].",
            "Al Berg",
            "leaders",
            id="one is taken for many",
        ),
    ],
)
def test_a_false_draft_never_reaches_the_text(say, facts, draft, true, false):
    text = say(facts, draft).text
    assert re.search(true, text)
    assert not re.search(false, text)


def test_a_narrow_wording_is_used_for_the_subjects_that_it_was_learned_of(say):
    result = say("Football Subject A | club | Astra", "[Football Subject A] plays for [Astra].")
    assert result.text == "Football Subject A plays for Astra."


def test_with_no_usable_draft_the_text_is_the_writers(say):
    facts = "Jo Lind | birth place | Riga; Riga | leader | Al Berg"
    result = say(facts, "[Riga] [Riga] of of.")
    assert (result.text, result.fallback) == (written(facts), True)
    assert {check.wording for check in result.checks} == {"pattern"}


def test_values_of_one_predicate_are_not_scattered_over_sentences(say):
    facts = "Borscht | ingredient | beet; Borscht | ingredient | dill"
    draft = "[beet] is an ingredient in [Borscht]. [dill] is an ingredient in [Borscht]."
    assert say(facts, draft).text == written(facts)


def test_drafted_and_written_sentences_share_their_references(say):
    facts = "Jo Lind | birth place | Riga; Jo Lind | gender | female; Jo Lind | death date | 1910"
    result = say(facts, "[Jo Lind] hails from [Riga].")
    assert result.text == "Jo Lind hails from Riga. She died in 1910."
    assert [check.wording for check in result.checks] == ["learned", "implied", "pattern"]


def test_strict_uses_no_wording_that_only_training_attests(say):
    facts, draft = "Jo Lind | birth place | Riga", "[Jo Lind] hails from [Riga]."
    results = [say(facts, draft, strict=strict) for strict in (False, True)]
    assert [result.checks[0].source for result in results] == ["learned", "written"]
    assert results[1].text == "Jo Lind was born in Riga."


@pytest.mark.parametrize(
    ("draft", "wording"),
    [("[Riga] is led by [Al Berg].", "learned"), ("[Al Berg] is led by [Riga].", "unverified")],
)
def test_a_papers_system_writes_its_draft_and_is_verified_only_if_that_is_true(say, draft, wording):
    result = say("Riga | leader | Al Berg", draft, guarantee=False)
    assert result.text == re.sub(r"[\[\]]", "", draft)
    [check] = result.checks
    assert (check.wording, check.direction_verified) == (wording, wording == "learned")


def test_strict_makes_a_papers_system_read_back(say):
    draft = "[Al Berg] is led by [Riga]."
    assert "by Riga" not in say("Riga | leader | Al Berg", draft, False, strict=True).text
