import http.client
import re
import socket
import subprocess

import httpx
import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from modeling.errors import FactscribeError
from orchestration.cli import app
from orchestration.registry.database import open_database
from orchestration.registry.reviews import Reviews
from orchestration.registry.studies import Studies
from orchestration.web.access import Access

TOKEN = "a-token-for-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
DESIGN = {"name": "Pilot", "models": ["trained", "patterns"], "size": 3, "raters": 2, "seed": 1}
SCORES = {f"{name}-{n}": 2 for name in ("correctness", "grammar", "fluency") for n in (1, 2)}


def links_in(html):
    return re.findall(r'href="[^"]*(/rate/\w+)"', html)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"host": "0.0.0.0"}, "needs a token"),
        ({"host": "::"}, "needs a token"),
        ({"host": ""}, "needs a token"),
        ({"names": ("proxy.example",)}, "needs a token"),
        ({"host": "0.0.0.0", "token": "short"}, "at least 16"),
        ({"token": TOKEN, "names": ("https://proxy.example",)}, "no scheme or port"),
        ({"address": "https://proxy.example"}, "needs a token"),
        ({"token": TOKEN, "address": "proxy.example/rate"}, "must be like"),
    ],
)
def test_only_loopback_may_go_without_a_token(settings, cause):
    with pytest.raises(FactscribeError, match=cause):
        Access(**settings)


def test_a_busy_port_is_named(empty_home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(app, ["serve", "--port", str(taken.getsockname()[1])])
    assert str(result.exception).endswith("Address already in use")


@pytest.mark.parametrize(
    ("host", "local", "shared"),
    [
        ("localhost:8000", 200, 200),
        ("[::1]:8000", 200, 200),
        ("192.0.2.7", 400, 200),
        ("Proxy.example", 400, 200),
        ("other.example:8000", 400, 400),
        ("127.0.0.1.other.example", 400, 400),
        ("other.example/@localhost", 400, 400),
    ],
)
def test_the_host_header_is_checked(empty_home, connect, host, local, shared):
    clients = connect(), connect(token=TOKEN, names=("proxy.example",))
    answers = [client.get("/api/health", headers={"Host": host}) for client in clients]
    assert [answer.status_code for answer in answers] == [local, shared]


@pytest.mark.parametrize(
    ("access", "headers", "address"),
    [
        ({}, {}, "http://127.0.0.1:8000"),
        ({"names": ("rate.test",)}, {}, "https://rate.test"),
        ({"names": ("rate.test",), "host": "0.0.0.0"}, {}, "http://rate.test:8000"),
        ({"host": "0.0.0.0"}, {}, f"http://{socket.gethostname()}:8000"),
        ({"host": "2001:db8::7"}, {}, "http://[2001:db8::7]:8000"),
        ({"address": "https://rate.test:8443/"}, {}, "https://rate.test:8443"),
        ({"names": ("a.test", "b.test")}, {"Host": "b.test:81"}, "http://b.test:81"),
        (
            {"names": ("a.test",)},
            {"Host": "a.test", "X-Forwarded-Proto": "https"},
            "https://a.test",
        ),
    ],
)
def test_links_hold_an_address_that_raters_can_reach(small_home, connect, access, headers, address):
    design = DESIGN | {"models": "patterns"}
    answer = connect(token=TOKEN, **access).post("/studies", data=design, headers=BEARER | headers)
    assert re.findall(r"<code>(\S+)/rate/", answer.text) == [address] * 2


@pytest.mark.parametrize("elsewhere", ["//other.example", "/\\other.example", "https://x", "/\t/x"])
def test_signing_in_leads_only_to_this_site(empty_home, connect, elsewhere):
    form = {"token": TOKEN, "destination": elsewhere}
    answer = connect(token=TOKEN).post("/login", data=form, follow_redirects=False)
    assert answer.headers["location"] == "/"


def test_a_write_from_another_site_is_refused(small_home, connect):
    client, reviews = connect(), Reviews(open_database(str(small_home)))
    for headers in (
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        for path in ("/review/k0.7/rejected", "/api/generate", "/studies", "/login"):
            assert client.post(path, headers=headers).status_code == 403
    assert reviews.decisions() == {}
    client.post("/review/k0.7/rejected", headers={"Origin": "http://127.0.0.1:8000"})
    client.post("/review/k0.8/accepted")
    assert reviews.verdicts() == {"k0.7": "rejected", "k0.8": "accepted"}


@pytest.mark.parametrize("path", ["/api/generate", "/login"])
def test_a_body_is_refused_before_it_ends(empty_home, serve, path):
    connection = http.client.HTTPConnection(serve().removeprefix("http://"), timeout=120)
    connection.putrequest("POST", path)
    connection.putheader("Content-Type", "application/x-www-form-urlencoded")
    connection.putheader("Transfer-Encoding", "chunked")
    connection.endheaders()
    for _ in range(16):
        connection.send(b"10000\r\n" + b"a" * 0x10000 + b"\r\n")
    answer = connection.getresponse()
    assert answer.status == 413 and b"1,000,000 bytes" in answer.read()
    connection.close()


def test_a_rater_reaches_only_their_own_tasks_and_learns_no_model(small_home, connect, trained):
    client = connect(trained, token=TOKEN)
    own, other = links_in(client.post("/studies", data=DESIGN, headers=BEARER).text)
    answers = [client.get(own + task) for task in ("", "/1", "/2", "/3", "/4")]
    answers += [client.post(f"{own}/1", data=scores) for scores in (SCORES, {"grammar-1": 4})]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 200, 404, 200, 422]
    for answer in answers:
        received = f"{answer.text} {answer.headers}"
        assert not re.search(f"trained|patterns|Pilot|/studies|{other}", received)
    assert "1 of 3 done" in client.get(own).text
    assert "0 of 3 done" in client.get(other).text
    assert client.get(own[:-1]).status_code == 404

    secret = own.rpartition("/")[2]
    disguises = {"Authorization": f"Bearer {secret}"}, {"Cookie": f"factscribe_session={secret}"}
    pages = "/ /review /studies /studies/Pilot /studies/Pilot/ratings.csv /docs /openapi.json"
    for path in (*pages.split(), "/api/models"):
        assert {client.get(path, headers=h).status_code for h in ({}, *disguises)} == {401}
        assert client.get(path, headers=BEARER).status_code == 200
    for path in ("/api/generate", "/review/k0.7/rejected", "/studies", "/studies/Pilot/raters"):
        assert client.post(path).status_code == 401
    assert client.get(f"{own}/%2e%2e/%2e%2e/studies").status_code == 404


def test_a_write_that_fails_is_not_acknowledged(small_home, connect):
    client = connect()
    with open_database(str(small_home)).begin() as connection:
        connection.execute(sa.text("DROP TABLE review_actions"))
    answer = client.post("/review/k0.7/accepted", follow_redirects=False)
    assert answer.status_code == 503 and "nothing was saved" in answer.text


def test_what_was_acknowledged_survives_a_kill(small_home):
    created = CliRunner().invoke(app, "studies create Pilot --model patterns --raters 1")
    [link] = re.findall(r"/rate/\w+", created.stdout)
    command = ["factscribe", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\d+", server.stderr.readline())
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                assert client.post(f"{link}/1", data=SCORES).status_code == 303
                assert client.post("/review/k0.8/rejected").status_code == 303
        finally:
            server.kill()
    engine = open_database(str(small_home))
    assert Reviews(engine).verdicts() == {"k0.8": "rejected"}
    assert [rating.grammar for rating in Studies(engine).study("Pilot").ratings] == [2]
