"""The results so far, in constant memory, with intervals computed over deals."""

import math
from typing import Any

import numpy as np

from .contest import Contest, Played

Z = 1.959964  # for 95%
CAUTION = 4  # imagined deals, each won or lost whole, that keep an interval honest on few deals


class Standings:
    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self._sides = sides = contest.rules.sides
        self.games = self.moves = self.blocked = 0
        self.seconds = 0.0
        self.wins, self.forfeits = [0] * sides, [0] * sides
        self._timed_moves, self._thinking = [0] * sides, [0.0] * sides
        self._squares = [0] * sides  # the sum over whole deals of each bot's wins squared
        self._open_deal = np.empty(0, np.int8)  # the winners on a deal not yet played all round

    def add(self, played: Played) -> None:
        """Count the games that follow those counted so far."""
        self.games += len(played.winners)
        self.moves += played.moves
        self.blocked += played.blocked
        for forfeit in played.forfeits:
            self.forfeits[forfeit.bot] += 1
        winners = np.concatenate([self._open_deal, played.winners])
        whole = len(winners) - len(winners) % self._sides
        by_rotation, self._open_deal = winners[:whole].reshape(-1, self._sides).T, winners[whole:]
        for bot in range(self._sides):
            self.wins[bot] += int(np.count_nonzero(played.winners == bot))
            wins = sum((games == bot).view(np.int8) for games in by_rotation)
            self._squares[bot] += int(np.sum(wins * wins))
            self._timed_moves[bot] += played.timed_moves[bot]
            self._thinking[bot] += played.thinking[bot]

    def win_rate(self, bot: int) -> float:
        return self.wins[bot] / max(self.games, 1)

    def ms_per_move(self, bot: int) -> float:
        return 1000 * max(self._thinking[bot], 0) / max(self._timed_moves[bot], 1)

    def interval(self, bot: int) -> tuple[float, float]:
        """Wilson's 95% interval, for the number of independent games that the deals are worth.

        If a deal's games always went the same way, each deal would be worth one game. The less
        that deals differ from each other, the more they are worth.
        """
        if not self.games:
            return 0.0, 1.0
        rate, sides = self.win_rate(bot), self._sides
        whole_deals, last_games = divmod(self.games, sides)
        last_wins = int(np.count_nonzero(self._open_deal == bot))
        deals = whole_deals + (last_games > 0)
        # Sums over deals of games * games, wins * games and wins * wins.
        sizes = whole_deals * sides**2 + last_games**2
        products = (self.wins[bot] - last_wins) * sides + last_wins * last_games
        squares = self._squares[bot] + last_wins**2
        scatter = max(squares - 2 * rate * products + rate**2 * sizes, 0)
        greatest = rate * (1 - rate) * sizes
        share = scatter / greatest if greatest else 1
        share = min((share * deals + CAUTION) / (deals - 1 + CAUTION), 1)
        return _wilson(rate, self.games**2 / sizes / share)

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "moves": self.moves,
            "blocked": self.blocked,
            "seconds": self.seconds,
            "seed": self.contest.seed,
            "rules": self.contest.rules.to_json(),
            "complete": self.games == self.contest.games,
            "bots": [
                {
                    "name": name,
                    "wins": self.wins[bot],
                    "forfeits": self.forfeits[bot],
                    "win_rate": self.win_rate(bot),
                    "ci95": list(self.interval(bot)),
                    "ms_per_move": self.ms_per_move(bot),
                }
                for bot, name in enumerate(self.contest.bots)
            ],
        }


def _wilson(rate: float, games: float) -> tuple[float, float]:
    weight = Z * Z / games
    middle = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return max(min(middle - reach, rate), 0.0), min(max(middle + reach, rate), 1.0)
