"""Other processes on the same database: hearing of their commits, and sharing who is present."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from .database import POSTGRES_OPTIONS
from .refusals import Unavailable
from .schema import servers
from .store import CHANNEL, Store

BEAT_SECONDS = 2.0
DEAD_SECONDS = 3 * BEAT_SECONDS

type Company = dict[str, tuple[list[int], int]]  # by table: the seats present, and the spectators


class Peers:
    def __init__(self, store: Store, wake: Callable[[], None]) -> None:
        self._store, self._database, self._wake = store, store.database, wake
        self._started = time.time()
        self._changed: set[str] | None = set()  # None if it could be any table
        self._has_news = False
        self._data_version = None
        self._shared: Company = {}
        self._shared_at = 0.0
        self._heard: list[tuple[float, Company]] = []
        self._stopped = threading.Event()

    def start(self) -> None:
        if self._database.is_postgres:
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._listen, args=[loop], daemon=True).start()

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        import psycopg

        url = self._database.url.set(drivername="postgresql").render_as_string(hide_password=False)
        while not self._stopped.is_set():
            with (
                suppress(psycopg.Error, RuntimeError),  # the database or the loop has gone
                psycopg.connect(url, autocommit=True, **POSTGRES_OPTIONS) as db,
            ):
                db.execute(f"LISTEN {CHANNEL}")
                # NOTIFY reaches only those who are listening, so anything may have been missed.
                loop.call_soon_threadsafe(self.note, None)
                while not self._stopped.is_set():
                    for notice in db.notifies(timeout=1):
                        sender, *table_ids = notice.payload.split()
                        if sender != self._store.server_id:
                            loop.call_soon_threadsafe(self.note, table_ids)
            self._stopped.wait(0.25)

    def note(self, table_ids: list[str] | None) -> None:
        """These tables have changed. An empty list is news of who is present."""
        self._has_news |= not table_ids
        if table_ids is None:
            self._changed = None
        elif self._changed is not None:
            self._changed.update(table_ids)
        self._wake()

    async def poll(self) -> None:
        """SQLite wakes nobody, but it counts the commits of connections other than the asker."""
        if not self._database.is_postgres:
            version = await self._database.write(
                lambda connection: connection.exec_driver_sql("PRAGMA data_version").scalar()
            )
            if version != self._data_version:
                self._data_version = version
                self.note(None)

    def take_changes(self) -> set[str] | None:
        changed, self._changed = self._changed, set()
        return changed

    async def share(self, company: Company) -> None:
        now = time.time()
        if company == self._shared and not (company and now > self._shared_at + BEAT_SECONDS):
            return
        me, text = self._store.server_id, to_json(company).decode()

        def work(connection: sa.Connection) -> None:
            gone = (servers.c.id == me) | (servers.c.beat < now - 3600)
            connection.execute(servers.delete().where(gone))
            connection.execute(servers.insert(), {"id": me, "beat": now, "company": text})
            self._store.announce(connection, [])

        self._shared, self._shared_at = company, now
        with suppress(Unavailable):  # the next beat makes up for it
            await self._database.write(work)

    async def companies(self) -> list[Company]:
        """Who is at each of the other servers."""
        if self._has_news:
            self._has_news = False
            # What was written before this server started may be from its own last run.
            query = sa.select(servers.c.beat, servers.c.company).where(
                servers.c.id != self._store.server_id, servers.c.beat > self._started
            )
            rows = await self._database.read(lambda connection: connection.execute(query).all())
            self._heard = [(beat, from_json(company)) for beat, company in rows]
        return [company for beat, company in self._heard if beat + DEAD_SECONDS > time.time()]

    def stop(self) -> None:
        self._stopped.set()
