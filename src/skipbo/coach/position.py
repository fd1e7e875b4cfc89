"""Plain facts about what one seat can see, for reasons to be drawn from."""

from collections.abc import Sequence
from functools import cached_property

from ..kernel.layout import HIGHEST, KINDS, NO_CARD, WILD, WON
from ..moves import Move
from ..observation import moves_in
from .search.calls import Observation, card_moved, end_of, outs_of

type Outs = frozenset[int] | None  # the cards of which one is lacking; None if none is


class Position:
    """It stays the position of `seat`, also once that seat's turn has ended."""

    def __init__(self, observation: Observation, seat: int) -> None:
        self._observation, self._table, self.seat = observation, observation[0][0], seat
        self.rival = (seat + 1) % int(self._table["players"])

    def after(self, line: Sequence[Move]) -> Position:
        return Position(end_of(self._observation, line), self.seat)

    def card(self, move: Move) -> int:
        return card_moved(self._observation, move)

    def cards(self, line: Sequence[Move]) -> tuple[int | None, ...]:
        """The card of each move of a line; None for a pass."""
        cards = (self.after(line[:at]).card(move) for at, move in enumerate(line))
        return tuple(None if card == NO_CARD else card for card in cards)

    @property
    def plays(self) -> list[Move]:
        return [move for move in moves_in(*self._observation) if not move.ends_turn]

    @property
    def hand(self) -> set[int]:
        return {card for card in range(KINDS) if self._observation[1] >> 4 * card & 15}

    @property
    def won(self) -> bool:
        return bool(self._table["status"] == WON)

    def stock_number(self, seat: int) -> int | None:
        card = int(self._table["stock_top"][seat])
        return card if 1 <= card <= HIGHEST else None

    def covered_by(self, discard: Move) -> int | None:
        card = int(self._table["discard_top"][self.seat, discard.code % 4])
        return None if card == NO_CARD else card

    def steps_to(self, card: int) -> int:
        """How many cards must go on the nearest building pile before this one fits."""
        heights: list[int] = self._table["height"].tolist()
        return 0 if card == WILD else min((card - 1 - height) % HIGHEST for height in heights)

    @property
    def rival_on_last_card(self) -> bool:
        return bool(self._table["side_count"][self.rival % self._table["sides"]] == 1)

    @cached_property
    def own_outs(self) -> Outs:
        return outs_of(self.seat, self._observation)

    @cached_property
    def rival_outs(self) -> Outs:
        """By the cards on the table alone, as the next player's hand cannot be seen."""
        return outs_of(self.rival, (self._observation[0], 0))
