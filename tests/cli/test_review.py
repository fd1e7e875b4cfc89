import json
from functools import partial

import pytest

from skipbo import Match, Record, Rules
from tests.cli.running import output_for, run_apart
from tests.coach.rounds import one_card_from_winning
from tests.games import CASES, play, play_on

review, run_command = partial(output_for, "review"), partial(run_apart, "review")


def missed_win(names):
    return Record.from_game(play(one_card_from_winning(), "h1-b1 h2-b1 h11-d1 h12-d1"), names)


def test_a_match_adds_up_its_rounds(tmp_path):
    match = Match(Rules(stock=1, target=500), seed=2)
    play_on(match.game, eagerness=1.0)
    play_on(match.next_round(), moves=2, eagerness=0)
    record = Record.from_match(match).to_json()
    found = json.loads(review(record, tmp_path, "--json"))
    assert [bool(each["result"]) for each in found["rounds"]] == [True, False]
    for seat, total in enumerate(found["seats"]):
        luck = sum(each["seats"][seat]["luck"] for each in found["rounds"])
        assert total["luck"] == pytest.approx(luck, abs=0.02)
        assert 0 <= total["accuracy"] <= 100
    text = review(record, tmp_path)
    assert "Round 2: unfinished" in text
    assert "All rounds" in text


def test_a_record_with_no_rounds_has_nothing_to_judge(tmp_path):
    record = missed_win(None).to_json() | {"rounds": []}
    assert review(record, tmp_path) == "No round has been played yet.\n"
    assert [s["luck"] for s in json.loads(review(record, tmp_path, "--json"))["seats"]] == [0, 0]


def test_the_text_shows_the_better_line_in_any_terminal(tmp_path):
    missed_win(["Zoë\x1b[2J", "[red]Ben"]).write(tmp_path / "record.json")
    run = run_command(tmp_path / "record.json", PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (0, "")
    assert "Turn 1, Zo\\xeb\\x1b[2J, from move 1" in run.stdout
    assert "better  h1-b1 h2-b1 s-b1  (100% to win)" in run.stdout
    assert "[red]Ben" in run.stdout


def test_a_bad_record_gets_a_plain_message():
    run = run_command(CASES / "bad-wrong-number.json")
    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr.startswith("skipbo: round 1, move ")
