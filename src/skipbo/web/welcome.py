"""Giving the browser that `skipbo` opens the same games as the user's terminal.

Coming from loopback proves nothing, as a machine may have other users. So the browser is opened on
an address that works once, for a minute.
"""

import time

from fastapi import APIRouter, FastAPI, Request
from starlette.responses import RedirectResponse

from ..tables.credentials import hashed, new_secret
from .guard import cookie_for, cookie_keys
from .home import device_key
from .inviting import is_local

WELCOME_SECONDS = 60

router = APIRouter(include_in_schema=False)


def welcome_path(app: FastAPI) -> str:
    ticket = new_secret()
    app.state.tickets[hashed(ticket)] = time.monotonic() + WELCOME_SECONDS, device_key()
    return f"/welcome/{ticket}"


@router.get("/welcome/{ticket}")
async def welcome(request: Request, ticket: str) -> RedirectResponse:
    response = RedirectResponse("/", 303, {"Cache-Control": "no-store"})
    expires, key = request.app.state.tickets.pop(hashed(ticket), (0, ""))
    if time.monotonic() < expires and is_local(request):
        keys = [key, *cookie_keys(request.headers.get("cookie", ""))]
        response.raw_headers.append((b"set-cookie", cookie_for(keys, request.scope)))
    return response
