"""The story of a round. Moves are noted as the kernel reports them, and told only when asked."""

from typing import NamedTuple, Self

from .events import Event, draw_event, move_events
from .kernel.calls import Report


class Shuffle(NamedTuple):
    order: tuple[int, ...]
    seat: int  # who goes on to draw
    drawn: int
    swept_by: int | None


class History:
    __slots__ = ("_events", "_open_discards", "_seen", "_told", "reports", "shuffles")

    def __init__(self, open_discards: bool, opening: tuple[Event, ...]) -> None:
        self.reports: list[Report] = []
        self.shuffles: dict[int, Shuffle] = {}  # by the index of the move that caused each
        self._open_discards = open_discards
        self._events = list(opening)
        self._told = 0
        self._seen: dict[int | None, tuple[Event, ...]] = {}

    def copy(self) -> Self:
        twin = type(self)(self._open_discards, ())
        twin.reports, twin.shuffles = self.reports.copy(), self.shuffles.copy()
        twin._events, twin._told, twin._seen = self._events.copy(), self._told, self._seen.copy()
        return twin

    def events_of(self, index: int) -> list[Event]:
        """All that the move at `index` brought about, with every card shown."""
        events = list(move_events(self.reports[index], self._open_discards))
        if shuffle := self.shuffles.get(index):
            if shuffle.swept_by is not None:
                events.append(Event("sweep", shuffle.swept_by))
            events.append(Event("shuffle", shuffle.seat, count=len(shuffle.order)))
            events.append(draw_event(shuffle.seat, shuffle.drawn))
        return events

    def seen_by(self, seat: int | None) -> tuple[Event, ...]:
        for index in range(self._told, len(self.reports)):
            self._events += self.events_of(index)
        self._told = len(self.reports)
        seen = self._seen.get(seat, ())
        if news := self._events[len(seen) :]:
            seen = self._seen[seat] = seen + tuple([event.seen_by(seat) for event in news])
        return seen
