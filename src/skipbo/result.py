"""How a round ended, and who has won a match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from .errors import N_, BadCards
from .kernel.deal import NOBODY, score
from .rules import MAX_STOCKS, is_whole


@dataclass(frozen=True, slots=True)
class Result:
    winner: int | None
    blocked: bool
    points: tuple[int, ...]

    @classmethod
    def from_cards_left(cls, cards_left: Sequence[int]) -> Self:
        """Score a round from the stock cards left to each side. If none is out, it was blocked."""
        if not all(is_whole(left, 0, MAX_STOCKS) for left in cards_left):
            message = N_("the cards left must be whole numbers from 0 to {most}")
            raise BadCards("cards_left", message, most=MAX_STOCKS)
        if list(cards_left).count(0) > 1:
            raise BadCards("two_out", N_("only one side can play its last stock card"))
        winner, points = score(np.array(cards_left, np.uint8))
        return cls(
            winner=None if winner == NOBODY else winner,
            blocked=0 not in cards_left,
            points=tuple(points if side == winner else 0 for side in range(len(cards_left))),
        )

    def to_json(self) -> dict[str, Any]:
        return {"winner": self.winner, "blocked": self.blocked, "points": list(self.points)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["winner"], data["blocked"], tuple(data["points"]))

    def added_to(self, totals: Sequence[int]) -> tuple[int, ...]:
        return tuple(total + points for total, points in zip(totals, self.points, strict=True))


def match_winner(totals: Sequence[int], target: int) -> int | None:
    """The side that has reached the target. Only one side scores in a round, so none can tie."""
    return totals.index(max(totals)) if max(totals) >= target else None
