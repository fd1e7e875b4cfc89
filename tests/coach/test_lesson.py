import pytest

from skipbo import Refusal
from skipbo.coach.lesson import lesson_after


@pytest.mark.parametrize("pick", [0, -1], ids=["first piles", "last piles"])
def test_the_lesson_covers_the_game_and_ends_in_a_win(pick):
    moves, events, texts = [], [], set()
    while (stand := lesson_after(moves))["wanted"]:
        assert set(stand["wanted"]) <= set(stand["legal"])
        texts.add(stand["text"])
        moves.append(stand["wanted"][pick])
        events += lesson_after(moves)["view"]["events"]
    assert stand["view"]["result"]["winner"] == 0
    assert len(texts) == len(moves) == stand["steps"]
    own = [event for event in events if event["seat"] == 0]
    assert {"play", "discard", "flip", "complete"} <= {event["type"] for event in own}
    assert [event["count"] for event in own if event["type"] == "draw"] == [3, 5]
    assert {"hW", "s", "d"} <= {move[:2] if move[1] == "W" else move[0] for move in moves}
    with pytest.raises(Refusal, match="another move"):
        lesson_after([*moves, "pass"])


@pytest.mark.parametrize("moves", [["h9-d1"], ["h1-d1"], ["h1-b1", "h2-b2"], ["nonsense"]])
def test_other_moves_are_refused(moves):
    with pytest.raises(Refusal):
        lesson_after(moves)
