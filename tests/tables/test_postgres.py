"""Two servers on one real PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from skipbo.tables.credentials import new_device_key
from tests.players import Player, answer, client, close_code, eventually, hear, refusal
from tests.postgres import Postgres
from tests.servers import Server
from tests.tables.crashes import ROUNDS, playing
from tests.tables.test_schema import differences


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def servers(postgres):
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        # Together, so that both find the database empty.
        both = list(pool.map(stack.enter_context, [Server(postgres.url), Server(postgres.url)]))
        yield both
        assert not any("Traceback" in server.output for server in both)


def split(servers, *bots, **options):
    """A person at each server; the first moves before the second."""
    host = Player.create(servers[0].url, "human", "human", *bots, **options)
    guest = host.via(servers[1].url).invite()
    eventually(lambda: host.state()["legal"] or guest.state()["legal"])
    return (host, guest) if host.state()["legal"] else (guest, host)


def test_the_migrations_give_the_schema(postgres, servers):
    assert differences(postgres.url) == []


def test_moves_chat_presence_and_erasure_reach_the_other_server(servers):
    mover, other = split(servers)
    with mover.socket(), other.socket() as socket:
        hear(socket, lambda m: "table" in m and m["table"]["seats"][mover.seat]["present"])
        version = mover.end_turn()["version"]
        assert hear(socket, lambda message: message["version"] == version)["legal"]
        answer(mover.post("/chat", text="Grüße \x00😀"))
        assert hear(socket, lambda m: m["type"] == "chat")["line"]["text"] == "Grüße 😀"
        with other.other().socket() as spectator:
            assert other.send("DELETE").status_code == mover.send("DELETE").status_code == 204
            assert close_code(spectator) == 4404


def test_codes_and_lists_of_games_are_shared(servers):
    ada = Player.create(servers[0].url, "human", "human", device=new_device_key())
    found = answer(client().get(f"{servers[1].url}/api/codes/{ada.table()['code']}"))
    listed = answer(client().get(f"{servers[1].url}/api/tables", headers=ada.headers))
    assert found["id"] == listed["tables"][0]["id"] == ada.id


def test_of_two_moves_sent_to_two_servers_one_is_made(servers):
    def send(server, move):
        return mover.via(server.url).post("/moves", version=1, move=move).status_code

    with ThreadPoolExecutor() as pool:
        for _ in range(5):
            mover, _ = split(servers)
            assert sorted(pool.map(send, servers, mover.state()["legal"][-2:])) == [200, 409]


def test_each_bot_move_and_timer_happens_once(servers):
    one, two = split(servers, "medium", settings={"turn_seconds": 1})
    with one.socket() as first, two.socket() as second:
        stories = []
        start = max(hear(first)["version"], hear(second)["version"])
        for socket in (first, second):
            story = []
            while {change["seat"] for change in story} != {0, 1, 2}:
                story.append(hear(socket, lambda m: m.get("move") and m["version"] > start))
            stories.append([(c["version"], c["seat"], c["move"], c["by"]) for c in story])
    assert stories[0] == stories[1]
    assert [version - start for version, *_ in stories[0]] == list(range(1, len(story) + 1))
    assert {(seat, by) for _, seat, _, by in stories[0]} == {(0, "timer"), (1, "timer"), (2, "bot")}


def test_sockets_stay_open_through_a_restart_of_the_database(postgres, servers):
    mover, other = split(servers)
    state = mover.state()
    move = {"version": 1, "move": state["legal"][-1], "request_id": "m"}
    with other.socket() as socket:
        hear(socket)
        postgres.crash()
        try:
            assert refusal(mover.post("/moves", **move)) == (503, "database_away")
            assert client().get(f"{mover.url}/healthz").status_code == 503
        finally:
            postgres.start()
        assert answer(mover.post("/moves", **move))["version"] == 2
        assert hear(socket, lambda message: message["version"] == 2)["move"] == move["move"]


def test_killing_a_server_or_the_database_loses_no_move_and_repeats_none(postgres, servers):
    with playing(*(server.url for server in servers)) as play_a_while:
        for number in range(ROUNDS):
            play_a_while()
            if number % 3 == 2:
                postgres.crash()
                postgres.start()
            else:
                victim = servers[number % 3]
                assert "Traceback" not in victim.output
                victim.kill()
                play_a_while()  # on the other alone
                victim.start()
