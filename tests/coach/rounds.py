"""Rounds for the coach to judge."""

from skipbo import Game, Record, Rules, coach
from skipbo.bots import make_bot
from tests.games import play, stacked


def between(*levels, seed=0, **rules):
    game = Game(Rules(len(levels), **rules), seed)
    bots = [make_bot(level, seed) for level in levels]
    while game.result is None:
        game.play(bots[game.current_seat].choose(game.view(game.current_seat)))
    return game


def reviewed(game):
    return coach.review(Record.from_game(game)).rounds[0]


def one_card_from_winning():
    """Seat 0 holds 1 2 9 10 11, and its last stock card is a 3."""
    return stacked([[3], [8, 8]], [1, 2, 9, 10, 11, 12, 12, 7, 7, 6])


def rival_one_card_from_winning():
    """Seat 0 holds 3 9 10 11 12. A pile is at 2, and seat 1 shows a 4 for its last card, a 5."""
    game = stacked([[8, 8, 8], [5]], [1, 2, 9, 10, 12, 4, 7, 7, 10, 10, 3, 11, 12])
    return play(game, "h1-b1 h2-b1 h12-d1 h4-d1")
