"""A short way for moves, on which FastAPI's routing and checks would be a third of the cost."""

import re

from pydantic import ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..tables.hall import Hall
from .bodies import NewMove
from .playing import make_move

_PATH = re.compile(r"/api/tables/(\w+)/moves")
_QUERY = re.compile(rb"(?:seat=([0-5])(?:&|\Z)|events_from=(\d{1,9})(?:&|\Z))*")
_JSON = b"content-type", b"application/json"


class Shortcut:
    """Answers a well-formed move as its route would. Anything unusual goes the long way."""

    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self._app, self._hall = app, hall

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (
            scope.get("method") == "POST"
            and (path := _PATH.fullmatch(scope["path"]))
            and (query := _QUERY.fullmatch(scope["query_string"]))
            and _JSON in scope["headers"]
        ):
            return await self._app(scope, receive, send)
        first = await receive()
        try:
            whole = b"" if first.get("more_body") else first.get("body", b"")
            body = NewMove.model_validate_json(whole)
        except ValidationError:
            return await self._app(scope, _again(first, receive), send)
        seat, known = int(query[1]) if query[1] else None, int(query[2] or 0)
        response = await make_move(self._hall, scope["caller"], path[1], body, seat, known)
        return await response(scope, receive, send)


def _again(first: Message, receive: Receive) -> Receive:
    unread = [first]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
