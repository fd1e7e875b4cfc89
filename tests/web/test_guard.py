"""Who may call the server, from where, and how much."""

import json
from contextlib import ExitStack

import httpx
import pytest
from websockets import InvalidStatus

from skipbo import Refusal
from skipbo.tables.credentials import new_device_key
from skipbo.tables.limits import Limits
from tests.players import Player, answer, client, close_code, eventually, hear, refusal
from tests.servers import Server
from tests.web.test_playing import with_a_play_from_hand

PUBLIC = "https://cards.example.org"
LIMITS = "requests=300 new_tables=20 code_guesses=3 chat=2 notes=5 undos=1 table_sockets=2"
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """As behind a proxy, with low limits."""
    env = {"SKIPBO_PUBLIC_URL": f"{PUBLIC}/", "SKIPBO_LIMITS": f"{LIMITS} address_sockets=4"}
    with Server(tmp_path_factory.mktemp("hosted") / "db", env=env) as server:
        yield server


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False) as browser:
        browser.get("/")
        yield browser


@pytest.mark.parametrize("host", ["evil.example", "127.0.0.1.evil.example", "x@localhost", "["])
def test_a_name_that_another_site_could_own_is_refused(server, host):
    assert refusal(client().get(server.url, headers={"Host": host})) == (403, "foreign_host")


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null", ""])
def test_another_sites_page_cannot_use_the_server(server, origin):
    mover, _ = Player.pair(server.url)
    move = {"version": 1, "move": mover.state()["legal"][0]}
    sent = mover.send("POST", "/moves", {"Origin": origin}, json=move)
    assert refusal(sent) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"), mover.socket(origin=origin):
        pass
    assert mover.state()["version"] == 1


def test_the_cookie_acts_only_for_the_servers_own_pages(server, browser):
    own = {"Origin": server.url}
    table = f"/api/tables/{answer(browser.post('/api/tables', json={}, headers=own))['id']}"
    assert answer(browser.get(table))["table"]["yours"] == [0]
    assert refusal(browser.post(f"{table}/resign", json={})) == (401, "no_token")
    assert browser.post(f"{table}/resign", json={}, headers=own).is_success


def test_another_sites_form_cannot_replace_the_cookie(server):
    form = {"Origin": "http://evil.example", "Accept": "text/html"}
    refused = client().post(server.url, headers=form)
    assert (refused.status_code, refused.headers.get("set-cookie")) == (403, None)


def test_pages_forbid_foreign_and_inline_scripts_and_framing(server):
    page = client().get(server.url)
    policy = page.headers["content-security-policy"]
    assert "default-src 'self';" in policy and "frame-ancestors 'none'" in policy
    assert "HttpOnly" in page.headers["set-cookie"] and "Secure" not in page.headers["set-cookie"]
    state = Player.create(server.url, "human", "easy").get()
    assert state.headers["cache-control"] == "no-store"
    assert state.headers["x-content-type-options"] == "nosniff"


def test_a_refusal_is_in_the_callers_language_and_stays_text(server):
    lost = Player(server.url, "nosuchtable")
    german = lost.send("GET", headers={"Accept-Language": "de-AT,en"}).json()
    assert (german["code"], "Tisch" in german["message"]) == ("no_table", True)
    page = client().get(server.url, headers={"Host": "<i>x", "Accept": "text/html"})
    assert "<i>x" in page.text and page.headers["content-type"].startswith("text/plain")
    page = lost.send("GET", headers={"Accept": "text/html"})
    assert (page.status_code, "<p>There is no such table" in page.text) == (404, True)
    assert "content-security-policy" in page.headers


def test_a_large_body_is_refused_however_it_is_sent(server):
    mover, _ = Player.pair(server.url)
    body = json.dumps({"version": 1, "move": mover.state()["legal"][0]}).encode()
    for content in (body + b" " * 20_000, iter([body, b" " * 20_000])):
        assert refusal(mover.send("POST", "/moves", JSON, content=content)) == (413, "too_large")
    assert answer(mover.send("POST", "/moves", JSON, content=iter([body[:9], body[9:]])))


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[" * 10_000,
        b"\xff",
        b'{"version": true, "move": "pass"}',
        b'{"version": 1.0, "move": "pass"}',
        b'{"version": 1, "move": "\\ud800"}',
        b'{"version": 7, "move": "pass"}',
        b'{"version": 1, "move": "pass"}',
    ],
    ids=range(8),
)
def test_a_move_gets_the_same_answer_by_the_short_way_and_the_long(server, body):
    mover, _ = Player.pair(server.url)
    short, long = (
        mover.send("POST", f"/moves{query}", JSON, content=body) for query in ("", "?unusual")
    )
    assert short.status_code == long.status_code in (409, 422)
    assert short.json() == long.json()


def test_behind_a_proxy_links_are_public_and_cookies_secure(hosted):
    proxy = {"Host": "cards.example.org", "X-Forwarded-Proto": "https", "Origin": PUBLIC}
    made = client().post(f"{hosted.url}/api/tables", json={}, headers=proxy)
    assert "; Secure" in made.headers["set-cookie"]
    invite = answer(Player(hosted.url, made.json()["id"]).get("/invite"))
    assert invite["url"].startswith(f"{PUBLIC}/t/")
    opening = client().post(f"{hosted.url}/api/network", json={"open": True})
    assert refusal(opening) == (403, "not_local")


def test_wrong_codes_are_limited_for_each_household(hosted):
    def guess(code, address):
        return client().get(f"{hosted.url}/api/codes/{code}", headers={"X-Forwarded-For": address})

    code = Player.create(hosted.url, "human", "human").table()["code"]
    assert all(guess(code, "2001:db8::1").is_success for _ in range(5))
    assert [guess("AAAAAA", f"2001:db8::{n}").status_code for n in range(4)] == [404] * 3 + [429]
    assert int(guess(code, "2001:db8::9").headers["retry-after"]) > 1
    assert guess(code, "2001:db8:1::1").is_success


def test_new_tables_are_limited(hosted):
    household = {"X-Forwarded-For": "192.0.2.1"}
    made = [
        client().post(f"{hosted.url}/api/tables", json={}, headers=household) for _ in range(21)
    ]
    assert [response.status_code for response in made] == [200] * 20 + [429]
    assert made[-1].json()["params"]["limit"] == "new_tables"


def test_a_flood_is_refused_and_other_households_are_not(hosted):
    def status(address):
        return client().get(f"{hosted.url}/x", headers={"X-Forwarded-For": address}).status_code

    assert 429 in (status("192.0.2.2") for _ in range(2000))
    assert status("192.0.2.3") == 404


def test_chat_and_changes_of_name_are_limited_but_play_goes_on(hosted):
    mover, other = Player.pair(hosted.url)
    assert [mover.post("/chat", text="hi").status_code for _ in "123"] == [200, 200, 429]
    assert other.post("/chat", text="hi").is_success
    renames = [other.post(f"/seats/{other.seat}/name", name="B") for _ in "12"]
    assert refusal(renames[-1]) == (429, "table_worn_out")
    assert mover.end_turn()


def test_undo_is_limited(hosted):
    mover, _, state = with_a_play_from_hand(hosted)
    move = state["legal"][0]
    state = answer(mover.post("/undo", version=mover.play(state, move)["version"]))
    again = mover.post("/undo", version=mover.play(state, move)["version"])
    assert refusal(again) == (429, "too_many_undos")


def test_a_crowd_of_spectators_cannot_keep_a_player_out(hosted):
    ada, ben = Player.pair(hosted.url)
    with ExitStack() as stack:
        for caller in (ada.other(), ada.other(new_device_key())):
            hear(stack.enter_context(caller.socket()))
        assert close_code(stack.enter_context(ada.other().socket())) == 4429
        for caller in (ada, ben):
            hear(stack.enter_context(caller.socket()))
        assert close_code(stack.enter_context(ada.socket())) == 4429  # the address has four
    eventually(lambda: ada.table()["spectators"] == 0)
    with ada.other().socket() as socket:
        assert hear(socket)["type"] == "state"


@pytest.mark.parametrize(
    "setting", ["chats=1", "chat", "chat=0", "chat=lots", "chat=1" + "0" * 400]
)
def test_a_limit_must_exist_and_be_a_number(setting):
    assert Limits.parse(["Code-Guesses = 5"]).code_guesses == 5
    with pytest.raises(Refusal):
        Limits.parse([setting])
