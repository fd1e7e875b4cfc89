import json
import random

import pytest
from hypothesis import given

from skipbo import BadRecord, Game, Match, Record, Refusal, Rules
from skipbo.record import MAX_BYTES
from tests.games import ANSWERS, CASES, all_of, case, play_on, positions, seeded
from tests.test_view import JUNK, changed, paths_in


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["case"])
def test_cases_replay_or_name_their_illegal_move(answer):
    data, path = case(answer["case"]), CASES / f"{answer['case']}.json"
    if "illegal_move" in answer:
        with pytest.raises(BadRecord, match=f"^round 1, move {answer['illegal_move']}: ."):
            Record.read(path).replay()
    else:
        assert Record.from_match(Record.read(path).replay(), data["names"]).to_json() == data


@seeded(25)
@given(positions())
def test_any_position_comes_back_from_its_record(game):
    assert all_of(Record.from_bytes(Record.from_game(game).to_bytes()).replay().game) == all_of(
        game
    )


def test_a_round_in_play_can_be_left_out(tmp_path):
    match = Match(Rules(2, 3, target=500), 1)
    assert Record.from_match(match, finished_only=True).rounds == ()
    play_on(match.game)
    match.next_round()
    Record.from_match(match, ["Zoë", "李"], finished_only=True).write(tmp_path / "match.json")
    record = Record.read(tmp_path / "match.json")
    assert (record.names, len(record.rounds)) == (("Zoë", "李"), 1)
    assert Record.from_match(match).to_json()["rounds"][1]["result"] is None


def test_an_imagined_world_has_no_record():
    with pytest.raises(BadRecord, match="no deal"):
        Record.from_game(Game.from_view(Game().view(0)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_as_people_save_it_reads_like_a_clean_one(encoding):
    clean = case("handicap") | {"names": ["Zoë", "José", "李"]}
    typed = [f" {move.upper().replace('-', ' ')} " for move in clean["rounds"][0]["moves"]]
    text = json.dumps(changed(clean, ["rounds", 0, "moves"], typed), indent=4, ensure_ascii=False)
    assert Record.from_bytes(text.replace("\n", "\r\n").encode(encoding)).to_json() == clean


def test_a_result_that_is_not_stated_is_worked_out():
    data = case("handicap")
    match = Record.from_json(changed(data, ["rounds", 0, "result"], None)).replay()
    assert match.game.result.to_json() == data["rounds"][0]["result"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not JSON: line 1"),
        (b'{"format":\n "skipbo-', "not JSON: line 2"),
        (b"[]", "not a record"),
        (b'{"names": ["Zo\xeb"]}', "save the record as UTF-8"),
        (b"[" * 1_000_000, "nested too deeply"),
        (b"9" * 1_000_000, "too long"),
        (b" " * (MAX_BYTES + 1), "at most 8 MB"),
    ],
    ids=["empty", "cut", "list", "latin", "deep", "huge", "large"],
)
def test_a_broken_file_is_refused(data, reason, tmp_path):
    (tmp_path / "record.json").write_bytes(data)
    with pytest.raises(BadRecord, match=reason):
        Record.read(tmp_path / "record.json")


ROUND = case("two-players")["rounds"][0]
ROUNDS = case("match-to-150")["rounds"]
FIRST = ["rounds", 0]


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("two-players", ["version"], 2, "version 1 can be read, not 2"),
        ("two-players", ["rules", "players"], 9, "2 to 6 can play"),
        ("two-players", ["names"], ["Ann"], "2 names"),
        ("two-players", ["rounds"], [], "no rounds"),
        ("two-players", ["rounds"], [ROUND, ROUND], "round 2: the match is over"),
        ("two-players", [*FIRST, "dealer"], None, 'round 1: "dealer"'),
        ("two-players", [*FIRST, "dealer"], 2, "round 1: seats here are 0 to 1"),
        ("two-players", [*FIRST, "deck"], ROUND["deck"][1:], "round 1: a deck has"),
        ("two-players", [*FIRST, "deck", 0], True, 'round 1: "deck" holds True'),
        ("two-players", [*FIRST, "shuffles"], [], r"round 1, move \d+: .* has none left"),
        ("two-players", [*FIRST, "shuffles", 0], [1], r"round 1, move \d+: .* hold exactly"),
        ("two-players", [*FIRST, "shuffles"], [*ROUND["shuffles"], []], "no move calls for"),
        ("two-players", [*FIRST, "moves", 4], "h1", "round 1, move 5: 'h1' is not a move"),
        ("two-players", [*FIRST, "moves"], [*ROUND["moves"], "pass"], "the round is over"),
        ("two-players", [*FIRST, "moves"], ROUND["moves"][:-1], "the moves do not finish"),
        ("two-players", [*FIRST, "result", "points"], [5, 5], "but the moves give"),
        ("two-players", [*FIRST, "result", "blocked"], True, "but the moves give"),
        ("two-players", [*FIRST, "result", "winner"], None, "but the moves give"),
        ("two-players", [*FIRST, "result", "blocked"], 0, '"result" must be null, or like'),
        ("match-to-150", ["rounds"], ROUNDS[::2], "round 2: the deal passes left"),
        ("match-to-150", ["rounds"], [*ROUNDS, ROUNDS[2]], "round 6: the match is over"),
        ("match-to-150", ["rounds", 2, "moves", 0], "pass", "round 3, move 1: you can only pass"),
        (
            "match-to-150",
            FIRST,
            ROUNDS[0] | {"moves": [], "result": None},
            "round 2: the round before it is not finished",
        ),
    ],
)
def test_a_wrong_record_is_refused_with_its_place(name, path, value, reason):
    with pytest.raises(Refusal, match=reason):
        Record.from_json(changed(case(name), path, value)).replay()


def test_no_damage_gives_anything_but_a_refusal_or_the_same_result():
    data, chance = case("blocked-tie"), random.Random(0)
    paths = [path for path in paths_in(data) if not isinstance(path[-1], int) or path[-1] < 2]
    refused = 0
    for path in paths:
        for value in chance.sample(JUNK, 15):
            try:
                match = Record.from_json(changed(data, path, value)).replay()
            except Refusal as refusal:
                refused += str(refusal).isprintable()
            else:
                assert match.game.result.to_json() == data["rounds"][0]["result"]
    assert refused > 12 * len(paths)
