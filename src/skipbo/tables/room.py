"""A table in use: commit, then publish, then let the bots move."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence

from pydantic_core import to_json

from ..errors import N_, Refusal
from . import actions
from .attendance import Attendance
from .credentials import Caller
from .refusals import TooMany, Unavailable, Unknown, no_table
from .store import Clash, Store
from .table import STAND_IN, WITHIN_ROUND, Table
from .telling import Teller
from .thinkers import Thinkers
from .watcher import Watcher

RETRY_SECONDS = 1.0
PEER_SECONDS = 2.0  # a server has this long to follow up its own entry before another does
_REFUSALS_KEPT = 16

log = logging.getLogger(__name__)

type Decision = Callable[[Table], Sequence[Table]]


class Room:
    def __init__(self, table: Table, store: Store, thinkers: Thinkers) -> None:
        self.table = table  # only ever what has been committed
        self.attendance = Attendance()
        self.teller = Teller(self.attendance, thinkers.warm_up.bots)
        self.watchers: set[Watcher] = set()
        self.erased = False
        self.used_at = time.monotonic()
        self.due = 0.0  # when `review` next has something to do
        self.in_doubt = False  # whether the database may hold entries that this room lacks
        self._store, self._thinkers = store, thinkers
        self._lock = asyncio.Lock()
        self._refused: dict[object, Refusal] = {}
        self._bot_turn: asyncio.Task[None] | None = None
        self._bots_rest_until = 0.0

    @property
    def is_busy(self) -> bool:
        return bool(self.watchers or self._bot_turn or self._lock.locked())

    def admit(self, caller: Caller) -> list[int]:
        """The caller's seats, which now count as present."""
        held = self.table.seats_held(caller.keys)
        if caller.keys and not held and not caller.device:
            raise _no_seat()
        if self.attendance.note_request(held):
            self.review()
        return held

    async def perform(self, decide: Decision, request: str | None, attempt: object = None) -> Table:
        """Store what `decide` adds to the table, and return the table after the first of it.

        A repeated `request` gets the same table again, or for the same `attempt` the same refusal.
        """
        async with self._lock:
            if refusal := self._refused.get((request, attempt)):
                raise refusal.with_traceback(None)
            while True:
                try:
                    steps = decide(self.table)
                    await self._commit(steps, request)
                    return steps[0]
                except Unavailable:
                    raise
                except (Refusal, Clash) as obstacle:
                    # Either may come of this room being behind, or of the request being a repeat.
                    was_behind = await self._catch_up()
                    if request and (first := await self._store.outcome(self.table.id, request)):
                        return first
                    if was_behind:
                        continue
                    if request and isinstance(obstacle, Refusal):
                        self._remember((request, attempt), obstacle)
                    raise

    def _remember(self, key: object, refusal: Refusal) -> None:
        if not isinstance(refusal, TooMany):
            self._refused = dict([*self._refused.items(), (key, refusal)][-_REFUSALS_KEPT:])

    async def _commit(self, steps: Sequence[Table], request: str | None) -> None:
        try:
            await self._store.append(steps, request)
        except Unavailable, asyncio.CancelledError:
            self.in_doubt = True
            raise
        self._bots_rest_until = 0
        self._advance(steps)

    async def erase(self, table: Table) -> None:
        """Raises `Clash` if the table has changed."""
        async with self._lock:
            await self._store.erase(table)
            self._close()

    def _close(self) -> None:
        self.erased = True
        for watcher in self.watchers:
            watcher.dismiss(no_table())

    async def catch_up(self) -> None:
        """Take in whatever other processes have added."""
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        steps = [self.table]
        entries = await self._store.since(self.table.id, self.table.entry.seq)
        self.in_doubt = False
        if not entries:
            self._close()
            raise no_table()
        for entry in entries[1:]:
            steps.append(steps[-1].replaying(entry))
        if news := steps[1:]:
            self._bots_rest_until = time.monotonic() + PEER_SECONDS
            self._advance(news)
        return bool(news)

    def _advance(self, steps: Sequence[Table]) -> None:
        for table in steps:
            before, self.table = self.table, table
            if table.turn != before.turn or table.settings != before.settings:
                self.attendance.begin_turn()
            if table.seats != before.seats:
                self._reseat(before)
            if table.entry.kind != "chat":
                self._tell_change(logged=True)
            if table.chat is not before.chat:
                line = to_json({"type": "chat", "version": table.version, "line": table.chat[-1]})
                for watcher in self.watchers:
                    watcher.tell(line)
        if table.turn != before.turn or table.entry.kind not in WITHIN_ROUND or len(steps) > 1:
            self.review()
        else:
            self._wake_bot()

    def _tell_change(self, *, logged: bool) -> None:
        for watcher in self.watchers:
            watcher.tell(self.teller.change(self.table, watcher.seat, watcher.held, logged=logged))

    def _reseat(self, before: Table) -> None:
        """Nobody sees a hand for a moment longer than they hold its seat."""
        pairs = enumerate(zip(before.seats, self.table.seats, strict=True))
        self.attendance.forget([number for number, (old, new) in pairs if old.token != new.token])
        for watcher in self.watchers:
            if (held := self.table.seats_held(watcher.caller.keys)) != watcher.held:
                watcher.held = held
                if held or watcher.caller.device:
                    self.show(watcher, None)
                else:
                    watcher.seat = None
                    watcher.dismiss(_no_seat())
        self._count_sockets()
        self.attendance.review(self.table)

    def show(self, watcher: Watcher, seat: int | None) -> None:
        """Send the whole state, with the hand of one of the watcher's seats."""
        watcher.seat = seat_in_view(watcher.held, seat)
        details = self.teller.details(self.table, watcher.held, chat=True)
        watcher.tell(self.teller.state(self.table, watcher.seat, 0, type="state", table=details))

    def watch(self, watcher: Watcher, seat: int | None) -> None:
        watcher.held = self.admit(watcher.caller)
        self._count_sockets(watcher)
        self.review(changed=not watcher.held)
        self.watchers.add(watcher)
        self.show(watcher, seat)

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.discard(watcher)
        self.used_at = time.monotonic()
        self._count_sockets()
        self.review(changed=not watcher.held)

    def _count_sockets(self, *arriving: Watcher) -> None:
        watchers = [*self.watchers, *arriving]
        seats = {seat for watcher in watchers for seat in watcher.held}
        self.attendance.note_sockets(seats, sum(not watcher.held for watcher in watchers))

    def review(self, *, changed: bool = False) -> None:
        """See who has come or gone, and whether it is time for a bot to move."""
        attendance = self.attendance
        before = attendance.present, attendance.stood_in
        self.due = attendance.review(self.table)
        if changed or before != (attendance.present, attendance.stood_in):
            self._tell_change(logged=False)
        self._wake_bot()

    def _wake_bot(self) -> None:
        if self._bot_turn or self.erased or not (why := self.attendance.bot_due(self.table)):
            return
        if time.monotonic() < self._bots_rest_until:
            self.due = min(self.due, self._bots_rest_until)
        else:
            self._bot_turn = asyncio.create_task(self._play_for(why))

    async def _play_for(self, why: str) -> None:
        """Servers may race here too: a turn is one commit, so exactly one of them makes it."""
        try:
            await self._think_and_commit(self.table, why)
        except Exception as error:
            if not isinstance(error, Unavailable) and not self.erased:
                log.exception("A bot could not move")
            self._bots_rest_until = time.monotonic() + RETRY_SECONDS
        self._bot_turn = None
        self._wake_bot()

    async def _think_and_commit(self, start: Table, why: str) -> None:
        if start.game is None or start.turn is None:
            return
        level = start.seats[start.turn].level or STAND_IN
        positions = await self._thinkers.play_turn(start.game, level)
        async with self._lock:
            if self.table.version != start.version or self.attendance.bot_due(self.table) != why:
                return
            steps = [self.table]
            for game in positions:
                steps.append(actions.moved(steps[-1], game, why))
            try:
                await self._commit(steps[1:], None)
            except Clash:
                await self._catch_up()

    def stop(self) -> None:
        if self._bot_turn:
            self._bot_turn.cancel()


def seat_in_view(held: list[int], wanted: int | None) -> int | None:
    """Of several hands on one device, none is shown until it is asked for."""
    return held[0] if len(held) == 1 else wanted if wanted in held else None


def _no_seat() -> Unknown:
    return Unknown("bad_token", N_("this token holds no seat at this table"))
