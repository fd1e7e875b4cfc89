"""Who is at a table, and the clock that runs only while somebody is."""

import math
import time
from collections.abc import Collection, Set

from .table import Table

REQUEST_SECONDS = 10  # how long a request counts as being there


class Attendance:
    def __init__(self) -> None:
        self.here: frozenset[int] = frozenset()  # by this server's own sockets and requests
        self.elsewhere: Set[int] = frozenset()
        self.spectators_here = self.spectators_elsewhere = 0
        self.present: Set[int] = frozenset()
        self.stood_in: Set[int] = frozenset()
        self._connected: Set[int] = frozenset()
        self._asked_at: dict[int, float] = {}
        self._wound = 0.0  # what the clock showed when it last started or stopped
        self._running_since: float | None = None
        self._left_at: dict[int, float] = {}
        self._turn_began = 0.0

    def _clock(self) -> float:
        since = self._running_since
        return self._wound if since is None else self._wound + time.monotonic() - since

    def note_request(self, seats: Collection[int]) -> bool:
        """Whether that is news."""
        for seat in seats:
            if seat not in self._connected:
                self._asked_at[seat] = time.monotonic()
        return not self.here.issuperset(seats)

    def note_sockets(self, seats: Set[int], spectators: int) -> None:
        self._connected, self.spectators_here = seats, spectators
        # A closed socket says that somebody has gone more surely than their last request does.
        self.forget(seats)

    def forget(self, seats: Collection[int]) -> None:
        for seat in seats:
            self._asked_at.pop(seat, None)

    def begin_turn(self) -> None:
        self._turn_began = self._clock()

    def seconds_left(self, table: Table) -> float | None:
        allowed, turn = table.settings.turn_seconds, table.turn
        if allowed is None or turn is None or table.seats[turn].kind != "person":
            return None
        return max(allowed - (self._clock() - self._turn_began), 0)

    def review(self, table: Table) -> float:
        """Bring all this up to date. Returns when to do so again, if nothing else happens."""
        now, clock = time.monotonic(), self._clock()
        self._asked_at = {s: at for s, at in self._asked_at.items() if at + REQUEST_SECONDS > now}
        waits = [at + REQUEST_SECONDS - now for at in self._asked_at.values()]
        people = frozenset(table.seats_of_kind("person"))
        self.here = people & {*self._connected, *self._asked_at}
        self.present = self.here | (people & self.elsewhere)
        self._wound, self._running_since = clock, now if self.present else None

        self._left_at = {seat: self._left_at.get(seat, clock) for seat in people - self.present}
        patience = table.settings.stand_in_seconds or math.inf
        self.stood_in = {seat for seat, at in self._left_at.items() if at + patience <= clock}
        if self.present:
            waits += [at + patience - clock for at in self._left_at.values()]
            if (left := self.seconds_left(table)) is not None:
                waits.append(left + 0.001)
        return now + min((wait for wait in waits if wait > 0), default=math.inf)

    def bot_due(self, table: Table) -> str | None:
        """Why a bot should play the current turn, if one should: `bot`, `stand_in` or `timer`."""
        if (turn := table.turn) is None:
            return None
        if table.seats[turn].kind == "bot" or table.seats[turn].resigned:
            return "bot"
        if not self.present:
            return None
        if turn in self.stood_in:
            return "stand_in"
        return "timer" if self.seconds_left(table) == 0 else None
