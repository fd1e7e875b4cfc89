"""All the tables of one server process."""

import asyncio
import logging
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..errors import N_
from .credentials import CODE_LENGTH, TABLE_ID, Caller, Request
from .database import Database
from .limits import Limits, Meter, too_busy
from .peers import Peers
from .records import record_of
from .refusals import NotFound, Unavailable, no_table
from .room import Room
from .store import Clash, Store
from .table import Json, Table
from .thinkers import SLOW_LEVELS, Thinkers
from .watcher import Watcher

if TYPE_CHECKING:
    from ..record import Record

TICK_SECONDS = 0.1
CHORE_TICKS = 5
IDLE_SECONDS = 120

log = logging.getLogger(__name__)


class Hall:
    def __init__(self, database: Database, limits: Limits) -> None:
        self.database, self.limits = database, limits
        self.meter = Meter(limits)
        self.thinkers = Thinkers()
        self.store = Store(database)
        self._rooms: dict[str, Room] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._sockets: Counter[str] = Counter()
        self._socket_count = 0
        self._news = asyncio.Event()
        self._peers = Peers(self.store, self._news.set)
        self._had_company = False

    @asynccontextmanager
    async def running(self, on_compiling: Callable[[], None]) -> AsyncIterator[None]:
        self.thinkers.warm_up.start(on_compiling)
        self._peers.start()
        tasks = [asyncio.create_task(self._keep_time()), asyncio.create_task(self._keep_up())]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            for room in self._rooms.values():
                room.stop()
            self._peers.stop()
            await self._peers.share({})
            self.thinkers.close()
            self.database.close()

    async def ready(self) -> None:
        """Wait until the compiled rules can be used."""
        await self.thinkers.warm_up.rules.reached()

    async def think[*Args, T](
        self, caller: Caller | None, work: Callable[[*Args], T], *args: *Args
    ) -> T:
        """Run bots for advice, apart from live tables. With no `caller` it is not metered."""
        if caller:
            if self.thinkers.advice.jobs >= self.limits.bot_queue:
                raise too_busy("bot_queue")
            self.meter.spend("thinking", caller.address)
        await self.thinkers.warm_up.coach.reached()
        return await self.thinkers.advice.run(work, *args)

    async def room(self, table_id: str, *, fresh: bool) -> Room:
        """A reader needs it `fresh`. A writer does not, as its commit fails if it was behind."""
        room = self._rooms.get(table_id)
        if room is None:
            # After a restart, everybody at a table comes back at once.
            async with self._loading.setdefault(table_id, asyncio.Lock()):
                if table_id not in self._rooms:
                    return await self._load(table_id)
                room = self._rooms[table_id]
        if room.erased:
            raise no_table()
        if fresh:
            await room.catch_up()
        room.used_at = time.monotonic()
        return room

    async def _load(self, table_id: str) -> Room:
        await self.ready()
        table = await self.store.load(table_id) if TABLE_ID.fullmatch(table_id) else None
        if table is None:
            raise no_table()
        room = self._rooms.get(table_id) or self._open(table)
        room.in_doubt = True  # news that came while it was loading found no room
        return room

    def _open(self, table: Table) -> Room:
        self._make_space()
        room = self._rooms[table.id] = Room(table, self.store, self.thinkers)
        room.review()
        return room

    def _make_space(self) -> None:
        if len(self._rooms) >= self.limits.open_tables:
            idle = (room for room in self._rooms.values() if not room.attendance.here)
            if not (room := next((room for room in idle if not room.is_busy), None)):
                raise too_busy("open_tables")
            del self._rooms[room.table.id]

    async def create(
        self, caller: Caller, request: Request, set_up: Callable[[], Sequence[Table]]
    ) -> Table:
        """The new table as it was opened, before any deal."""
        await self.ready()
        self.meter.spend("new_tables", caller.address)
        while True:
            if request.key and (made := await self.store.find(request=request.key)):
                if table := await self.store.load(made, up_to=0):
                    return table
                continue
            steps = set_up()
            self.check_bot_queue([seat.level for seat in steps[0].seats])
            self._make_space()
            with suppress(Clash):  # of the code, or with a repeat of the request
                await self.store.append(steps, request.key)
                room = self._rooms.get(steps[0].id) or self._open(steps[-1])
                room.attendance.note_request(room.table.seats_of_kind("person"))
                room.review()
                return steps[0]

    def check_bot_queue(self, levels: Sequence[str | None]) -> None:
        crowded = self.thinkers.deep.jobs >= self.limits.bot_queue
        if crowded and any(level in SLOW_LEVELS for level in levels):
            raise too_busy("bot_queue")

    async def find(self, caller: Caller, code: str) -> str:
        """The id of the table with this short code. Only wrong guesses are counted."""
        self.meter.spend("code_guesses", caller.address)
        code = re.sub(r"[\W_]", "", code).upper()
        if len(code) != CODE_LENGTH or not (table_id := await self.store.find(code=code)):
            raise NotFound("no_code", N_("no table with an open seat has that code"))
        self.meter.refund("code_guesses", caller.address)
        return table_id

    async def summaries(self, caller: Caller, limit: int = 50, offset: int = 0) -> list[Json]:
        return await self.store.summaries(caller.keys, limit, offset) if caller.device else []

    async def record(self, table_id: str, game: int | None = None) -> Record:
        """The finished rounds of one of a table's games: by default the latest."""
        table = (await self.room(table_id, fresh=True)).table
        if game is not None and not 1 <= game <= table.game_number:
            raise NotFound("no_game", N_("this table has had no such game"))
        game_log = await self.store.game(table_id, game or table.game_number)
        return await asyncio.to_thread(record_of, table, game_log)

    @contextmanager
    def watching(self, room: Room, caller: Caller, seat: int | None) -> Iterator[Watcher]:
        limits, held = self.limits, room.table.seats_held(caller.keys)
        # Seats and spectators are counted apart, so that a crowd cannot keep a player out.
        alike = sum(watcher.held == held for watcher in room.watchers)
        for limit, count in [
            ("sockets", self._socket_count),
            ("address_sockets", self._sockets[caller.address]),
            ("table_sockets", alike),
        ]:
            if count >= getattr(limits, limit):
                raise too_busy(limit)
        watcher = Watcher(caller, limits.backlog_bytes)
        room.watch(watcher, seat)
        self._sockets[caller.address] += 1
        self._socket_count += 1
        try:
            yield watcher
        finally:
            self._sockets[caller.address] -= 1
            self._socket_count -= 1
            room.unwatch(watcher)

    async def _keep_time(self) -> None:
        tick = 0
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now, tick = time.monotonic(), tick + 1
            for room in self._rooms.values():
                if room.due <= now:
                    room.review()
            if self._rooms:
                with _carrying_on():
                    await self._peers.poll()
            if tick % CHORE_TICKS == 0:
                with _carrying_on():
                    await self._do_chores(now)

    async def _do_chores(self, now: float) -> None:
        self.meter.forget_idle()
        self._sockets = +self._sockets
        company = {}
        for table_id, room in list(self._rooms.items()):
            attendance = room.attendance
            if room.erased or (room.used_at + IDLE_SECONDS < now and not room.is_busy):
                del self._rooms[table_id]
                continue
            if attendance.here or attendance.spectators_here:
                company[table_id] = list(attendance.here), attendance.spectators_here
            if room.in_doubt:
                self._peers.note([table_id])
        await self._peers.share(company)
        await self._meet_company()

    async def _meet_company(self) -> None:
        companies = await self._peers.companies()
        if companies or self._had_company:
            for table_id, room in self._rooms.items():
                found = [company[table_id] for company in companies if table_id in company]
                attendance, spectators = room.attendance, sum(count for _, count in found)
                seats = {seat for present, _ in found for seat in present}
                changed = spectators != attendance.spectators_elsewhere
                if changed or seats != attendance.elsewhere:
                    attendance.elsewhere, attendance.spectators_elsewhere = seats, spectators
                    room.review(changed=changed)
        self._had_company = bool(companies)

    async def _keep_up(self) -> None:
        """Take in other processes' commits."""
        while await self._news.wait():
            self._news.clear()
            changed = self._peers.take_changes()
            rooms = [room for name in changed or self._rooms if (room := self._rooms.get(name))]
            if changed == set():
                continue
            for room in rooms:
                room.in_doubt = True
            with _carrying_on():
                if changed is None:
                    heads = await self.store.heads([room.table.id for room in rooms])
                    for room in rooms:
                        room.in_doubt = heads.get(room.table.id) != room.table.entry.seq
                await asyncio.gather(*(_catch_up(room) for room in rooms if room.in_doubt))


async def _catch_up(room: Room) -> None:
    with suppress(NotFound, Unavailable):
        await room.catch_up()


@contextmanager
def _carrying_on() -> Iterator[None]:
    try:
        yield
    except Unavailable:
        pass  # already logged, and the work comes round again
    except Exception:
        log.exception("Background work failed")
