"""The playground, the check and the API's page, as a person meets them."""

import gzip

import pytest

from modeling import Generator

TOKEN = "a-token-for-tests"
TURTLE = """\
@prefix schema: <https://schema.org/> .
@prefix : <http://example.org/> .
:cafe schema:name "Rose Cafe" ; :founder "Ann Lee" ;
    :homepage <https://rose.example.org/> ; schema:identifier "RC-204" ."""


@pytest.fixture
def user(empty_home, serve, arrive):
    return arrive(serve())


def generate(user, triples):
    user.page.get_by_label("Triples", exact=True).fill(triples)
    user.press("Control+Enter")


def test_two_models_side_by_side(empty_home, serve, trained, arrive, markup):
    user = arrive(serve(trained))
    page = user.page
    page.get_by_label("Compare with").select_option("patterns")
    generate(user, f"{markup} | is near | </textarea><b>Bath")
    models = [heading.split()[0] for heading in page.locator(".result h2").all_inner_texts()]
    assert models == ["trained", "patterns"]
    assert page.locator(".prose").last.inner_text() == f"{markup} is near </textarea><b>Bath."
    assert page.locator("main img, main b").count() == 0
    assert user.fits_a_phone()


def test_the_examples(user):
    for example, words in {
        "A product sheet": "electric kettle",
        "A Wikidata person": "Nobel Prize in Chemistry",
        "A property graph with dates": "owned PayPal from 2002 to 2015",
        "A film": "directed by Hayao Miyazaki",
    }.items():
        user.click(example)
        assert words in user.reads(".prose")
    assert user.page.get_by_label("Triples", exact=True).input_value().startswith("Spirited Away |")


def test_nothing_is_left_out_without_a_word(user):
    def facts():
        return user.page.locator(".evidence li").count()

    generate(user, TURTLE)
    assert "identifier: 1" in user.reads(".warnings") and "RC-204" not in user.reads(".prose")
    user.click("Say them all")
    assert "RC-204" in user.reads(".prose") and "https://rose.example.org/" in user.reads(".prose")

    user.click("A film")
    rows = (f"{hall} Hall,is near,Inn {n}" for hall in ("Elm", "Oak") for n in range(16))
    generate(user, "\n".join(["subject,predicate,object", *rows]))
    assert f"over the cap: {32 - facts()}" in user.reads(".warnings")
    assert "Left out of this text: over the cap" in user.reads(".result")
    user.click("Say them all")
    assert facts() == 32 and user.page.locator(".warnings").count() == 0


def test_a_phrase_a_triple_and_an_arrow_light_each_other(user):
    long = "was last inspected on behalf of the regional water authority by"
    generate(user, f"Pump 7 | manufacturer | Norrvik\nPump 7 | {long} | Ann Lee")
    page = user.page
    arrow = page.locator("svg:visible .edge", has_text="authority")
    assert " ".join(arrow.locator("text").all_text_contents()) == long
    for pointed in (
        arrow.locator("text").last,
        page.locator(".evidence li", has_text="Ann Lee"),
        page.locator(".prose mark", has_text="Ann Lee"),
    ):
        page.locator(".prose mark", has_text="Norrvik").hover()
        assert "phrasebook" in user.reads(".caption") and "Norrvik" in user.reads("li.stating")
        pointed.hover()
        phrase = "".join(page.locator(".prose .stating").all_text_contents())
        assert phrase.endswith("water authority by Ann Lee") and "Norrvik" not in phrase
        assert [long in row for row in page.locator("li.stating").all_inner_texts()] == [True]
        [lit] = page.locator("svg:visible .stating").all_text_contents()
        assert "authority" in lit and "predicate’s own words" in user.reads(".caption")


def test_a_wording_is_mended_kept_and_downloaded(user):
    page = user.page
    generate(user, "Pump 7 | manufacturer | Norrvik")
    user.click("Mend the wording of manufacturer")
    wording = page.get_by_label("Wording", exact=True)
    wording.fill("{subject} is home-made")
    user.press("Enter")
    assert "lacks {object}" in user.reads("#complaint") and "home-made" in wording.input_value()
    wording.fill("{subject} comes from the works of {object}")
    user.press("Enter")
    assert user.reads(".prose") == "Pump 7 comes from the works of Norrvik."
    assert "Your own wording" in user.reads(".origin")

    user.follow("API")
    user.follow("Playground")
    text = user.reads(".prose")
    assert text == "Pump 7 comes from the works of Norrvik."
    with page.expect_download() as download:
        page.get_by_role("button", name="Download wordings.toml").click()
    generator = Generator.load("patterns", wordings=download.value.path())
    assert generator.generate([[("Pump 7", "manufacturer", "Norrvik")]])[0].text == text


def test_an_entity_is_picked_from_uploaded_files(user, tmp_path):
    nodes = "".join(f"{n},Firm {n},Company\n" for n in range(40))
    edges = "".join(f"{n},{n + 1},OWNS,2005\n" for n in range(39))
    (tmp_path / "nodes.csv").write_text(f"id:ID,name,:LABEL\n{nodes}")
    packed = gzip.compress(f":START_ID,:END_ID,:TYPE,since\n{edges}".encode())
    (tmp_path / "edges.csv.gz").write_bytes(packed)
    page = user.page
    page.get_by_label("Or upload").set_input_files(sorted(tmp_path.glob("*.csv*")))
    user.settle()
    user.click("Later")
    assert "Texts 11 to 20 of" in user.reads(".paging")
    for name in ("Firm 31", "Firm 7"):
        page.get_by_label("Entity").fill(name)  # It is in the list, so nothing need be pressed.
        user.settle()
        [text] = page.locator(".prose").all_inner_texts()
        assert text.startswith(name) and "since 2005" in text
    user.click("Back to the pasted triples")
    assert "Spirited Away" in user.reads(".prose")


def test_an_error_keeps_the_input_and_points_at_its_line(user):
    triples = user.page.get_by_label("Triples", exact=True)
    selected = "(field) => field.value.slice(field.selectionStart, field.selectionEnd)"
    generate(user, "a | b | c\nd | e\nf | g | h")
    assert "line 2: expected subject | predicate | object" in user.reads("#result [role=alert]")
    assert triples.evaluate(selected) == "d | e"
    user.page.get_by_text("How to read the input").click()
    user.page.get_by_label("Skip bad records").check()
    generate(user, "d | e\n\nAcme | owns | Bolt")
    assert "Skipped the input, line 1" in user.reads(".warnings") and "Acme" in user.reads(".prose")

    generate(user, too_long := "".join(f"{n} | is | {'é' * 2000}\n" for n in range(260)))
    assert "line 250: pasted text may have 1,000,000 bytes" in user.reads("#result [role=alert]")
    assert triples.evaluate(selected).startswith("249 | is") and triples.input_value() == too_long


def test_signing_in_again_keeps_an_upload(empty_home, serve, arrive):
    user = arrive(serve(token=TOKEN))
    user.sign_in(TOKEN)
    user.page.context.clear_cookies()
    upload = {"name": "facts.txt", "mimeType": "text/plain", "buffer": b"Acme | owns | Bolt"}
    user.page.get_by_label("Or upload").set_input_files(upload)
    user.page.get_by_label("Token").fill(TOKEN)
    user.press("Enter")
    assert user.reads(".prose") == "Acme owns Bolt."


def test_checking_a_text(empty_home, serve, arrive, checker):
    user = arrive(f"{serve(checker=checker)}/check")
    user.page.get_by_label("Triples", exact=True).fill("Acme | owns | Bolt")
    user.page.get_by_label("Text", exact=True).fill("Bolt has owned Acme since 1987.")
    user.click("Check")
    tags = user.page.locator("#result .tag").all_inner_texts()
    assert tags == ["Not faithful", "reversed", "extra number"] and user.fits_a_phone()
    user.page.get_by_label("Text", exact=True).fill("Acme owns Bolt.")
    user.click("Check")
    assert user.page.locator("#result .tag").all_inner_texts() == ["Faithful", "stated"]


def test_the_api_page(user):
    user.follow("API")
    assert "1,000,000 bytes" in user.reads()
    user.click("Send")
    user.page.get_by_role("status").first.wait_for()
    assert "Ada Lovelace" in user.reads("[role=status]") and user.fits_a_phone()
