"""A table as one seat may know it, in JSON. Every card that leaves the server comes from here."""

from functools import lru_cache
from typing import TYPE_CHECKING

from pydantic_core import to_json

from .attendance import Attendance
from .table import MOVES, Json, Table
from .warming import Stage

if TYPE_CHECKING:
    from ..events import Event

_CAUSES = {"move": "move", "finish": "move", "undo": "undo", "deal": "deal", "resign": "resign"}


def summary_of(table: Table) -> Json:
    return {
        "id": table.id,
        "status": table.status,
        "game": table.game_number,
        "round": table.round_number,
        "rules": table.rules.to_json(),
        "seats": [
            {
                "kind": seat.kind,
                "name": seat.name,
                "level": seat.level,
                "side": table.rules.side_of(number),
                "resigned": seat.resigned,
            }
            for number, seat in enumerate(table.seats)
        ],
        "totals": table.totals,
        "winner": table.winner,
        "tally": table.tally,
        "rounds_finished": len(table.rounds),
    }


@lru_cache(maxsize=20_000)
def _event_text(event: Event) -> bytes:
    return to_json(event.to_json())


class Teller:
    """Tells of one table. Each event is encoded once, so late moves cost what early ones do."""

    def __init__(self, attendance: Attendance, bots: Stage) -> None:
        self._attendance, self._bots = attendance, bots
        self._events: dict[int | None, tuple[int, list[bytes]]] = {}
        self._positions: dict[int | None, tuple[int, bytes, bytes, int]] = {}

    def of_the_past(self) -> Teller:
        """One for an earlier version, which must not disturb what this one has kept."""
        return Teller(self._attendance, self._bots)

    def details(self, table: Table, yours: list[int], *, chat: bool = False) -> Json:
        attendance, details = self._attendance, summary_of(table)
        for number, seat in enumerate(details["seats"]):
            seat["present"] = seat["kind"] == "bot" or number in attendance.present
            seat["stand_in"] = number in attendance.stood_in
        details |= {
            "settings": table.settings._asdict(),
            "host": table.host,
            "yours": yours,
            "spectators": attendance.spectators_here + attendance.spectators_elsewhere,
            "code": table.code,
            "dealer_draw": table.dealer_draw,
            "rounds": table.rounds,
        }
        return details | {"chat": table.chat} if chat else details

    def state(self, table: Table, seat: int | None, events_from: int, /, **more: object) -> bytes:
        """A negative `events_from` keeps that many from the end."""
        left = self._attendance.seconds_left(table)
        more |= {"version": table.version, "seconds_left": left and round(left, 1)}
        more["compiling"] = not self._bots.is_reached
        if table.game is None:
            nothing: Json = {"view": None, "legal": [], "result": None, "can_undo": False}
            return to_json(more | nothing | {"events_from": 0})
        view, choices, count = self._position(table, seat)
        more["events_from"] = start = slice(events_from, None).indices(count)[0]
        events = b",".join(self._events[seat][1][start:count])
        # Three objects, joined at their braces.
        return b'%b,%b,"view":%b,"events":[%b]}}' % (to_json(more)[:-1], choices, view, events)

    def change(self, table: Table, seat: int | None, yours: list[int], *, logged: bool) -> bytes:
        """What the latest entry did; or, if the change is not `logged`, who is present now."""
        kind, data = table.entry.kind if logged else "", table.entry.data
        more: Json = {"type": "change", "cause": _CAUSES.get(kind, "table")}
        more |= {key: data.get(key) if kind in _CAUSES else None for key in ("seat", "move", "by")}
        events_from = 0 if kind == "deal" else 1 << 30
        if table.game and kind in MOVES:
            events_from = -len(table.game.events_of(table.game.move_count - 1))
        if kind in ("move", "undo"):
            return self.state(table, seat, events_from, **more)
        return self.state(table, seat, events_from, **more, table=self.details(table, yours))

    def _position(self, table: Table, seat: int | None) -> tuple[bytes, bytes, int]:
        """The view without its events, what the seat may do, and how many events there are."""
        known = self._positions.get(seat)
        if known and known[0] == table.version:
            return known[1:]
        assert table.game
        view = table.game.view(seat)
        rewritten, events = self._events.get(seat, (-1, []))
        if rewritten != table.rewritten:
            _, events = self._events[seat] = table.rewritten, []
        events += map(_event_text, view.events[len(events) :])
        cards = view.to_json(events_from=len(view.events))
        del cards["events"]
        acts = seat is not None and seat == table.turn and not table.seats[seat].resigned
        choices = {
            "legal": table.game.legal_moves() if acts else [],
            "result": cards["result"],
            "can_undo": acts and bool(table.earlier),
        }
        position = to_json(cards)[:-1], to_json(choices)[1:-1], len(view.events)
        self._positions[seat] = table.version, *position
        return position
