import io
import json
import shlex
import sys

import pytest

from skipbo import Game, Refusal, Rules
from skipbo.arena.contest import Contest
from skipbo.bots import BOT_NAMES
from skipbo.bots.outside.builtin import speak_as
from tests.arenas import final


def answers(name, *messages, seed=1):
    lines = [text if isinstance(text, bytes) else json.dumps(text).encode() for text in messages]
    speak_as(name, seed, lines, output := io.BytesIO())
    return [json.loads(line) for line in output.getvalue().splitlines()]


def least_question(game):
    """With only those keys of a view that a sender must give."""
    view = game.view(game.current_seat).to_json()
    view = {
        key: view[key] for key in ("seat", "hand", "building", "completed", "draw_count", "players")
    }
    for player in view["players"]:
        del player["heights_left"]
    return {"type": "move", "view": view, "legal": game.legal_moves()}


def test_it_plays_in_the_arena():
    bot = "cmd:" + shlex.join([sys.executable, "-m", "skipbo", "bot", "greedy", "--seed", "1"])
    standings = final(Contest((bot, "random"), Rules(stock=10), 10, 1, start_time=300), jobs=1)
    assert standings.forfeits == [0, 0]
    assert standings.wins[0] >= 8


@pytest.mark.parametrize("name", BOT_NAMES)
def test_the_least_view_is_enough(name):
    game = Game(Rules(3, open_discards=False), seed=1)
    for _ in range(12):
        (answer,) = answers(name, least_question(game))
        game.play(answer["move"])
    assert game.move_count == 12


def test_only_moves_are_answered_and_the_seed_decides():
    question = least_question(Game(seed=1)) | {"clock": 3}
    start = {"type": "start", "seat": 0, "rules": {"players": 2, "jokers": True}}
    messages = [start, b"\r\n", {"type": "news"}, *[question] * 8, {"type": "end", "result": None}]
    moves = answers("random", *messages)
    assert len(moves) == 8
    assert answers("random", *messages) == moves != answers("random", *messages, seed=2)


def test_it_keeps_to_the_senders_list_of_moves():
    question = least_question(game := Game(seed=1))
    last = game.legal_moves()[-1]
    assert answers("greedy", question | {"legal": [last.upper()]}) == [{"move": last}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b"hello", "line 2: each line must be one JSON object"),
        (b"[" * 100_000, "line 2: each line must be one JSON object"),
        ({"type": "move"}, 'line 2: a "move" message needs a "view"'),
        ({"type": "move", "view": {"seat": 0}}, "line 2: "),
    ],
    ids=["words", "nesting", "no view", "half a view"],
)
def test_bad_input_names_its_line(line, message):
    with pytest.raises(Refusal, match=message):
        answers("greedy", {"type": "start"}, line)
