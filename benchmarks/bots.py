"""The levels: their matches, their thinking times, and how true their chances are.

`bots.py 10` plays ten times as many games.
"""

import random
import sys
import time
from pathlib import Path

import numpy as np

from skipbo import Game, Rules, View
from skipbo.arena.contest import Contest
from skipbo.arena.run import play
from skipbo.bots import make_bot
from skipbo.coach.search.calls import Depth, verdict_on
from skipbo.observation import observation_of

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.bots.situations import situation

SEED = 2027
# The bots, the rules, the games at a scale of 1, and the share that the first bot should win.
MATCHES = [
    ("easy greedy", Rules(), 200, 0.65),
    ("medium easy", Rules(), 200, 0.70),
    ("hard medium", Rules(), 200, 0.70),
    ("hard medium", Rules(stock=10), 200, 1.15 / 2),
    ("hard medium medium", Rules(3), 120, 1.3 / 3),
    ("hard medium medium medium", Rules(4), 120, 1.3 / 4),
    ("hard medium medium medium medium medium", Rules(6), 120, 1.3 / 6),
    ("hard medium", Rules(4, teams=True), 120, 1.3 / 2),
    ("hard medium medium", Rules(6, teams=True), 120, 1.3 / 3),
    ("hard hard", Rules(), 100, 0.5),
    ("master hard", Rules(), 2, 0.57),
]


def ladder(scale: int) -> None:
    for names, rules, games, target in MATCHES:
        *_, result = play(Contest(tuple(names.split()), rules, games * scale, SEED), jobs=1)
        low, high = result.interval(0)
        print(
            f"{' '.join(names.split()[:2]):14}{rules.players} players, {rules.sides} sides,"
            f" stock {rules.stock[0]}: {result.win_rate(0):6.1%} ({low:.1%} to {high:.1%}),"
            f" target {target:.0%}; {result.ms_per_move(0):.3f} ms a move,"
            f" {result.games} games at {result.games / result.seconds:.1f} a second"
        )


def tangle(seed: int) -> View:
    """Deep piles of runs that fit together in countless ways, and a last card just out of reach."""
    chance = random.Random(seed)
    players = chance.choice([2, 4, 6])
    wilds, top = chance.choice([0, 0, 1, 6, 13]), chance.randint(4, 10)
    piles: list[list[int]] = [[] for _ in range(8 if players > 2 else 4)]
    for _ in range(11):
        for number in range(top, 0, -1):
            chance.choice(piles).append(number)
    for pile in piles:
        if chance.random() < 0.7:
            pile.sort(reverse=True)
    for _ in range(wilds):
        chance.choice(piles).append(0)
    stocks = [(12, chance.choice([1, 1, 2])) for _ in range(players)]
    hand = chance.sample(range(1, top + 1), 4)
    return situation(hand, [0] * 4, stocks, piles[:4], piles[4:], teams=players > 2)


def slowest_move(positions: int) -> None:
    slowest = 0.0
    for seed in range(positions):
        view, bot = tangle(seed), make_bot("master", seed)
        began = time.process_time()
        bot.choose(view)
        slowest = max(slowest, time.process_time() - began)
    print(f"master's slowest move in {positions} tangled endings: {slowest:.2f} s, target 1 s")


def calibration(games: int) -> None:
    """The chance that a seat is given as its turn begins, against whether it won."""
    chances, wins = [], []
    for seed in range(SEED, SEED + games):
        game, bot, movers = Game(seed=seed), make_bot("hard", seed), []
        while game.result is None:
            view = game.view(seat := game.current_seat)
            if movers[-1:] != [seat]:
                movers.append(seat)
                chances.append(verdict_on(observation_of(view), (), Depth(0)).best_chances[seat])
            game.play(bot.choose(view))
        wins += [seat == game.result.winner for seat in movers]
    tenths = np.minimum(np.array(chances) * 10, 9).astype(int)
    counts = np.bincount(tenths)
    said, won = (100 * np.bincount(tenths, values) / counts for values in (chances, wins))
    print(f"Chances in {games} games, by tenths\n  said {said.round(1)}\n  won  {won.round(1)}")
    print(f"  worst gap {abs(said - won).max():.1f} points, target 5")


if __name__ == "__main__":
    times = int(sys.argv[1]) if sys.argv[1:] else 1
    ladder(times)
    slowest_move(20 * times)
    calibration(150 * times)
