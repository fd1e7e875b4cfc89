import json
import pickle

import pytest

from skipbo import Move, UnreadableMove
from skipbo.moves import MOVES


@pytest.mark.parametrize("text", ["hW-b2", "HW-B2", "hw b2", " hw  -  b2\n", "hw\u2013b2"])
def test_a_move_is_read_as_people_type_it(text):
    assert str(Move(text)) == "hW-b2"


@pytest.mark.parametrize("text", ["", "h0-b1", "h13-b1", "h1-b5", "b1-b2", "h1", "h1--b1", None, 3])
def test_what_is_no_move_is_refused(text):
    with pytest.raises(UnreadableMove, match="moves look like"):
        Move(text)


def test_a_refusal_quotes_little_and_no_control_character():
    with pytest.raises(UnreadableMove) as refusal:
        Move("\x1b[2J" * 10_000)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 150


def test_every_move_is_its_text():
    assert len(set(MOVES)) == 145
    for code, move in enumerate(MOVES):
        assert Move(move.upper()) is pickle.loads(pickle.dumps(move)) is move
        assert (move.code, json.loads(json.dumps(move))) == (code, move)


@pytest.mark.parametrize(
    ("text", "parts"),
    [("pd3-b1", ("pd3", "b1", False)), ("h9-d4", ("h9", "d4", True)), ("pass", (None, None, True))],
)
def test_the_parts_of_a_move(text, parts):
    move = Move(text)
    assert (move.source, move.target, move.ends_turn) == parts
