"""A connection to a server that can be cut, as when a phone leaves the Wi-Fi."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._server, self._sockets, self.is_cut = server, [], False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.is_cut = True
        for end in self._sockets:
            _hang_up(end)

    def mend(self):
        self.is_cut = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        for end in (self._listener, *self._sockets):
            _hang_up(end)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._sockets.append(near := self._listener.accept()[0])
                self._sockets.append(far := socket.socket())
                if self.is_cut or far.connect_ex(("127.0.0.1", self._server.port)):
                    _hang_up(near)
                    continue
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=_carry, args=ends, daemon=True).start()


def _carry(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    _hang_up(target)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
