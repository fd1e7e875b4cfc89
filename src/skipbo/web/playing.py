"""Routes for starting a table and playing at it."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from ..tables import seating
from ..tables.visit import Visit
from .bodies import Body, Line, NewMove, Opened, SetUp, State, Versioned
from .deps import CallerOf, HallOf, SeatWanted, VisitOf

router = APIRouter(prefix="/api/tables", tags=["Playing"])

type EventsFrom = Annotated[int, Query(ge=0, description="Leave out this many events")]


def as_json(text: bytes) -> Response:
    return Response(text, media_type="application/json")


@router.post("/{id}/moves", response_model=State)
async def make_move(
    hall: HallOf,
    caller: CallerOf,
    id: str,
    body: NewMove,
    seat: SeatWanted = None,
    events_from: EventsFrom = 0,
) -> Response:
    visit = await Visit.to(hall, id, caller, seat, fresh=False)
    table = await visit.move(body.request(caller, "move"), body.version, body.move)
    return as_json(visit.state(table, events_from, details=False))


@router.post("")
async def create(hall: HallOf, caller: CallerOf, body: SetUp) -> Opened:
    request = body.request(caller, "create", body.model_dump())
    table = await hall.create(
        caller,
        request,
        lambda: seating.set_up(
            caller,
            request,
            name=body.name,
            rules=body.rules or {},
            seats=body.seats,
            names=body.names,
            settings=body.settings.given(),
        ),
    )
    return Opened(id=table.id, seat=table.host, token=request.secret(table.entry.data["salt"]))


@router.get("")
async def my_tables(
    hall: HallOf,
    caller: CallerOf,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    offset: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> dict[str, list[dict[str, Any]]]:
    return {"tables": await hall.summaries(caller, limit, offset)}


@router.get("/{id}", response_model=State)
async def state(visit: VisitOf, events_from: EventsFrom = 0) -> Response:
    return as_json(visit.state(visit.room.table, events_from))


@router.delete("/{id}", status_code=204)
async def leave(visit: VisitOf) -> None:
    await visit.leave()


@router.post("/{id}/undo", response_model=State)
async def undo(visit: VisitOf, body: Versioned, events_from: EventsFrom = 0) -> Response:
    table = await visit.undo(body.request(visit.caller, "undo"), body.version)
    return as_json(visit.state(table, events_from, details=False))


@router.post("/{id}/next", response_model=State)
async def next_round(visit: VisitOf, body: Versioned) -> Response:
    table = await visit.next_round(body.request(visit.caller, "next"), body.version)
    return as_json(visit.state(table))


@router.post("/{id}/rematch", response_model=State)
async def rematch(visit: VisitOf, body: Versioned) -> Response:
    table = await visit.rematch(body.request(visit.caller, "rematch"), body.version)
    return as_json(visit.state(table))


@router.post("/{id}/resign", response_model=State)
async def resign(visit: VisitOf, body: Body) -> Response:
    return as_json(visit.state(await visit.resign(body.request(visit.caller, "resign"))))


@router.post("/{id}/chat")
async def chat(visit: VisitOf, body: Line) -> dict[str, Any]:
    return await visit.say(body.request(visit.caller, "chat"), body.text)


@router.get("/{id}/record", response_model=dict[str, Any])
async def record(visit: VisitOf, game: int | None = None) -> Response:
    found = await visit.hall.record(visit.room.table.id, game)
    return as_json(await asyncio.to_thread(found.to_bytes))
