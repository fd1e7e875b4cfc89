"""The web application, put together."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI

from ..errors import N_
from ..tables.hall import Hall
from ..tables.refusals import Unavailable
from . import coach_pages, coaching, inviting, pads, playing, sockets, welcome
from .deps import HallOf
from .guard import COOKIE
from .network import Network
from .pages import add_pages
from .refusing import Refused, add_refusals

health = APIRouter(tags=["Playing"])

ROUTERS = [
    playing.router,
    inviting.router,
    sockets.router,
    pads.router,
    coaching.router,
    coach_pages.router,
    welcome.router,
    health,
]


@health.get("/healthz")
async def is_healthy(hall: HallOf) -> dict[str, bool]:
    if not hall.thinkers.warm_up.rules.is_reached:
        raise Unavailable("starting", N_("the server is still starting"))
    await hall.store.find(id="")
    return {"ok": True, "compiling": not hall.thinkers.warm_up.coach.is_reached}


class App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """The guard reads credentials before any route does, so no route declares them."""
        description = super().openapi()
        description["security"] = [{"token": []}, {"cookie": []}, {}]
        description["components"]["securitySchemes"] = {
            "token": {"type": "http", "scheme": "bearer"},
            "cookie": {"type": "apiKey", "in": "cookie", "name": COOKIE},
        }
        return description


def create_app(hall: Hall, network: Network, on_compiling: Callable[[], None]) -> FastAPI:
    app = App(
        title="skipbo",
        version=version("skipbo"),
        docs_url=None,  # it would load its scripts from another host
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would log addresses
        lifespan=lambda _: hall.running(on_compiling),
        responses={kind: {"model": Refused, "description": "Refused"} for kind in ("4XX", "5XX")},
    )
    app.state.hall, app.state.network, app.state.tickets = hall, network, {}
    add_refusals(app)
    for router in ROUTERS:
        app.include_router(router)
    add_pages(app)
    return app
