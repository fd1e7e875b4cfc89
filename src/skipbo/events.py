"""What happened in a round, as each seat saw it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self

from .kernel import layout
from .kernel.calls import Report
from .moves import MOVES, Move


class Event(NamedTuple):
    """One thing that happened. Fields that do not belong to its type are None.

    | type     | seat       | other fields                                        |
    | draw     | who drew   | `count`; `cards`, for that seat alone               |
    | play     | who played | `move`, `card`, and the `number` that it stands for |
    | discard  | who did    | `move`, `card`                                      |
    | pass     | who did    | `move`                                              |
    | complete | who played | `number` of the building pile, from 1               |
    | flip     | the owner  | the new stock `card`                                |
    | uncover  | the owner  | the `card` now on top; only if discards are hidden  |
    | sweep    | who passed | none: the building piles are cleared                |
    | shuffle  | who draws  | `count` of cards in the new draw pile               |
    """

    type: Literal[
        "draw", "play", "discard", "pass", "complete", "flip", "uncover", "sweep", "shuffle"
    ]
    seat: int
    move: Move | None = None
    card: int | None = None
    number: int | None = None
    count: int | None = None  # type: ignore[assignment]
    cards: tuple[int, ...] | None = None

    def seen_by(self, seat: int | None) -> Self:
        return self if self.cards is None or seat == self.seat else _hidden(self)

    @property
    def reveals(self) -> bool:
        """Whether somebody learnt a card by it, so that it cannot be undone."""
        return self.type in ("draw", "flip", "uncover", "shuffle")

    def to_json(self) -> dict[str, Any]:
        data = _fields_of(self).copy()
        if self.cards is not None:
            data["cards"] = list(self.cards)
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        cards = data.get("cards")
        return _event(  # type: ignore[return-value]
            data["type"],
            data["seat"],
            data.get("move"),
            data.get("card"),
            data.get("number"),
            data.get("count"),
            None if cards is None else tuple(cards),
        )


# The same few thousand events happen over and over, and looking one up is quicker than making it.
_remember = lru_cache(maxsize=8192, typed=True)


@_remember
def _event(kind: Any, seat: int, move: str | None = None, *rest: Any) -> Event:
    return Event(kind, seat, None if move is None else Move(move), *rest)


@_remember
def _hidden(draw: Event) -> Any:
    return draw._replace(cards=None)


@_remember
def _fields_of(event: Event) -> dict[str, Any]:
    return {key: value for key, value in event._asdict().items() if value is not None}


@_remember
def draw_event(seat: int, hand: int) -> Event:
    """`hand` is the cards drawn, in the kernel's form."""
    cards: list[int] = []
    while hand:
        card = ((hand & -hand).bit_length() - 1) // 4
        cards.append(card)
        hand -= 1 << 4 * card
    return Event("draw", seat, count=len(cards), cards=tuple(cards))


def move_events(report: Report, open_discards: bool) -> Iterator[Event]:
    """The events of one move, up to any shuffle."""
    _, code, seat, card, number, owner, shown, drawer, drawn = report
    move = MOVES[code]
    if code == layout.PASS:
        yield Event("pass", seat, move)
    elif code >= layout.FIRST_ENDING:
        yield _event("discard", seat, move, card)
    else:
        yield _event("play", seat, move, card, number)
        if number == layout.HIGHEST:
            yield Event("complete", seat, number=code % 4 + 1)
        if shown != layout.NO_CARD:
            if code < 4 * layout.DISCARDS:
                yield Event("flip", owner, card=shown)
            elif not open_discards:
                yield Event("uncover", owner, card=shown)
    if drawn:
        yield draw_event(drawer, drawn)
