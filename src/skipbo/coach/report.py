"""What a review finds. Luck and costs are in stock cards."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from statistics import fmean
from typing import Any, Self

from ..moves import Move
from ..result import Result
from ..rules import Rules
from .reasons import Reason, Translate

type Json = dict[str, Any]

ACCURACY_SCALE = 0.8  # giving away this much a decision leaves 1/e of full accuracy


@dataclass(frozen=True, slots=True)
class Tally:
    """One seat's part in a round, or in several."""

    decisions: int = 0
    given_away: float = 0.0
    draw_luck: float = 0.0
    stock_luck: float = 0.0

    @classmethod
    def total(cls, tallies: Iterable[Self]) -> Self:
        return cls(*map(sum, zip(*map(astuple, tallies), strict=True)))

    @property
    def accuracy(self) -> float:
        return 100 * math.exp(-self.given_away / max(self.decisions, 1) / ACCURACY_SCALE)

    @property
    def luck(self) -> float:
        return self.draw_luck + self.stock_luck

    def to_json(self) -> Json:
        figures = ("accuracy", "luck", "draw_luck", "stock_luck", "given_away")
        return {name: _rounded(getattr(self, name)) for name in figures} | {
            "decisions": self.decisions
        }


@dataclass(frozen=True, slots=True)
class Edge:
    """What one side gained on the mean of the others."""

    luck: float
    play: float

    @property
    def luck_share(self) -> float:
        """From 0 to 1, how much of what parted the sides was luck."""
        both = abs(self.luck) + abs(self.play)
        return abs(self.luck) / both if both else 0.0

    def to_json(self) -> Json:
        return {name: _rounded(getattr(self, name)) for name in ("luck", "play", "luck_share")}


def edges(rules: Rules, seats: Sequence[Tally]) -> list[Edge]:
    sides = [[seats[seat] for seat in rules.seats_of(side)] for side in range(rules.sides)]
    luck = [sum(seat.luck for seat in side) for side in sides]
    play = [-sum(seat.given_away for seat in side) for side in sides]
    return [Edge(_lead(luck, side), _lead(play, side)) for side in range(rules.sides)]


def _lead(figures: list[float], side: int) -> float:
    return figures[side] - fmean(figures[:side] + figures[side + 1 :])


@dataclass(frozen=True, slots=True)
class WeighedLine:
    moves: tuple[Move, ...]
    cards: tuple[int | None, ...]
    chance: float  # of the mover's side winning, at its end
    reason: Reason

    def to_json(self, translate: Translate) -> Json:
        return {
            "moves": list(self.moves),
            "cards": list(self.cards),
            "chance": _rounded(self.chance, 3),
            "reason": self.reason.said(translate),
        }


@dataclass(frozen=True, slots=True)
class Mistake:
    at: int  # how many moves came before it
    turn: int
    seat: int
    cost: float
    error: float
    played: WeighedLine
    better: WeighedLine

    def to_json(self, translate: Translate) -> Json:
        return {
            "at": self.at,
            "turn": self.turn,
            "seat": self.seat,
            "cost": _rounded(self.cost),
            "error": _rounded(self.error),
            "played": self.played.to_json(translate),
            "better": self.better.to_json(translate),
        }


@dataclass(frozen=True, slots=True)
class RoundReview:
    rules: Rules
    result: Result | None
    seats: tuple[Tally, ...]
    mistakes: tuple[Mistake, ...]  # costliest first
    chances: dict[int, tuple[float, ...]]  # of each side, after so many moves

    @property
    def sides(self) -> list[Edge]:
        return edges(self.rules, self.seats)

    def to_json(self, translate: Translate = str) -> Json:
        return {
            "result": self.result and self.result.to_json(),
            "seats": [seat.to_json() for seat in self.seats],
            "sides": [side.to_json() for side in self.sides],
            "mistakes": [mistake.to_json(translate) for mistake in self.mistakes],
            "chances": [
                {"at": at, "sides": [_rounded(chance, 3) for chance in sides]}
                for at, sides in self.chances.items()
            ],
        }


@dataclass(frozen=True, slots=True)
class Review:
    rules: Rules
    names: tuple[str, ...]
    rounds: tuple[RoundReview, ...]

    @property
    def seats(self) -> list[Tally]:
        """Over all rounds."""
        return [
            Tally.total(reviewed.seats[seat] for reviewed in self.rounds)
            for seat in range(self.rules.players)
        ]

    @property
    def sides(self) -> list[Edge]:
        return edges(self.rules, self.seats)

    def to_json(self) -> Json:
        named = zip(self.names, self.seats, strict=True)
        return {
            "seats": [{"name": name} | seat.to_json() for name, seat in named],
            "sides": [side.to_json() for side in self.sides],
            "rounds": [reviewed.to_json() for reviewed in self.rounds],
        }


def _rounded(figure: float, places: int = 2) -> float:
    return round(figure, places) + 0.0  # never -0.0
