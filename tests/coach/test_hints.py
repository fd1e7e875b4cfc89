import pytest

from skipbo import Game, IllegalMove, Rules, coach
from skipbo.bots import make_bot
from skipbo.coach.position import Position
from skipbo.coach.reasons import reason_for
from skipbo.moves import Move
from skipbo.observation import observation_of
from tests.coach.rounds import one_card_from_winning, rival_one_card_from_winning
from tests.games import play, play_on, stacked


def hint(game):
    return coach.hint(game.view(game.current_seat))


def test_a_win_is_shown():
    game = one_card_from_winning()
    found = hint(game)
    assert (found.cards, found.reason.said()) == ((1, 2, 3), "This wins the round.")
    assert play(game, " ".join(found.moves)).result.winner == 0


def test_a_win_that_needs_no_luck_is_told_as_sure():
    # Once the 3 is played the piles are at 3, 3, 6 and 9, and five wilds reach any card.
    hands = [*range(1, 4), *range(1, 7), *range(1, 10), 1, 2, 0, 0, 0, 0, 0]
    game = stacked([[3, 11], [8, 8]], hands)
    for pile, height in enumerate((3, 6, 9, 2), 1):
        play(game, " ".join(f"h{card}-b{pile}" for card in range(1, height + 1)))
    assert hint(game).reason.said() == "This wins the round, whichever cards come next."
    while game.result is None:
        game.play(hint(game).moves[0])
        assert game.current_seat == 0


def test_the_way_to_the_stock_card_is_shown():
    found = hint(play(stacked([[3, 9], [8, 8]], [1, 2, 0, 0, 11, 12]), "h1-b1"))
    assert found.moves[-1].startswith("s-")
    assert found.reason.said() == "This reaches your stock 3."


def test_a_card_is_held_back_from_the_next_player():
    found = hint(rival_one_card_from_winning())
    assert [move.ends_turn for move in found.moves] == [True]
    assert found.reason.said().startswith("Playing the 3 would let the next player out.")


def test_only_the_seat_to_move_gets_a_hint():
    game = one_card_from_winning()
    for view in (game.view(1), game.view(None), play(game, "h1-b1 h2-b1 s-b1").view(0)):
        with pytest.raises(IllegalMove, match="not your turn"):
            coach.hint(view)


def reaches_stock(view, seat, hand=()):
    """Whether these cards and the side's discards lead to a stock card, by trying everything."""
    side = [view.players[other] for other in view.rules.seats_of(view.rules.side_of(seat))]
    tops = {player.stock_top for player in side} - {None}
    piles = [pile for player in side for pile in player.discards] + [(card,) for card in hand]
    start = tuple(sorted(map(len, view.building))), tuple(piles)
    waiting, met = [start], {start}
    while waiting:
        heights, piles = waiting.pop()
        if any(top in (0, height + 1) for top in tops for height in heights):
            return True
        for at, pile in enumerate(piles):
            for which, height in enumerate(heights):
                if pile and pile[-1] in (0, height + 1):
                    built = sorted([*heights[:which], (height + 1) % 12, *heights[which + 1 :]])
                    then = tuple(built), (*piles[:at], pile[:-1], *piles[at + 1 :])
                    waiting += [] if then in met else [then]
                    met.add(then)
    return False


def check_claim(sentence, game, line):
    """Whether the sentence is one of those that can be checked here. It must be true."""
    seat, (message, card, other) = game.current_seat, sentence
    rival = (seat + 1) % game.rules.players
    built = play(game.copy(), " ".join(line[:-1]))
    end, before_last = play(built.copy(), line[-1]).view(seat), built.view(seat)
    covered = before_last.players[seat].discards[line[-1].code % 4][-1:]
    plays = [move for move in built.legal_moves() if not move.ends_turn]
    if "your stock {card}" in message.lower():
        assert game.view(seat).players[seat].stock_top == card
    elif "would let" in message or "would hand" in message:
        assert not reaches_stock(end, rival)
        thens = [play(built.copy(), move) for move in plays]
        thens = [then for then in thens if then.events_of(built.move_count)[0].card == card]
        assert any(reaches_stock(then.view(seat), rival) for then in thens)
    elif "blocks" in message:
        assert reaches_stock(game.view(seat), rival)
        assert not reaches_stock(end, rival)
    elif "short of a stock card" in message:
        assert not reaches_stock(end, seat, end.hand)
        assert reaches_stock(end, seat, (*end.hand, other))
    elif "No play reaches" in message:
        assert not reaches_stock(before_last, seat, before_last.hand)
    elif "within reach" in message:
        assert reaches_stock(before_last, seat, before_last.hand)
    elif "Nothing fits" in message:
        assert (len(line), plays) == (1, [])
    elif "empties your hand" in message:
        assert len(before_last.hand) <= 1
    elif "in order" in message:
        assert (covered, line[-1].source) == ((card + 1,), f"h{card}")
    elif "empty pile" in message:
        assert (covered, line[-1].source) == ((), f"h{card}")
    else:
        return False
    return True


@pytest.mark.parametrize(
    "rules",
    [
        Rules(stock=15),
        Rules(4, 4, teams=True),
        Rules(3, 5, open_discards=False, discard_wilds=False),
    ],
    ids=["two", "teams", "hidden"],
)
def test_hints_are_legal_stop_at_the_first_unseen_card_and_tell_the_truth(rules):
    game, bot, checked = Game(rules, 5), make_bot("medium", 5), set()
    while game.result is None and game.move_count < 120:
        found, tried = hint(game), game.copy()
        for move, card in zip(found.moves, found.cards, strict=True):
            assert tried.move_count == game.move_count or tried.can_undo or not rules.open_discards
            tried.play(move)
            assert tried.events_of(tried.move_count - 1)[0].card == card
        assert not tried.can_undo
        assert 0 < len(found.reason.said()) < 150
        checked |= {one.message for one in found.reason if check_claim(one, game, found.moves)}
        game.play(bot.choose(game.view(game.current_seat)))
    assert len(checked) >= 3


def test_a_seat_with_no_cards_is_told_to_pass():
    game = Game(Rules(4), 0)
    while game.legal_moves() != ["pass"]:
        play_on(game, game.move_count, moves=1, eagerness=0.2)
    found = hint(game)
    assert (found.moves, found.cards) == (("pass",), (None,))
    assert found.reason.said().endswith("pass.")


def test_plays_that_both_lines_make_are_no_reason_to_prefer_one():
    start = Position(observation_of(stacked([[9], [8]], [1, 2, 5, 5, 11]).view(0)), 0)
    better, played = ([Move("h1-b1"), Move(last)] for last in ("h11-d1", "h5-d1"))
    alone = reason_for(start, better, sure_win=False)
    assert len(alone) == 2
    assert reason_for(start, better, sure_win=False, over=played) == alone[1:]
