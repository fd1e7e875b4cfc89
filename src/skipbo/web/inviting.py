"""Routes for getting people to a table, and for its seats."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from ..errors import N_
from ..tables.refusals import Forbidden
from ..tables.visit import Visit
from .bodies import Body, Claim, Join, Level, Named, NewSettings, Opening, Seated, State
from .deps import CallerOf, HallOf, NetworkOf, VisitOf
from .network import Network, is_loopback
from .playing import as_json

router = APIRouter(prefix="/api", tags=["Inviting and seats"])


@router.post("/tables/{id}/join", response_model=Seated)
async def join(hall: HallOf, caller: CallerOf, id: str, body: Join) -> Any:
    # Not `VisitOf`: a token from some other table is no reason to turn a newcomer away.
    visit = Visit(hall, await hall.room(id, fresh=False), caller)
    request = body.request(caller, "join", id, body.name, body.seat)
    return await visit.join(request, body.name, body.seat)


@router.post("/tables/{id}/claim", response_model=Seated)
async def claim(hall: HallOf, caller: CallerOf, id: str, body: Claim) -> Any:
    visit = Visit(hall, await hall.room(id, fresh=False), caller)
    return await visit.claim(body.request(caller, "claim", body.secret), body.secret)


@router.get("/tables/{id}/invite")
async def invite(request: Request, network: NetworkOf, visit: VisitOf) -> dict[str, Any]:
    more = {"code": visit.room.table.code, "network": _reach(request, network)}
    return (await _link(request, network, visit, "")) | more


@router.get("/codes/{code}")
async def find(hall: HallOf, caller: CallerOf, code: str) -> dict[str, str]:
    return {"id": await hall.find(caller, code)}


@router.post("/tables/{id}/seats/{n}/bot", response_model=State)
async def give_to_bot(visit: VisitOf, n: int, body: Level) -> Response:
    table = await visit.give_to_bot(body.request(visit.caller, "bot", n), n, body.level)
    return as_json(visit.state(table))


@router.post("/tables/{id}/seats/{n}/name", response_model=State)
async def rename(visit: VisitOf, n: int, body: Named) -> Response:
    table = await visit.rename(body.request(visit.caller, "name", n), n, body.name)
    return as_json(visit.state(table))


@router.post("/tables/{id}/seats/{n}/link")
async def link(
    request: Request, network: NetworkOf, visit: VisitOf, n: int, body: Body
) -> dict[str, str]:
    secret = await visit.link(body.request(visit.caller, "link", visit.room.table.id, n), n)
    return await _link(request, network, visit, f"#seat={secret}")


@router.post("/tables/{id}/seats/{n}/reissue")
async def reissue(
    request: Request, network: NetworkOf, visit: VisitOf, n: int, body: Body
) -> dict[str, str]:
    secret = await visit.reissue(body.request(visit.caller, "reissue", visit.room.table.id, n), n)
    return await _link(request, network, visit, f"#seat={secret}")


@router.post("/tables/{id}/settings", response_model=State)
async def configure(visit: VisitOf, body: NewSettings) -> Response:
    table = await visit.configure(body.request(visit.caller, "settings"), body.given())
    return as_json(visit.state(table))


@router.get("/network")
async def reach(request: Request, network: NetworkOf) -> dict[str, Any]:
    return _reach(request, network)


@router.post("/network")
async def open_to_home(request: Request, network: NetworkOf, body: Opening) -> dict[str, Any]:
    if not _reach(request, network)["can_open"]:
        message = N_("only somebody at the server's own machine can open or close it")
        raise Forbidden("not_local", message)
    if body.open:
        network.listen_at_home()
        network.answer_at_home(request.app.state.door_config)
    else:
        await network.close_to_home()
    return _reach(request, network)


def is_local(request: Request) -> bool:
    """Whether the caller is at this machine, and not merely behind a proxy on it."""
    proxied = any(name.startswith(("x-forwarded", "forwarded")) for name in request.headers)
    client = request.client.host if request.client else ""
    return not proxied and _is_own_address(request) and (client == "::1" or is_loopback(client))


def _is_own_address(request: Request) -> bool:
    host, network = request.headers["host"], request.app.state.network
    return is_loopback(host) and f"http://{host}" != network.shared_url


def _reach(request: Request, network: Network) -> dict[str, Any]:
    # An address by which somebody has come from elsewhere is known to work.
    came_by = f"{request.url.scheme}://{request.headers['host']}"
    shared = network.public_url or (network.shared_url if _is_own_address(request) else came_by)
    return {
        "open": shared is not None,
        "can_open": network.can_open and is_local(request),
        "url": shared or came_by,
    }


async def _link(request: Request, network: Network, visit: Visit, fragment: str) -> dict[str, str]:
    url = f"{_reach(request, network)['url']}/t/{visit.room.table.id}{fragment}"
    return {"url": url, "qr": await asyncio.to_thread(_qr_code, url)}


def _qr_code(url: str) -> str:
    import segno  # slow to import, and most runs never need it

    return segno.make_qr(url, error="m").svg_data_uri(scale=6, light="white")
