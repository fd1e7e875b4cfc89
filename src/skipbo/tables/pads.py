"""Score pads in the database. Whoever has a pad's link may read it; only its device may write."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from ..errors import N_
from .credentials import TABLE_ID, Caller, new_table_id
from .hall import Hall
from .refusals import Forbidden, NotFound, Outdated, Unknown
from .schema import pad_versions, pads
from .sheet import Sheet

# The first version and the latest few are kept to answer repeated requests.
KEPT_VERSIONS = 20

_SHEET = TypeAdapter(Sheet)
_VERSIONS = sa.select(
    pads.c.id, pads.c.device, pad_versions.c.version, pad_versions.c.at, pad_versions.c.sheet
).join_from(pads, pad_versions)
_LATEST = _VERSIONS.where(pad_versions.c.version == pads.c.version)


class Pad(NamedTuple):
    id: str
    device: str
    version: int
    updated: float
    sheet: Sheet


class Pads:
    """The pads as one caller may use them. Nothing is cached, so several servers need no news."""

    def __init__(self, hall: Hall, caller: Caller) -> None:
        self._hall, self._database, self.caller = hall, hall.database, caller

    def told(self, pad: Pad) -> dict[str, Any]:
        about = {"id": pad.id, "version": pad.version, "updated": pad.updated}
        return about | {"yours": pad.device in self.caller.keys} | pad.sheet.scored()

    async def create(self, sheet: Sheet, request_id: str | None) -> Pad:
        if not (device := self.caller.device):
            raise Unknown("no_device", N_("a score pad needs cookies, or a device key"))
        self._hall.meter.spend("new_tables", self.caller.address)
        request = self.caller.request(request_id).key
        pad = Pad(new_table_id(), device, 1, time.time(), sheet)

        def work(db: sa.Connection) -> None:
            db.execute(pads.insert().values(id=pad.id, device=device, version=1, request=request))
            _add_version(db, pad, None)

        try:
            await self._database.write(work)
        except sa.exc.IntegrityError:
            first = _VERSIONS.where(pads.c.request == request, pad_versions.c.version == 1)
            return await self._one(first)
        return pad

    async def get(self, pad_id: str) -> Pad:
        if not TABLE_ID.fullmatch(pad_id):
            raise _no_pad()
        return await self._one(_LATEST.where(pads.c.id == pad_id))

    async def own(self, limit: int, offset: int) -> list[Pad]:
        """This device's pads, newest first."""
        query = _LATEST.where(pads.c.device.in_(self.caller.keys))
        return await self._all(query.order_by(pad_versions.c.at.desc()).limit(limit).offset(offset))

    async def change(
        self, pad_id: str, version: int, request_id: str | None, edit: Callable[[Sheet], Sheet]
    ) -> Pad:
        request = self.caller.request(request_id).key
        while True:
            pad = await self._owned(pad_id)
            repeat = _VERSIONS.where(pads.c.id == pad_id, pad_versions.c.request == request)
            if request and (done := await self._all(repeat)):
                return done[0]
            if version != pad.version:
                message = N_("the sheet was changed elsewhere; please look at it again")
                raise Outdated("stale", message, version=pad.version)
            new = pad._replace(version=version + 1, updated=time.time(), sheet=edit(pad.sheet))
            # If another writer comes first, they may have had this same request.
            if await self._database.write(partial(_advance, new, request)):
                return new

    async def delete(self, pad_id: str) -> None:
        await self._owned(pad_id)
        await self._database.write(lambda db: db.execute(pads.delete().filter_by(id=pad_id)))

    async def _owned(self, pad_id: str) -> Pad:
        pad = await self.get(pad_id)
        if pad.device not in self.caller.keys:
            message = N_("only the device that started this sheet can change it")
            raise (Forbidden if self.caller.keys else Unknown)("not_your_pad", message)
        return pad

    async def _all(self, query: sa.Select[str, str, int, float, str]) -> list[Pad]:
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [Pad(*row[:4], _SHEET.validate_json(row[4])) for row in rows]

    async def _one(self, query: sa.Select[str, str, int, float, str]) -> Pad:
        if not (found := await self._all(query)):
            raise _no_pad()
        return found[0]


def _advance(pad: Pad, request: str | None, db: sa.Connection) -> bool:
    unchanged = pads.update().filter_by(id=pad.id, version=pad.version - 1)
    if not db.execute(unchanged.values(version=pad.version)).rowcount:
        return False
    _add_version(db, pad, request)
    old = pad_versions.c.version.between(2, pad.version - KEPT_VERSIONS)
    db.execute(pad_versions.delete().filter_by(pad_id=pad.id).where(old))
    return True


def _add_version(db: sa.Connection, pad: Pad, request: str | None) -> None:
    row = {"pad_id": pad.id, "version": pad.version, "at": pad.updated, "request": request}
    db.execute(pad_versions.insert(), row | {"sheet": _SHEET.dump_json(pad.sheet).decode()})


def _no_pad() -> NotFound:
    return NotFound("no_pad", N_("there is no such score sheet; it may have been deleted"))
