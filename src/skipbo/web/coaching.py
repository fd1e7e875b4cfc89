"""Routes for hints, reviews and the lesson."""

import json
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from ..errors import N_
from ..tables.hall import Hall
from ..tables.refusals import Forbidden
from .deps import CallerOf, HallOf, VisitOf
from .i18n import language_of, translations

if TYPE_CHECKING:
    from ..coach.replays import Replay
    from ..record import Record
    from ..view import View

router = APIRouter(prefix="/api", tags=["Coach"])

type RoundWanted = Annotated[
    int | None, Query(alias="round", description="From 1; by default the last")
]

_RECORD = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


class Lines(StreamingResponse):
    media_type = "application/x-ndjson"


class Hint(BaseModel):
    version: int
    moves: list[str]
    cards: list[int | None]
    reason: str


@router.get("/tables/{id}/hint")
async def hint(request: Request, visit: VisitOf) -> Hint:
    table = visit.room.table
    if not table.settings.hints:
        raise Forbidden("no_hints", N_("hints are not allowed at this table"))
    view = visit.view()
    if view is None or table.turn is None or visit.seat != table.turn:
        raise Forbidden("not_your_turn", N_("it is not your turn"))
    return await visit.hall.think(visit.caller, _hint, view, table.version, language_of(request))


@router.get("/tables/{id}/review", response_class=Lines)
async def review_of_table(
    request: Request, visit: VisitOf, game: int | None = None, number: RoundWanted = None
) -> Lines:
    record = await visit.hall.record(visit.room.table.id, game)
    replay = await visit.hall.think(visit.caller, _replay, record, number)
    return _stream(visit.hall, replay, language_of(request))


@router.post("/review", response_class=Lines, openapi_extra={"requestBody": _RECORD})
async def review_of_upload(
    request: Request, hall: HallOf, caller: CallerOf, number: RoundWanted = None
) -> Lines:
    replay = await hall.think(caller, _replay, await request.body(), number)
    return _stream(hall, replay, language_of(request))


@router.get("/lesson")
async def lesson(
    request: Request, hall: HallOf, moves: Annotated[str, Query(max_length=400)] = ""
) -> dict[str, Any]:
    await hall.ready()
    from ..coach.lesson import lesson_after  # loads Numba

    return lesson_after(
        moves.split(",") if moves else [], translations(language_of(request)).gettext
    )


def _hint(view: View, version: int, language: str) -> Hint:
    from .. import coach  # loads Numba

    found = coach.hint(view)
    reason = found.reason.said(translations(language).gettext)
    return Hint(version=version, moves=list(found.moves), cards=list(found.cards), reason=reason)


def _replay(record: Record | bytes, number: int | None) -> Replay:
    from ..coach.replays import Replay
    from ..record import Record

    return Replay(Record.from_bytes(record) if isinstance(record, bytes) else record, number)


def _stream(hall: Hall, replay: Replay, language: str) -> Lines:
    """Each line is a short job of its own, so hints get their turn and a closed page stops it."""
    messages = replay.messages(translations(language).gettext)

    def next_line() -> str | None:
        message = next(messages, None)
        return None if message is None else json.dumps(message, separators=(",", ":")) + "\n"

    async def lines() -> AsyncIterator[str]:
        while line := await hall.think(None, next_line):
            yield line

    return Lines(lines(), headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
