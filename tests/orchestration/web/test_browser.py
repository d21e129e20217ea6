"""Each flow as a person meets it. Every rating here is made up."""

import pytest

from modeling.kg.graph import Triple
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from pipelines.gkb_review import Decision

TOKEN = "a-token-for-tests"


@pytest.fixture
def page(page):
    """It fails the test if a script breaks, or a page asks for anything from outside."""
    faults = []
    page.set_default_timeout(120_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url))
    yield page
    assert faults == []


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def click(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).click()


def fits_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    return page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_playground(empty_home, serve, trained, page, markup):
    page.goto(serve(trained))
    page.get_by_label("Compare with").select_option("patterns")
    click(page, "Airport")
    assert "Bergen Airport | city served" in page.get_by_label("Triples").input_value()
    models = [heading.split()[0] for heading in page.locator(".result h2").all_inner_texts()]
    assert models == ["trained", "patterns"]
    for result in page.locator(".result").all():
        marks = result.locator("mark").evaluate_all("all => all.map(mark => mark.dataset.term)")
        nodes = result.locator("svg:visible .node").evaluate_all(
            "all => all.map(node => [node.querySelector('.rank').textContent, node.dataset.term])"
        )
        assert [term for _, term in sorted(nodes)] == list(dict.fromkeys(marks))
        assert len(nodes) == 5

    page.get_by_label("Triples").fill(f"{markup} | is near | </textarea><b>Bath")
    press(page, "Control+Enter")
    assert page.locator(".prose").last.inner_text() == f"{markup} is near </textarea><b>Bath."
    assert page.locator("main img, main b").count() == 0
    assert fits_a_phone(page) and page.locator("svg.down").first.is_visible()

    page.get_by_label("Triples").fill("a | b | c\na | b")
    click(page, "Generate")
    assert "line 2: expected subject | predicate | object" in page.get_by_role("alert").inner_text()
    assert page.get_by_label("Triples").input_value() == "a | b | c\na | b"


def test_the_api_page(empty_home, serve, page):
    page.goto(f"{serve()}/docs")
    assert "1,000,000 bytes" in page.inner_text("main")
    page.get_by_role("button", name="Send").click()
    page.get_by_role("status").wait_for()
    assert "The birth place of Ada Lovelace is London." in page.get_by_role("status").inner_text()
    assert fits_a_phone(page)


def test_review_from_the_keyboard(small_home, serve, page, markup):
    def after(*keys):
        for key in keys:
            press(page, key)
        return page.locator(".prose").inner_text().removesuffix(" is in Bath, England.")

    reviews = Reviews(open_database(str(small_home)))
    page.goto(f"{serve()}/review")
    assert after() == markup  # The least confident.
    assert page.locator("main img").count() == 0 and fits_a_phone(page)
    assert after("r") == "Elm Hall"
    assert after("u") == markup and reviews.decisions() == {}
    assert after("s", "2") == "Elm Hall" and "Ann Lee" in page.inner_text("del")
    assert after("a", "r") == markup
    press(page, "a")
    assert "Every pair is reviewed" in page.inner_text("main")
    assert reviews.decisions() == {
        "k0.7": Decision("accepted"),
        "k0.8": Decision("accepted", (Triple("Elm Hall", "architect", "Ann Lee"),)),
        "k0.9": Decision("rejected"),
    }


def test_a_page_of_another_site_cannot_decide(small_home, serve, page):
    target = f"{serve()}/review/k0.7/rejected"
    other = "http://127.0.0.1:8001/form"  # The browser answers this itself.
    form = f'<form method="post" action="{target}"><button>Go</button></form>'
    page.route(other, lambda route: route.fulfill(content_type="text/html", body=form))
    page.goto(other)
    click(page, "Go")
    assert "Another site may not" in page.inner_text("main")
    assert Reviews(open_database(str(small_home))).decisions() == {}


def test_a_study_from_design_to_results(small_home, serve, trained, page):
    def sign_in(token):
        page.get_by_label("Token").fill(token)
        press(page, "Enter")

    def score(digits):
        page.keyboard.type(digits * page.locator(".prose").count())
        press(page, "Enter")

    address = serve(trained, token=TOKEN)
    page.goto(address)
    sign_in("not the token")
    assert "not this server’s token" in page.get_by_role("alert").inner_text()
    sign_in(TOKEN)
    click(page, "Studies", "link")
    for label, value in {"Name": "Pilot one", "Graphs": "2", "Raters": "1"}.items():
        page.get_by_label(label).fill(value)
    click(page, "Create study")
    click(page, "Add a rater")
    assert "no ratings yet" in page.inner_text("main") and fits_a_phone(page)
    first, second = page.locator(".raters a").all_inner_texts()
    organiser = page.context.cookies()
    page.context.clear_cookies()

    page.goto(first)
    assert "Repetitive or hard to follow" in page.inner_text("main") and fits_a_phone(page)
    click(page, "Start", "link")
    assert fits_a_phone(page)
    score("321")
    page.goto(first)  # They stop, and come back.
    click(page, "Continue", "link")
    assert page.inner_text("h1") == "Task 2"
    score("321")
    click(page, "Look through my scores", "link")
    assert page.locator("[name=grammar-1]:checked").input_value() == "2"
    page.goto(f"{second}/1")
    score("322")
    assert page.goto(f"{address}/studies").status == 401

    page.context.add_cookies(organiser)
    page.goto(f"{address}/studies/Pilot one")
    rows = [row.split() for row in page.locator("tbody tr").all_inner_texts()]
    assert rows == [[model, "3.00", "2.00", "1.33"] for model in ("trained", "patterns")]
    assert "Fleiss’ kappa is 0.45" in page.inner_text("main") and fits_a_phone(page)
    with page.expect_download() as export:
        page.get_by_role("link", name="Every rating as CSV").click()
    assert export.value.path().read_text().count("Pilot one,rater") == 6
