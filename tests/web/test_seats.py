"""Inviting, moving seats, and going on when somebody has gone."""

import segno

from skipbo.tables.credentials import new_device_key
from tests.players import Player, answer, client, close_code, eventually, hear, refusal


def secret_in(response):
    return answer(response)["url"].partition("#seat=")[2]


def go_away(player, staying):
    with player.socket() as socket:
        hear(socket)
    eventually(lambda: not staying.table()["seats"][player.seat]["present"])


def notices(player):
    return [(line["notice"], line["seat"]) for line in player.table()["chat"]]


def test_an_invitation_has_a_link_a_qr_code_and_a_short_code(server):
    ada = Player.create(server.url, "human", "human")
    invite = answer(ada.get("/invite"))
    assert invite["url"] == f"{server.url}/t/{ada.id}"
    assert invite["qr"] == segno.make_qr(invite["url"], error="m").svg_data_uri(
        scale=6, light="#fff"
    )
    as_typed = f"{server.url}/api/codes/ {invite['code'][:3].lower()}-{invite['code'][3:]} "
    assert answer(client().get(as_typed)) == {"id": ada.id}

    assert client().get(invite["url"]).is_success  # as a link preview would
    assert ada.other().get("/join").status_code == 405
    assert ada.table()["seats"][1]["kind"] == "open"
    ada.invite()
    assert refusal(client().get(as_typed)) == (404, "no_code")


def test_the_host_gives_an_open_seat_to_a_bot(server):
    ada = Player.create(server.url, "human", "human", "human")
    assert refusal(ada.other().post("/join", seat=0)) == (409, "seat_taken")
    ben = Player(server.url, ada.id, answer(ada.other().post("/join", seat=2))["token"])
    assert refusal(ben.post("/seats/1/bot")) == (403, "not_host")
    assert refusal(ada.post("/seats/2/bot")) == (403, "seat_in_use")
    assert refusal(ada.post("/seats/3/bot")) == (404, "no_seat")
    assert refusal(ada.post("/seats/1/bot", level="py:os:abort")) == (422, "no_such_bot")
    table = answer(ada.post("/seats/1/bot", level="easy"))["table"]
    assert (table["status"], table["seats"][1]["level"]) == ("playing", "easy")


def test_leaving_before_the_deal_opens_the_seat_and_passes_on_the_host(server):
    ada = Player.create(server.url, "human", "human", "human")
    ben = ada.invite()
    assert ada.send("DELETE").status_code == 204
    assert (ben.table()["seats"][0]["kind"], ben.table()["host"]) == ("open", 1)
    assert refusal(ada.get()) == (401, "bad_token")


def test_only_your_own_seat_can_be_renamed(server):
    ada, ben = Player.pair(server.url)
    table = answer(ada.post(f"/seats/{ada.seat}/name", name="  Zoe\u0308\u202e "))["table"]
    assert table["seats"][ada.seat]["name"] == "Zoë"
    assert refusal(ada.post(f"/seats/{ben.seat}/name", name="x")) == (403, "not_your_seat")


def test_a_private_link_moves_a_seat_once(server):
    old, other = Player.pair(server.url)
    view = old.state()["view"]
    assert refusal(other.post(f"/seats/{old.seat}/link")) == (403, "not_your_seat")
    replaced, secret = (secret_in(old.post(f"/seats/{old.seat}/link")) for _ in "12")
    phone = old.other(new_device_key())
    assert refusal(phone.post("/claim", secret=replaced)) == (403, "bad_link")
    with old.socket() as socket:
        hear(socket)
        claims = [answer(phone.post("/claim", secret=secret, request_id="c")) for _ in "12"]
        assert close_code(socket) == 4401
    assert claims[0] == claims[1]
    assert phone.state()["view"] == view
    assert refusal(old.get()) == (401, "bad_token")
    assert refusal(other.post("/claim", secret=secret)) == (403, "bad_link")
    assert notices(other)[-1] == ("moved", old.seat)


def test_a_device_that_loses_its_seat_stops_seeing_the_hand(server):
    laptop = Player.create(server.url, "human", "greedy", device=new_device_key())
    laptop.await_turn()
    secret = secret_in(laptop.post("/seats/0/link"))
    with laptop.socket() as socket:
        assert hear(socket)["view"]["hand"]
        answer(laptop.other().post("/claim", secret=secret))
        assert hear(socket)["view"]["hand"] == laptop.state()["view"]["hand"] == []


def test_the_host_reissues_an_abandoned_seat_in_front_of_everybody(server):
    ada = Player.create(server.url, "human", "human")
    ben = ada.invite()
    assert refusal(ada.post("/seats/1/reissue")) == (403, "seat_in_use")
    assert refusal(ben.post("/seats/0/reissue")) == (403, "not_host")
    go_away(ben, ada)
    secret = secret_in(ada.post("/seats/1/reissue"))
    assert notices(ada.other())[-1] == ("reissued", 1)
    assert refusal(ben.get()) == (401, "bad_token")
    assert answer(ada.other().post("/claim", secret=secret))["seat"] == 1


def test_settings_are_the_hosts_while_the_host_is_there(server):
    assert Player.create(server.url, "human", "easy").table()["settings"]["hints"]
    ada = Player.create(server.url, "human", "human")
    ben = ada.invite()
    assert not ada.table()["settings"]["hints"]
    assert refusal(ben.post("/settings", hints=True)) == (403, "not_host")
    answer(ada.post("/settings", hints=True))
    go_away(ada, ben)
    settings = answer(ben.post("/settings", turn_seconds=90))["table"]["settings"]
    assert settings == {"hints": True, "turn_seconds": 90, "stand_in_seconds": 60}


def test_a_bot_stands_in_and_hands_the_seat_back(server):
    absent, waiting = Player.pair(server.url, settings={"stand_in_seconds": 1})
    with waiting.socket() as socket:
        go_away(absent, waiting)
        assert hear(socket, lambda message: message.get("move"))["by"] == "stand_in"
        assert waiting.table()["seats"][absent.seat]["stand_in"]
        with absent.socket() as back:
            assert not hear(back)["table"]["seats"][absent.seat]["stand_in"]
            version = waiting.end_turn()["version"]
            absent.play(hear(back, lambda message: message["version"] == version))


def test_the_timer_finishes_a_turn_but_only_while_somebody_is_there(server):
    resting, _ = people = Player.pair(server.url, settings={"turn_seconds": 600})
    spectator = resting.other()
    for person in people:
        go_away(person, spectator)
    with spectator.socket():
        paused_at = spectator.state()["seconds_left"]
        slow, other = Player.pair(server.url, settings={"turn_seconds": 1})
        with other.socket() as socket:
            hear(socket, lambda message: message.get("by") == "timer")
        assert slow.state()["version"] > 1
        assert spectator.state()["seconds_left"] == paused_at
    eventually(lambda: resting.state()["seconds_left"] < paused_at)
