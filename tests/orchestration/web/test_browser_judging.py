"""Reviewing, rating and signing in, as people meet them. Every rating here is made up."""

import select
import shutil
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import suppress

import pytest

from modeling.kg.graph import Triple
from modeling.ratings.study import Item, Study
from orchestration.environment import registry_location
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from orchestration.registry.studies import Studies
from pipelines.gkb_review import Decision

TOKEN = "a-token-for-tests"
ARCHITECT = Triple("Elm Hall", "architect", "Ann Lee")


@pytest.fixture
def reviews(small_home):
    engine = open_database(registry_location())
    yield Reviews(engine)
    engine.dispose()


@pytest.fixture
def studies(reviews):
    return Studies(reviews.engine)


def hall(reviewer):
    return reviewer.reads(".prose").removesuffix(" is in Bath, England.")


def test_review_from_the_keyboard(database, reviews, serve, arrive, markup):
    ann = arrive(f"{serve()}/review")
    assert hall(ann) == markup  # The least confident.
    assert ann.page.locator("main img").count() == 0 and ann.fits_a_phone()

    ann.press("a", "r")
    ann.go_back()
    assert hall(ann) == "Elm Hall" and "You rejected this" in ann.reads()
    ann.press("u")
    assert hall(ann) == "Elm Hall" and reviews.verdicts() == {"k0.7": "accepted"}
    ann.press("u")
    assert hall(ann) == markup and reviews.decisions() == {}

    held = []
    ann.page.route("**/review?after=*", lambda route: held.append(route), times=1)
    ann.page.keyboard.type("s2ar")  # All but the first while the next pair is on its way.
    assert hall(ann) == markup
    while not held:
        ann.page.wait_for_timeout(20)
    held[0].continue_()
    ann.settle()
    assert reviews.decisions() == {
        "k0.8": Decision("accepted", (ARCHITECT,)),
        "k0.9": Decision("rejected"),
    }
    ann.press("a")
    assert "Every pair is reviewed" in ann.reads()


def test_two_reviewers_share_the_work(database, reviews, serve, arrive, markup):
    address = serve()
    ann, bo = arrive(f"{address}/review"), arrive(f"{address}/review")
    assert (hall(ann), hall(bo)) == (markup, "Elm Hall")
    ann.press("a")
    assert hall(ann) == "Oak Hall"
    bo.press("a")
    assert "Other reviewers have the rest" in bo.reads()
    bo.follow("Open one anyway")
    assert "Another reviewer has this open too" in bo.reads()

    ann.press("a")
    bo.press("r")
    assert "Another reviewer accepted this while you had it open" in bo.reads()
    assert reviews.verdicts()["k0.9"] == "accepted"
    bo.press("r")
    assert reviews.verdicts()["k0.9"] == "rejected"
    ann.go_back()
    assert "Another reviewer rejected this" in ann.reads()


def test_any_decision_can_be_found_and_changed(database, reviews, serve, arrive):
    reviews.judge("ann", "k0.9", "accepted")
    reviews.drop("ann", "k0.8", ARCHITECT)
    reviews.judge("ann", "k0.8", "rejected")
    bo = arrive(f"{serve()}/review/decided")
    assert hall(bo) == "Elm Hall" and "2 decisions" in bo.reads() and bo.fits_a_phone()
    bo.page.get_by_label("Words").fill("lee ELM")
    bo.follow("Search", "button")
    assert "Oak Hall" not in bo.reads() and "Ann Lee" in bo.reads("del")
    bo.click("Restore")
    bo.click("Accept")
    assert reviews.decisions() == {"k0.9": Decision("accepted"), "k0.8": Decision("accepted")}
    assert "Oak Hall" not in bo.reads() and bo.reads(".decided .tag") == "accepted"


def test_frames_are_reviewed_as_pairs_are(mined, reviews, serve, arrive):
    ann = arrive(f"{serve()}/review")
    ann.press("a")
    ann.follow("Frames")
    assert "{subject} was born in {object}" in ann.reads() and "seen on 28 pages" in ann.reads()
    assert "0 of 2 reviewed" in ann.reads() and ann.fits_a_phone()
    ann.press("r", "r", "u", "a")
    assert "Every frame is reviewed" in ann.reads()
    assert reviews.verdicts() == {"k0.7": "accepted", "frame-1": "rejected", "frame-2": "accepted"}
    ann.page.goto(ann.page.url.replace("frames", "decided?search=residence"))
    ann.click("Accept")
    assert "1 decision" in ann.reads() and reviews.verdicts()["frame-1"] == "accepted"


def test_a_study_from_design_to_deletion(database, reviews, studies, serve, arrive):
    def score(digits):
        rater.page.keyboard.type(digits)
        rater.press("Enter")

    reviews.judge("ann", "k0.7", "rejected")
    address = serve(token=TOKEN)
    organiser = arrive(f"{address}/studies")
    organiser.sign_in("not the token")
    assert "not this server’s token" in organiser.reads("[role=alert]")
    organiser.sign_in(TOKEN)
    for label, value in {"Name": "Pilot one", "Graphs": "3", "Raters": "1"}.items():
        organiser.page.get_by_label(label).fill(value)
    organiser.click("Create study")
    subjects = {item.triples[0][0] for item in studies.study("Pilot one").items}
    assert subjects == {"Elm Hall", "Oak Hall"}  # Though nothing was rebuilt after the review.
    organiser.click("Add a rater")
    assert "no ratings yet" in organiser.reads() and organiser.fits_a_phone()
    first, second = organiser.page.locator(".raters a").all_inner_texts()

    rater = arrive(first, on_a_phone=True)
    assert "Repetitive or hard to follow" in rater.reads()
    rater.follow("Start")
    score("321")
    rater.page.goto(first)  # They stop, and come back.
    rater.follow("Continue")
    assert rater.reads("h1") == "Task 2"
    score("321")
    assert "All done" in rater.reads() and rater.fits_a_phone()
    rater.page.goto(f"{second}/1")
    score("322")
    assert rater.page.goto(f"{address}/studies").status == 401

    organiser.click("Revoke: rater 1")
    assert rater.page.goto(first).status == 410 and "withdrawn" in rater.reads()
    assert organiser.reads("tbody tr").split() == ["patterns", "3.00", "2.00", "1.33"]
    assert "Fleiss’ kappa is 0.45" in organiser.reads() and organiser.fits_a_phone()
    with organiser.page.expect_download() as export:
        organiser.page.get_by_role("link", name="Every rating as CSV").click()
    assert export.value.path().read_text().count("Pilot one,rater") == 3
    organiser.click("New link: rater 1")
    assert rater.page.goto(first).status == 404
    rater.page.goto(organiser.reads(".raters a"))
    assert "All done" in rater.reads()

    organiser.page.get_by_text("Delete this study").click()
    for name, left in (("Pilot", 1), ("Pilot one", 0)):
        organiser.page.get_by_label("Type the study’s name").fill(name)
        organiser.click("Delete")
        assert len(studies.all()) == left
    assert "There are none yet" in organiser.reads() and rater.page.goto(second).status == 404
    assert organiser.page.goto(f"{address}/studies/Pilot one").status == 404


UNCOVERED = """(facts) => facts.every((fact) => {
  scrollTo(0, 0);
  scrollBy(0, fact.getBoundingClientRect().top - 10);
  const { left, bottom } = fact.getBoundingClientRect();
  return fact.contains(document.elementFromPoint(left + 2, bottom - 2));
})"""


def test_a_rater_on_a_phone_sees_every_fact_and_loses_no_score(database, studies, serve, arrive):
    def stored():
        return [rating[3:] for rating in studies.study("Long").ratings]

    def shown():
        return "".join(score.input_value() for score in page.locator(".scale :checked").all())

    facts = [["The Hall of Very Long Names", "was mentioned in", f"Book {n}"] for n in range(7)]
    studies.create(Study("Long", 1, ["m"], [Item(facts, "all", {"m": "A text."})] * 2), raters=1)
    rater = arrive(f"{serve()}/rate/{studies.raters('Long')[0].secret}/1", on_a_phone=True)
    page = rater.page
    visible = page.locator(".facts li:visible")
    assert visible.count() == 7 and visible.evaluate_all(UNCOVERED)
    assert page.evaluate("document.documentElement.scrollWidth") == 375

    page.locator("[name=correctness-1][value='3']").tap()
    rater.click("Next")
    assert (rater.reads("h1"), shown(), stored()) == ("Task 2", "", [])
    rater.click("Previous")
    assert shown() == "3" and "not saved yet" in rater.reads()

    page.keyboard.type("21")
    page.route("**/rate/*/1", lambda route: route.abort(), times=1)
    rater.click("Save and continue")
    assert "did not answer" in rater.reads("[role=alert]") and (shown(), stored()) == ("321", [])
    page.reload()
    rater.click("Save and continue")
    assert stored() == [(3, 2, 1)]

    rater.click("Previous")
    assert "not saved yet" not in rater.reads()
    page.keyboard.type("1233")  # The keys start again at the top, and a stray digit does nothing.
    with studies.engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE ratings RENAME TO away")
    rater.click("Next")
    assert "nothing was saved" in rater.reads("[role=alert]") and shown() == "123"
    with studies.engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE away RENAME TO ratings")
    rater.click("Next")
    assert (rater.reads("h1"), stored()) == ("Task 2", [(1, 2, 3)])


def test_a_page_of_another_site_cannot_decide(reviews, serve, arrive):
    visitor = arrive(address := serve())
    other = "http://127.0.0.1:8001/form"  # The browser answers this itself.
    form = f'<form method="post" action="{address}/review/k0.7/rejected"><button>Go</button></form>'
    visitor.page.route(other, lambda route: route.fulfill(content_type="text/html", body=form))
    visitor.page.goto(other)
    visitor.follow("Go", "button")
    assert "Another site may not" in visitor.reads() and reviews.decisions() == {}


@pytest.fixture
def proxied(serve, tmp_path):
    """A server's own address, and that of a proxy which only adds TLS: it sets no header."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not on the PATH")
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=rate.test -keyout key -out cert"
    subprocess.run(making.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    own = serve(token=TOKEN, names=("rate.test",))

    def relay(connection, *_):
        with (
            suppress(OSError),
            tls.wrap_socket(connection, server_side=True) as client,
            socket.create_connection(("127.0.0.1", int(own.rpartition(":")[2]))) as server,
        ):
            ends = {client: server, server: client}
            while data := (source := select.select(list(ends), [], [])[0][0]).recv(65536):
                ends[source].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.05,)).start()
        yield own, f"https://rate.test:{proxy.server_address[1]}"
        proxy.shutdown()


def test_signing_in_and_links_behind_a_tls_proxy(small_home, proxied, arrive):
    own, public = proxied
    organiser = arrive(f"{public}/review/decided?search=oak")
    page = organiser.page
    organiser.sign_in(TOKEN)
    assert page.get_by_label("Words").input_value() == "oak"
    assert [c["secure"] for c in page.context.cookies() if "session" in c["name"]] == [True]

    organiser.follow("Studies")
    page.get_by_label("Name").fill("Typed before")
    page.context.clear_cookies()
    page.get_by_role("button", name="Create study").click()
    for token in ("not the token", TOKEN):
        page.get_by_label("Token").fill(token)
        page.keyboard.press("Enter")
        page.get_by_text("not this server’s token" if token != TOKEN else "Results").wait_for()
    assert organiser.reads("h1") == "Typed before"

    page.goto(page.url)  # As from a bookmark, with no referrer.
    link = organiser.reads(".raters a")
    assert link.startswith(f"{public}/rate/")
    rater = arrive(f"{link}/1", on_a_phone=True)
    rater.page.keyboard.type("321")
    rater.press("Enter")
    assert "1 of 3 done" in rater.reads()

    organiser.follow("Sign out", "button")
    page.go_back()
    assert organiser.reads("h1") == "Sign in"
    page.goto(f"{own}/studies/Typed before")
    organiser.sign_in(TOKEN)
    assert organiser.reads(".raters a").startswith("https://rate.test/rate/")
