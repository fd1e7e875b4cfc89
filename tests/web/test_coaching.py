import json

import pytest

from skipbo import Record, coach
from tests.browser.staging import stage
from tests.coach.rounds import between
from tests.games import CASES, case
from tests.players import Player, answer, client, finish_round, refusal

DEAL = {"stocks": [[3], [8, 8]], "draw": [1, 2, 9, 10, 11]}


def lines(response):
    assert response.is_success, response.text
    return [json.loads(line) for line in response.text.splitlines()]


def upload(server, content, **query):
    return client().post(f"{server.url}/api/review", content=content, params=query)


def test_a_hint_comes_in_the_callers_language_and_can_be_played(server):
    [ada] = stage(server, "human", "greedy", **DEAL)
    ada.headers["Accept-Language"] = "de"
    hint, state = answer(ada.get("/hint")), ada.state()
    assert (hint["version"], hint["reason"]) == (state["version"], "Damit gewinnst du die Runde.")
    for move in hint["moves"]:
        state = ada.play(state, move)
    assert state["result"]["winner"] == 0
    assert refusal(ada.get("/hint")) == (403, "not_your_turn")


def test_hints_among_people_are_the_hosts_choice_and_only_for_the_seat_to_move(server):
    ada, ben = stage(server, "human", "human", **DEAL)
    assert refusal(ada.get("/hint")) == (403, "no_hints")
    answer(ada.post("/settings", hints=True))
    assert answer(ada.get("/hint"))["cards"] == [1, 2, 3]
    assert refusal(ben.get("/hint")) == refusal(ada.other().get("/hint")) == (403, "not_your_turn")
    assert ben.get("/hint", seat=0).status_code == 403


def test_a_table_reviews_only_rounds_that_are_finished(server):
    ada = Player.create(server.url, "human", "greedy", stock=2, target=500)
    assert refusal(ada.get("/review")) == (422, "no_rounds")
    state = finish_round(ada)
    answer(ada.post("/next", version=state["version"]))
    first, *_, last = lines(ada.get("/review"))
    assert (first["round"], first["rounds"], first["result"]) == (1, 1, state["result"])
    assert (last["type"], len(last["seats"])) == ("review", 2)
    assert refusal(ada.get("/review", round=2)) == (422, "no_round")


def test_an_upload_gets_the_moves_then_progress_then_the_same_review_as_the_command(server):
    record = Record.from_game(between("hard", "greedy", stock=8))
    first, *progress, last = lines(upload(server, record.to_bytes().decode().encode("utf-16")))
    assert [events[0]["move"] for events in first["moves"]] == list(record.rounds[0].moves)
    assert sorted(map(len, first["deal"]["hands"])) == [0, 5]
    assert {line["type"] for line in progress} <= {"progress"}
    for better in (mistake["better"] for mistake in last["mistakes"]):
        assert [event["move"] for event in better.pop("events") if "move" in event] == better[
            "moves"
        ]
    assert last["mistakes"]
    assert last == {"type": "review"} | coach.review(record).rounds[0].to_json()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "not_json"),
        (b"[]", "not_a_record"),
        ((CASES / "bad-stock-to-discard.json").read_bytes(), "stock_discard"),
    ],
    ids=["empty", "other", "illegal"],
)
def test_a_bad_upload_is_refused_with_its_reason(server, content, code):
    assert refusal(upload(server, content)) == (422, code)


def test_an_endless_round_is_refused(server):
    record = case("two-players")
    record["rounds"][0]["moves"] = ["pass"] * 10_001
    assert refusal(upload(server, json.dumps(record))) == (422, "too_long")
