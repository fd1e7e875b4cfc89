"""The score sheet of a game played with real cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ..errors import N_, Refusal
from ..rules import MAX_STOCK, Rules, is_whole
from .refusals import NotFound
from .text import clean_name

MOST_ROUNDS = 200
TEAM_COUNTS = (2, 3)


@dataclass(frozen=True, slots=True)
class Sheet:
    """It keeps only what was entered. Points are worked out, so a correction carries through."""

    names: tuple[str, ...]  # one for each side
    teams: bool
    target: int
    rounds: tuple[tuple[int, ...], ...] = ()  # the stock cards left to each side

    @classmethod
    def headed(cls, names: Sequence[str], teams: bool, target: int) -> Self:
        if teams and len(names) not in TEAM_COUNTS:
            raise Refusal("team_count", N_("there can be 2 or 3 teams"))
        Rules(len(names) * (2 if teams else 1), teams=teams, target=target)  # or it refuses
        tidy = tuple(clean_name(name) or "" for name in names)
        if not all(tidy) or len({name.casefold() for name in tidy}) < len(tidy):
            raise Refusal("pad_names", N_("each player or team needs a name of its own"))
        return cls(tidy, teams, target)

    @property
    def most_cards(self) -> int:
        return MAX_STOCK * (2 if self.teams else 1)

    def with_heading(self, names: Sequence[str] | None, target: int | None) -> Self:
        if names is not None and len(names) != len(self.names):
            message = N_("this sheet has {count} names; start a new one to change that")
            raise Refusal("pad_sides", message, count=len(self.names))
        heading = self.headed(
            names or self.names, self.teams, self.target if target is None else target
        )
        return replace(heading, rounds=self.rounds)

    def with_round(self, cards_left: Sequence[int]) -> Self:
        if self.scored()["winner"] is not None:
            raise Refusal("match_over", N_("the match is over"))
        if len(self.rounds) >= MOST_ROUNDS:
            raise Refusal("pad_full", N_("a sheet has room for {most} rounds"), most=MOST_ROUNDS)
        return replace(self, rounds=(*self.rounds, self._checked(cards_left)))

    def corrected(self, number: int, cards_left: Sequence[int] | None) -> Self:
        """With round `number`, from 1, changed; or removed, for None."""
        if not 1 <= number <= len(self.rounds):
            raise NotFound("no_round", N_("this sheet has no such round"))
        new = () if cards_left is None else (self._checked(cards_left),)
        return replace(self, rounds=self.rounds[: number - 1] + new + self.rounds[number:])

    def _checked(self, cards_left: Sequence[int]) -> tuple[int, ...]:
        from ..result import Result  # loads Numba

        if len(cards_left) != len(self.names):
            raise Refusal("pad_cards", N_("enter the cards left for each player or team"))
        if not all(is_whole(left, 0, self.most_cards) for left in cards_left):
            message = N_("the cards left must be whole numbers from 0 to {most}")
            raise Refusal("cards_left", message, most=self.most_cards)
        Result.from_cards_left(cards_left)  # or it refuses
        return tuple(cards_left)

    def scored(self) -> dict[str, Any]:
        """If a correction ends the match earlier, later rounds are kept but not `counted`."""
        from ..result import Result, match_winner  # loads Numba

        totals, winner, rounds = (0,) * len(self.names), None, []
        for cards_left in self.rounds:
            result, counted = Result.from_cards_left(cards_left), winner is None
            if counted:
                totals = result.added_to(totals)
                winner = match_winner(totals, self.target)
            more = {"cards_left": list(cards_left), "totals": list(totals), "counted": counted}
            rounds.append(result.to_json() | more)
        return {
            "names": list(self.names),
            "teams": self.teams,
            "target": self.target,
            "most_cards": self.most_cards,
            "rounds": rounds,
            "totals": list(totals),
            "winner": winner,
        }
