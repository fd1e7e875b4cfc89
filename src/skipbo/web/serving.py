"""The application on uvicorn."""

import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import uvicorn

from ..tables.database import Database
from ..tables.hall import Hall
from ..tables.limits import Limits
from .app import create_app
from .guard import Guard
from .home import usual_database
from .network import LOOPBACK, Network
from .shortcut import Shortcut


class Server(uvicorn.Server):
    """Making one opens the database and the port, or refuses. `run` serves until it is stopped."""

    def __init__(
        self,
        host: str = LOOPBACK,
        port: int | None = None,
        database: str | Path | None = None,
        *,
        lan: bool = False,
        public_url: str | None = None,
        limits: Limits | None = None,
        on_compiling: Callable[[], None] = lambda: None,
    ) -> None:
        self.hall = Hall(Database(database or usual_database()), limits or Limits())
        self.network = Network(host, port, public_url)
        if lan:
            self.network.listen_at_home()
        self.app = create_app(self.hall, self.network, on_compiling)
        self.app.state.door_config = self._config("off")
        super().__init__(self._config("on"))

    def _config(self, lifespan: Literal["on", "off"]) -> uvicorn.Config:
        return uvicorn.Config(
            Guard(Shortcut(self.app, self.hall), self.hall, self.network),
            lifespan=lifespan,
            log_config=None,
            log_level="error",
            access_log=False,  # a table's address lets its reader watch
            server_header=False,
            limit_concurrency=self.hall.limits.connections,
            timeout_keep_alive=75,  # longer than a proxy's, so that it is never the one surprised
            timeout_graceful_shutdown=3,
            ws_max_size=self.hall.limits.frame_bytes,
            ws_per_message_deflate=False,  # 300 kB of memory a socket, for messages of 1 kB
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        allow_open_files(self.hall.limits.connections + 100)
        logging.getLogger("uvicorn.error").addFilter(_is_our_fault)
        # The event loop gives up the GIL at every read and write, and must get it back soon.
        sys.setswitchinterval(0.0005)
        super().run(sockets or [self.network.listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.network.answer_at_home(self.app.state.door_config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self.network.close_to_home()
        await super().shutdown(sockets)

    def stop(self) -> None:
        self.should_exit = True


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anybody could fill the log with this one."""
    return not str(record.msg).startswith("Invalid UTF-8")


def allow_open_files(count: int) -> None:
    """The usual limit is 1,024 or less, and each socket is a file."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if ceiling == resource.RLIM_INFINITY else min(count, ceiling)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
