"""What a route can ask for."""

from typing import Annotated

from fastapi import Depends, Query
from starlette.requests import HTTPConnection

from ..tables.credentials import Caller
from ..tables.hall import Hall
from ..tables.visit import Visit
from .network import Network

type SeatWanted = Annotated[
    int | None, Query(ge=0, le=5, description="One of several seats that the caller holds")
]


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _network(connection: HTTPConnection) -> Network:
    network: Network = connection.app.state.network
    return network


async def _caller(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope["caller"]
    return caller


async def visit_of(connection: HTTPConnection, id: str, seat: SeatWanted = None) -> Visit:
    return await Visit.to(connection.app.state.hall, id, connection.scope["caller"], seat)


HallOf = Annotated[Hall, Depends(_hall)]
NetworkOf = Annotated[Network, Depends(_network)]
CallerOf = Annotated[Caller, Depends(_caller)]
VisitOf = Annotated[Visit, Depends(visit_of)]
