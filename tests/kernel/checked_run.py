"""Run by test_bounds.py in a process of its own, since bounds checks are set when compiling."""

import numpy as np
import pytest

from skipbo import Game, Record, Rules
from skipbo.bots import BOT_NAMES, make_bot
from skipbo.kernel.deal import draw_for_dealer
from tests.games import CASES, EAGERNESS, play_on
from tests.kernel.test_reference import GOOD, SEATINGS, play_both
from tests.test_view import try_damaged_views

# Without this, the run would prove nothing. The slice has room behind it, so it is safe unchecked.
with pytest.raises(IndexError):
    draw_for_dealer(np.arange(1, 13, dtype=np.uint8), 2, np.empty(12, np.uint8)[:1])

for name in GOOD:
    Record.read(CASES / f"{name}.json").replay()

for seed, (players, teams) in enumerate(SEATINGS):
    options = {"teams": teams, "discard_wilds": seed % 3 > 0, "open_discards": seed % 2 > 0}
    rules = Rules(players, min(50, 120 // players), **options)
    game = play_both(rules, seed, EAGERNESS[seed % 4])
    for moves in (0, game.move_count // 2, game.move_count - 1):
        play_on(Game.from_view(game.at(moves).view(0), seed), seed)

for name in BOT_NAMES:
    for rules in (Rules(2, 6), Rules(4, 3, teams=True, open_discards=False)):
        game, bot = Game(rules, 1), make_bot(name, 1)
        while game.result is None:
            game.play(bot.choose(game.view(game.current_seat)))
    # Deep discard piles, short hands and passes.
    idle = play_on(Game(Rules(6, discard_wilds=False), 2), eagerness=0.4)
    for moves in range(0, idle.move_count, 5):
        game = idle.at(moves)
        game.play(bot.choose(game.view(game.current_seat)))

try_damaged_views(BOT_NAMES[:3])
print("in bounds")
