"""Rounds played until a side reaches the target."""

import random
from collections.abc import Sequence

from .errors import N_, IllegalMove
from .game import Game
from .result import Result, match_winner
from .rules import Rules


class Match:
    """Play `match.game` to its end, then call `next_round` until the match is `over`.

    With no target in the rules it is a single round. `dealer` and `deck` fix the first round.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        seed: int | None = None,
        *,
        dealer: int | None = None,
        deck: Sequence[int] | None = None,
    ) -> None:
        self.rules = rules or Rules()
        self._seeds = None if seed is None else random.Random(f"match {seed}")
        self.rounds = [Game(self.rules, self._next_seed(), dealer=dealer, deck=deck)]
        self._seed = self._next_seed()  # drawn ahead, so that a refused deck does not use it up

    def _next_seed(self) -> int | None:
        return self._seeds.getrandbits(64) if self._seeds else None

    @property
    def game(self) -> Game:
        """The round in play, or the one that has just ended."""
        return self.rounds[-1]

    @property
    def results(self) -> list[Result]:
        return [game.result for game in self.rounds if game.result]

    @property
    def totals(self) -> tuple[int, ...]:
        return self.game.totals

    @property
    def winner(self) -> int | None:
        """The side that has won the match. A single round can end with none."""
        if self.rules.target is None:
            return self.game.result.winner if self.game.result else None
        return match_winner(self.totals, self.rules.target)

    @property
    def over(self) -> bool:
        if self.rules.target is None:
            return self.game.result is not None
        return self.winner is not None

    def next_round(self, *, deck: Sequence[int] | None = None) -> Game:
        """Pass the deal to the left, and deal."""
        if self.game.result is None:
            raise IllegalMove("round_not_over", N_("this round is not over yet"))
        if self.over:
            raise IllegalMove("match_over", N_("the match is over"))
        dealer = (self.game.dealer + 1) % self.rules.players
        game = Game(self.rules, self._seed, dealer=dealer, deck=deck, totals=self.totals)
        self.rounds.append(game)
        self._seed = self._next_seed()
        return game
