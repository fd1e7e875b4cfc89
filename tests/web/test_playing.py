import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from skipbo import Record, View
from skipbo.tables.credentials import new_device_key
from tests.players import Player, answer, client, eventually, finish_round, refusal


def my_tables(server, device):
    headers = {"Authorization": f"Bearer {device}"}
    return answer(client().get(f"{server.url}/api/tables", headers=headers))["tables"]


def with_a_play_from_hand(server):
    """A player whose first legal move shows no new card."""
    while True:
        mover, other = Player.pair(server.url)
        state = mover.state()
        if state["legal"][0].startswith("h") and "-b" in state["legal"][0]:
            return mover, other, state


def test_a_match_is_played_scored_and_recorded(server):
    ada = Player.create(server.url, "human", "human", stock=3, target=60)
    ben = ada.invite()
    assert answer(ada.get("/record"))["rounds"] == []
    while (state := finish_round(ada, ben))["table"]["status"] == "round_over":
        dealt = answer(ada.post("/next", version=state["version"]))
        assert (dealt["version"], dealt["result"]) == (state["version"] + 1, None)
        assert len(answer(ada.get("/record"))["rounds"]) == dealt["table"]["round"] - 1

    state = ada.state()
    table = state["table"]
    record = Record.from_json(answer(ada.get("/record")))
    match = record.replay()
    assert record.names == ("Ada", "Ben")
    assert (table["totals"], table["winner"]) == (list(match.totals), match.winner)
    assert [line["points"] for line in table["rounds"]] == [list(r.points) for r in match.results]
    assert View.from_json(state["view"]) == match.game.view(0)
    assert table["dealer_draw"][0][0] == 0
    assert refusal(ada.post("/next", version=state["version"])) == (422, "match_over")


def test_the_least_that_a_program_can_send(server):
    made = answer(client().post(f"{server.url}/api/tables", json={}))
    assert made.keys() == {"id", "seat", "token"}
    view = Player(server.url, made["id"], made["token"]).state()["view"]
    assert view["rules"]["stock"] == [30, 30]


def test_play_begins_when_no_seat_is_open(server):
    ada = Player.create(server.url, "easy", "human", "human")
    assert (ada.seat, ada.state()["view"], ada.table()["status"]) == (1, None, "waiting")
    assert refusal(ada.post("/moves", version=0, move="pass")) == (422, "not_begun")
    assert ada.invite().seat == 2
    assert ada.table()["status"] == "playing"
    assert refusal(ada.other().post("/join", name="Late")) == (409, "table_full")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rules": {"players": 3}, "seats": ["human", "easy"]}, "seat_count"),
        ({"rules": {"stock": 0}}, "stock_size"),
        ({"rules": {"jokers": 2}}, "option"),
        ({"seats": ["easy", "easy"]}, "no_human"),
        ({"seats": ["human", "cmd:true"]}, "no_such_bot"),
        ({"seats": []}, "players"),
        ({"name": "x" * 41}, "too_long"),
        ({"name": "\ud800"}, "bad_field"),
        ({"settings": {"turn_seconds": 0}}, "bad_field"),
        ([], "not_json"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_reason(server, body, code):
    headers = {"Content-Type": "application/json"}
    response = client().post(f"{server.url}/api/tables", content=json.dumps(body), headers=headers)
    assert refusal(response) == (422, code)


def test_refused_moves_say_why_and_change_nothing(server):
    mover, other = Player.pair(server.url)
    before = mover.state()
    move = before["legal"][0]
    assert other.state()["legal"] == []
    assert refusal(other.post("/moves", version=0, move="nonsense")) == (409, "stale")
    assert refusal(other.post("/moves", version=1, move=move)) == (403, "not_your_turn")
    assert refusal(mover.other().post("/moves", version=1, move=move)) == (401, "no_token")
    assert refusal(mover.other("guess").post("/moves", version=1, move=move)) == (401, "bad_token")
    assert refusal(mover.post("/moves", version=1, move="nonsense")) == (422, "unreadable")
    assert refusal(other.get(seat=mover.seat)) == (403, "not_your_seat")
    assert mover.post("/moves", version=1, move="s-d1").json() == {
        "code": "stock_discard",
        "params": {},
        "message": "a stock card cannot be discarded",
    }
    assert mover.state() == before
    assert mover.play(before, f" {move.upper().replace('-', ' ')} ")["version"] == 2


def test_a_repeated_request_gets_the_first_outcome(server):
    mover, other = Player.pair(server.url)
    state = mover.state()
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: mover.play(state, request_id="1"), range(4)))
    assert answers == [answers[0]] * 4
    assert mover.state()["version"] == 2
    if answers[0]["legal"]:
        mover.end_turn()
    # Somebody else's id is their own, however alike.
    assert other.play(other.state(), request_id="1")["view"]["seat"] == other.seat
    assert mover.play(state, request_id="1") == answers[0]


def test_a_repeated_create_or_join_takes_no_second_seat(server):
    body = {"name": "Ada", "seats": ["human"] * 3, "request_id": new_device_key()}
    first, again = (answer(client().post(f"{server.url}/api/tables", json=body)) for _ in "12")
    assert first == again
    door = Player(server.url, first["id"])
    ben, again, cy = (answer(door.post("/join", name=n, request_id="j")) for n in ["B", "B", "C"])
    assert ben == again
    assert (ben["seat"], cy["seat"]) == (1, 2)


def test_undo_goes_back_to_the_last_reveal_only(server):
    mover, other, start = with_a_play_from_hand(server)
    assert refusal(mover.post("/undo", version=1)) == (422, "no_undo")
    assert mover.play(start, start["legal"][0])["can_undo"]
    assert refusal(other.post("/undo", version=2)) == (403, "not_your_turn")
    back = answer(mover.post("/undo", version=2))
    assert (back["version"], back["view"], back["can_undo"]) == (3, start["view"], False)
    mover.end_turn()
    assert refusal(other.post("/undo", version=4)) == (422, "no_undo")
    last = finish_round(mover, other)
    assert (
        Record.from_json(answer(mover.get("/record"))).replay().game.result.to_json()
        == last["result"]
    )


def test_pass_and_play_sends_no_hand_until_asked(server):
    device = Player.create(server.url, "human", "local", names=[None, "Ben"])
    covered = device.state()
    assert (covered["view"]["hand"], covered["legal"]) == ([], [])
    assert covered["table"]["yours"] == [0, 1]
    assert [seat["name"] for seat in covered["table"]["seats"]] == ["Ada", "Ben"]
    seat = covered["view"]["current_seat"]
    shown = device.state(seat=seat)
    after = answer(device.post(f"/moves?seat={seat}", version=1, move=shown["legal"][-1]))
    assert (after["view"]["seat"], after["view"]["current_seat"]) == (seat, 1 - seat)
    assert "cards" not in after["view"]["events"][-1]


def test_resigning_then_a_rematch_keeps_the_tally(server):
    ada = Player.create(server.url, "human", "human", stock=2)
    ben = ada.invite()
    assert refusal(ada.post("/rematch", version=1)) == (422, "game_not_over")
    over = answer(ada.post("/resign"))
    assert (over["table"]["status"], over["table"]["winner"]) == ("over", 1)
    assert ada.state()["legal"] == ben.state()["legal"] == []
    assert answer(ada.get("/record"))["rounds"] == []

    assert answer(ben.post("/rematch", version=2))["table"]["game"] == 2
    assert refusal(ada.post("/rematch", version=2)) == (409, "stale")
    table = finish_round(ada, ben)["table"]
    assert table["tally"] == [table["winner"] == 0, 1 + (table["winner"] == 1)]
    assert [len(answer(ada.get("/record", game=n))["rounds"]) for n in (1, 2)] == [0, 1]
    assert refusal(ada.get("/record", game=3)) == (404, "no_game")


def test_a_bot_plays_on_for_one_of_three_who_resigns(server):
    ada = Player.create(server.url, "human", "human", "greedy", stock=10)
    ben = ada.invite()
    assert answer(ada.post("/resign"))["table"]["status"] == "playing"
    assert finish_round(ben)["table"]["status"] == "over"
    assert answer(ben.get("/record"))["names"] == ["Ada", "Ben", "Otter (greedy)"]


def test_a_device_lists_and_deletes_its_own_games(server):
    device, friend = new_device_key(), new_device_key()
    live = Player.create(server.url, "human", "greedy", device=device)
    past = Player.create(server.url, "human", "human", device=device)
    ben = past.invite(device=friend)
    answer(past.post("/resign"))
    eventually(lambda: my_tables(server, device)[0]["your_turn"])
    listed = [(game["id"], game["status"], game["yours"]) for game in my_tables(server, device)]
    assert listed == [(live.id, "playing", [0]), (past.id, "over", [0])]

    assert refusal(live.other(friend).send("DELETE")) == (403, "not_seated")
    assert live.send("DELETE").status_code == past.send("DELETE").status_code == 204
    assert my_tables(server, device) == []
    assert refusal(live.get()) == (404, "no_table")
    assert (ben.table()["host"], len(my_tables(server, friend))) == (1, 1)


def test_chat_is_kept_as_typed_and_leaves_the_version_alone(server):
    ada, ben = Player.pair(server.url)
    line = answer(ada.post("/chat", text=" <b>Gru\u0308ße</b>\x1b\n😀 "))
    assert line["text"] == "<b>Grüße</b> 😀"
    assert (ben.table()["chat"][-1], ben.state()["version"]) == (line, 1)
    assert refusal(ada.post("/chat", text="  ")) == (422, "empty_line")
    assert refusal(ada.other().post("/chat", text="hello")) == (401, "no_token")
