"""SQLite or PostgreSQL, used from the event loop without blocking it."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from ..errors import N_, Refusal, missing_extra
from .refusals import DiskFull, Unavailable

MIGRATIONS = Path(__file__).parent / "migrations"
READERS = 4
# Without these, a database that vanishes from the network is waited for for hours.
POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 20_000,
}
_MIGRATION_LOCK = 0x5B1B0
_POSTGRES_DISK_FULL = "53100"

log = logging.getLogger(__name__)

type Work[T] = Callable[[sa.Connection], T]


class Database:
    """`where` is a file's path or a URL. Opening it brings it up to date."""

    def __init__(self, where: str | Path) -> None:
        self.url = _url_of(str(where))
        self.is_postgres = self.url.get_backend_name() == "postgresql"
        self._reading, self._writing = self._engine(READERS), self._engine(1)
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        try:
            self._migrate()
        except (OSError, sa.exc.DBAPIError, CommandError) as error:
            self.close()
            raise _cannot_open(self.url, error) from None

    def _engine(self, connections: int) -> sa.Engine:
        options = POSTGRES_OPTIONS if self.is_postgres else {"isolation_level": "IMMEDIATE"}
        engine = sa.create_engine(
            self.url,
            pool_size=connections,
            pool_pre_ping=self.is_postgres,
            connect_args=options,
            hide_parameters=True,  # they hold hidden cards
        )
        # One statement for many rows, as the driver lets go of the GIL for each statement.
        engine.dialect.use_insertmanyvalues_wo_returning = True
        if not self.is_postgres:
            sa.event.listen(engine, "connect", _set_up_sqlite)
        return engine

    def _migrate(self) -> None:
        if not self.is_postgres:
            file = Path(self.url.database or "")
            file.parent.mkdir(parents=True, exist_ok=True)
            if not file.exists():
                file.touch(0o600)
        with self._writing.begin() as connection:
            # Servers that start together take turns.
            if self.is_postgres:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            else:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")

    async def read[T](self, work: Work[T]) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._readers, _transact, self._reading, work)

    async def write[T](self, work: Work[T]) -> T:
        """Do `work` in one transaction, which is on disk when this returns."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._writer, _transact, self._writing, work)

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._reading.dispose()
        self._writing.dispose()


def _url_of(where: str) -> sa.URL:
    scheme, is_url, _ = where.partition("://")
    try:
        url = sa.make_url(where) if is_url else sa.URL.create("sqlite", database=where)
    except sa.exc.ArgumentError, ValueError:
        url = None
    if url and scheme in ("postgresql", "postgres", "postgresql+psycopg") and is_url:
        if not find_spec("psycopg"):
            raise missing_extra("PostgreSQL", "postgres")
        return url.set(drivername="postgresql+psycopg")
    if not url or url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise Refusal("bad_database", N_("the database must be a file or a postgresql:// URL"))
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def _set_up_sqlite(connection: sqlite3.Connection, _: Any) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")


def _cannot_open(url: sa.URL, error: Exception) -> Refusal:
    reason = str(getattr(error, "orig", error)).partition("\n")[0]
    if isinstance(error, CommandError):
        reason = "it was written by a newer skipbo, or by another program"
    where = url.database if url.drivername == "sqlite" else url.set(query={})
    message = N_("cannot open the database {where}: {reason}")
    return Refusal("no_database", message, where=str(where), reason=reason)


def _transact[T](engine: sa.Engine, work: Work[T]) -> T:
    try:
        with engine.begin() as connection:
            return work(connection)
    except (sa.exc.OperationalError, sa.exc.InterfaceError) as error:
        cause = error.orig
        log.warning("The database failed: %s", str(cause).partition("\n")[0])
        code = getattr(cause, "sqlite_errorcode", None) or getattr(cause, "sqlstate", None)
        # SQLite reports a spent quota as a failed write.
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, _POSTGRES_DISK_FULL):
            message = N_("the server's disk is full, so this was not saved; nothing else is lost")
            raise DiskFull("disk_full", message) from None
        message = N_("the server cannot reach its database; try again soon")
        raise Unavailable("database_away", message) from None
