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
    __slots__ = ("_open_discards", "_seen", "_told", "reports", "shuffles")

    def __init__(self, open_discards: bool, opening: tuple[Event, ...]) -> None:
        self.reports: list[Report] = []
        self.shuffles: dict[int, Shuffle] = {}  # by the index of the move that caused each
        self._open_discards = open_discards
        # How many moves have been told, and as what. One value, so that threads can read at once.
        self._told = 0, opening
        self._seen: dict[int | None, tuple[Event, ...]] = {}

    def copy(self) -> Self:
        twin = type(self)(self._open_discards, ())
        twin.reports, twin.shuffles = self.reports.copy(), self.shuffles.copy()
        twin._told, twin._seen = self._told, self._seen.copy()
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
        (told, events), made = self._told, len(self.reports)
        if told < made:
            events += tuple([new for index in range(told, made) for new in self.events_of(index)])
            self._told = made, events
        seen = self._seen.get(seat, ())
        if news := events[len(seen) :]:
            seen = self._seen[seat] = seen + tuple([event.seen_by(seat) for event in news])
        return seen
