"""Fills the cache of compiled code, once, before the tests run in several processes."""

from skipbo import Game, Rules, coach
from skipbo.bots import make_bot

game, bot = Game(Rules(stock=2), seed=1), make_bot("easy", seed=1)
Game.from_view(game.view(0), seed=1).view(game.current_seat).legal_moves()
coach.hint(game.view(game.current_seat))
while game.legal_moves():
    game.play(bot.choose(game.view(game.current_seat)))
