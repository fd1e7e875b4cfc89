"""The socket on which a table's changes are pushed."""

import asyncio
from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from ..errors import Refusal
from ..tables.refusals import TooMany
from ..tables.visit import Visit
from ..tables.watcher import Watcher
from .deps import SeatWanted, visit_of
from .refusing import status_of

AGAINST_POLICY = 1008
TRY_AGAIN = 1013

router = APIRouter()


class Frame(BaseModel, strict=True):
    type: Literal["look", "ping"]
    seat: int | None = None


@router.websocket("/api/tables/{id}/events")
async def events(socket: WebSocket, id: str, seat: SeatWanted = None) -> None:
    # A browser can read a close code, but not why a handshake failed.
    await socket.accept()
    try:
        visit = await visit_of(socket, id, seat)
        with visit.hall.watching(visit.room, visit.caller, seat) as watcher:
            pushing = asyncio.create_task(_push(socket, watcher))
            try:
                await _listen(socket, visit, watcher)
            finally:
                pushing.cancel()
    except Refusal as refusal:
        await _refuse(socket, refusal)


async def _push(socket: WebSocket, watcher: Watcher) -> None:
    try:
        with suppress(WebSocketDisconnect, RuntimeError):  # the socket has closed
            while True:
                await socket.send_text((await watcher.next()).decode())
    except Refusal as refusal:
        await _refuse(socket, refusal)


async def _listen(socket: WebSocket, visit: Visit, watcher: Watcher) -> None:
    room = visit.room
    while (message := await socket.receive())["type"] == "websocket.receive":
        try:
            visit.hall.meter.spend("frames", watcher)
            frame = Frame.model_validate_json(message.get("text") or "")
        except ValidationError, TooMany:
            return await _close(socket, AGAINST_POLICY, "bad_frame")
        if frame.type == "look":
            room.show(watcher, frame.seat)
        else:
            watcher.tell(to_json({"type": "pong", "version": room.table.version}))
    return None


async def _refuse(socket: WebSocket, refusal: Refusal) -> None:
    status = status_of(refusal)
    await _close(socket, 4000 + status if status < 500 else TRY_AGAIN, refusal.code)


async def _close(socket: WebSocket, code: int, reason: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has closed already
        await socket.close(code, reason)
