"""Tables' logs in the database."""

import asyncio
from collections.abc import Collection, Sequence
from functools import partial
from itertools import batched
from typing import NamedTuple

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from .credentials import new_secret
from .database import Database
from .schema import entries, holders, tables
from .table import WITHIN_ROUND, Entry, Json, Table, replayed
from .telling import summary_of

CHANNEL = "skipbo"
_LARGEST_BATCH = 250  # so that its table ids fit in one NOTIFY
_ENTRIES = sa.select(*(entries.c[name] for name in Entry._fields)).order_by(entries.c.seq)
_SINCE = _ENTRIES.where(
    entries.c.table_id == sa.bindparam("id"), entries.c.seq >= sa.bindparam("seq")
)
_HEAD = (
    sa.select(sa.func.max(entries.c.seq))
    .where(entries.c.table_id == tables.c.id)
    .correlate(tables)
    .scalar_subquery()
)
_APPEND = entries.insert()


class Clash(Exception):
    """Somebody else added to this table first, or erased it, or has made this request before."""


class _Addition(NamedTuple):
    steps: Sequence[Table]
    request: str | None
    stored: asyncio.Future[None]


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.server_id = new_secret()
        self._waiting: list[_Addition] = []
        self._committing: asyncio.Task[None] | None = None

    def append(self, steps: Sequence[Table], request: str | None) -> asyncio.Future[None]:
        """Store the latest entry of each of one table's `steps`: all of them, or none."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Addition(steps, request, stored))
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        return stored

    async def _commit_all(self) -> None:
        # Whatever arrives during one commit shares the next, and with it the wait for the disk.
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            await self._commit(batch)
        self._committing = None

    async def _commit(self, batch: list[_Addition]) -> None:
        failure: Exception | None = None
        try:
            await self.database.write(partial(self._write, batch))
        except sa.exc.IntegrityError:
            if half := len(batch) // 2:
                await self._commit(batch[:half])
                return await self._commit(batch[half:])
            failure = Clash()
        except Exception as error:
            failure = error
        for addition in batch:
            if addition.stored.cancelled():
                continue
            if failure:
                addition.stored.set_exception(failure)
            else:
                addition.stored.set_result(None)
        return None

    def _write(self, batch: list[_Addition], connection: sa.Connection) -> None:
        rows = []
        # Servers that lock in the same order cannot deadlock.
        for steps, request, _ in sorted(batch, key=lambda addition: addition.steps[0].id):
            if steps[0].entry.kind != "chat" and steps[-1].entry.kind not in WITHIN_ROUND:
                _index(connection, steps[-1], steps[0].entry.seq == 0, request)
            for step in steps:
                data = to_json(step.entry.data).decode()
                more = {"table_id": step.id, "data": data, "turn": step.turn}
                more["request"] = request if step is steps[0] else None
                rows.append(step.entry._asdict() | more)
        connection.execute(_APPEND, rows)
        self.announce(connection, [addition.steps[0].id for addition in batch])

    def announce(self, connection: sa.Connection, table_ids: list[str]) -> None:
        """Wake the other servers, once this transaction commits."""
        if self.database.is_postgres:
            news = " ".join([self.server_id, *table_ids])
            connection.execute(sa.select(sa.func.pg_notify(CHANNEL, news)))

    async def erase(self, table: Table) -> None:
        def work(connection: sa.Connection) -> None:
            unchanged = (tables.c.id == table.id) & (table.entry.seq == _HEAD)
            if not connection.execute(tables.delete().where(unchanged)).rowcount:
                raise Clash
            self.announce(connection, [table.id])

        await self.database.write(work)

    async def load(self, table_id: str, *, up_to: int = 2**31 - 1) -> Table | None:
        """The table now, or as it was after the entry `up_to`."""
        past = entries.alias()
        last_deal = sa.select(sa.func.max(past.c.seq)).where(
            past.c.table_id == table_id, past.c.kind == "deal", past.c.seq <= up_to
        )
        needed = entries.c.kind.not_in(WITHIN_ROUND) | (entries.c.seq > last_deal.scalar_subquery())
        query = _ENTRIES.where(entries.c.table_id == table_id, entries.c.seq <= up_to, needed)

        def work(connection: sa.Connection) -> Table | None:
            log = _entries(connection.execute(query))
            return replayed(table_id, log) if log else None

        return await self.database.read(work)

    async def since(self, table_id: str, seq: int) -> list[Entry]:
        """The log from `seq` on. It is empty if the table has been erased."""
        where = {"id": table_id, "seq": seq}
        return await self.database.read(lambda db: _entries(db.execute(_SINCE, where)))

    async def game(self, table_id: str, number: int) -> list[Entry]:
        """The part of the log from one game's first deal to the next game's."""
        here = _ENTRIES.where(entries.c.table_id == table_id)

        def work(connection: sa.Connection) -> list[Entry]:
            deals = _entries(connection.execute(here.where(entries.c.kind == "deal")))
            starts = [deal.seq for deal in deals if deal.data["round"] == 1] + [2**31 - 1]
            part = entries.c.seq.between(starts[number - 1], starts[number] - 1)
            return _entries(connection.execute(here.where(part)))

        return await self.database.read(work) if number else []

    async def heads(self, table_ids: Collection[str]) -> dict[str, int]:
        """The latest entry of each of these tables that still exists."""

        def work(connection: sa.Connection) -> dict[str, int]:
            return {
                table_id: seq
                for some in batched(table_ids, 500, strict=False)
                for table_id, seq in connection.execute(
                    sa.select(tables.c.id, _HEAD).where(tables.c.id.in_(some))
                )
            }

        return await self.database.read(work)

    async def outcome(self, table_id: str, request: str) -> Table | None:
        """The table just after this request was carried out, if it has been."""
        query = sa.select(entries.c.seq).filter_by(table_id=table_id, request=request)
        seq = await self.database.read(lambda db: db.scalar(query))
        return None if seq is None else await self.load(table_id, up_to=seq)

    async def find(self, **column: str) -> str | None:
        """The id of the table with this `code`, or that was made by this `request`."""
        query: sa.Select[str] = sa.select(tables.c.id).filter_by(**column)
        return await self.database.read(lambda db: db.scalars(query).first())

    async def summaries(self, devices: Sequence[str], limit: int, offset: int) -> list[Json]:
        latest = entries.alias()
        held = sa.select(holders.c.table_id).where(holders.c.device.in_(devices))
        query = (
            sa.select(tables.c.summary, latest.c.turn, latest.c.at)
            .join_from(tables, latest, (latest.c.table_id == tables.c.id) & (latest.c.seq == _HEAD))
            .where(tables.c.id.in_(held))
            .order_by(tables.c.over, latest.c.at.desc())
            .limit(limit)
            .offset(offset)
        )
        found = []
        for text, turn, at in await self.database.read(lambda db: db.execute(query).all()):
            summary = from_json(text)
            yours = [n for n, device in enumerate(summary.pop("devices")) if device in devices]
            found.append(summary | {"yours": yours, "your_turn": turn in yours, "updated": at})
        return found


def _entries(rows: sa.Result[int, int, str, str, float]) -> list[Entry]:
    return [Entry(seq, version, kind, from_json(data), at) for seq, version, kind, data, at in rows]


def _index(connection: sa.Connection, table: Table, is_new: bool, request: str | None) -> None:
    devices = [seat.device for seat in table.seats]
    summary = to_json(summary_of(table) | {"devices": devices}).decode()
    row = {"code": table.code, "over": table.status == "over", "summary": summary}
    if is_new:
        connection.execute(tables.insert(), row | {"id": table.id, "request": request})
    else:
        connection.execute(tables.update().where(tables.c.id == table.id), row)
        connection.execute(holders.delete().where(holders.c.table_id == table.id))
    held = [{"table_id": table.id, "seat": n, "device": d} for n, d in enumerate(devices) if d]
    if held:
        connection.execute(holders.insert(), held)
