"""The server inside another program, such as the terminal client."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .home import device_key

__all__ = ["device_key", "local_server"]


@contextmanager
def local_server(database: str | Path | None = None, port: int | None = 0) -> Iterator[str]:
    """Serve on a thread, on loopback, without a word. Gives the server's URL."""
    from .serving import Server

    logging.getLogger("skipbo").addHandler(logging.NullHandler())
    server = Server(port=port, database=database)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield server.network.own_url
    finally:
        server.stop()
        thread.join()
