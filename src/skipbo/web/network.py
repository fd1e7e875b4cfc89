"""Where a server listens, and by which names it may be called."""

import asyncio
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import SplitResult, urlsplit

import ifaddr
import uvicorn

from ..errors import N_, Refusal, brief

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7529  # PLAY on a phone's keys
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "hyper-v", "virtual")


class Network:
    """Listens from the start, so that a caller who comes early waits and is not turned away."""

    def __init__(self, host: str, port: int | None, public_url: str | None) -> None:
        self.public_url = public_url and _origin_of(public_url)
        self.listener = _listen_on_usual_port(host) if port is None else _listen(host, port)
        self.host, self.port = self.listener.getsockname()[:2]
        self.can_open = ip_address(self.host).is_loopback and not public_url
        self._home_url: str | None = None
        self._home_listener: socket.socket | None = None
        self._door: tuple[uvicorn.Server, asyncio.Task[None]] | None = None
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        if self.public_url:
            self._names.add(urlsplit(self.public_url).hostname or "")

    @property
    def own_url(self) -> str:
        return self._url(LOOPBACK if ip_address(self.host).is_unspecified else self.host)

    @property
    def shared_url(self) -> str | None:
        """The address for other machines, if they can reach this one."""
        if self.public_url or ip_address(self.host).is_loopback:
            return self.public_url or self._home_url
        address = home_address() if ip_address(self.host).is_unspecified else self.host
        return address and self._url(address)

    def _url(self, address: str) -> str:
        return f"http://{f'[{address}]' if ':' in address else address}:{self.port}"

    def answers_to(self, host: str) -> bool:
        """A web page can point a name of its own at this machine, but it cannot own an address."""
        name = _name_in(host)
        return name in self._names or address_of(name) is not None

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin == self.public_url or origin.partition("://")[2] == host

    def listen_at_home(self) -> None:
        """On the one address, so that any other network that this machine is on stays out."""
        if self.can_open and not self._home_listener:
            if not (address := home_address()):
                raise Refusal("no_network", N_("this machine is not on a home network"))
            self._home_listener = _listen(address, self.port)
            self._home_url = self._url(address)

    def answer_at_home(self, config: uvicorn.Config) -> None:
        if self._home_listener and not self._door:
            door = _Door(config)
            self._door = door, asyncio.create_task(door.serve([self._home_listener]))

    async def close_to_home(self) -> None:
        if self._door:
            door, serving = self._door
            self._door = self._home_listener = self._home_url = None
            door.should_exit = True
            await serving


class _Door(uvicorn.Server):
    """A second listener for the same app, which leaves signals to the first."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


def home_address() -> str | None:
    """This machine's likeliest address on a home network."""
    found = [
        (any(kind in adapter.nice_name.lower() for kind in _VIRTUAL), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and (address := ip_address(ip.ip)).is_private
        if not address.is_loopback and not address.is_link_local
    ]
    found.sort(key=lambda one: (one[0], not one[1].startswith("192.168."), one[1]))
    return os.environ.get("SKIPBO_LAN_ADDRESS") or (found[0][1] if found else None)


@lru_cache(maxsize=4096)
def address_of(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    name = _name_in(host)
    return name == "localhost" or bool((address := address_of(name)) and address.is_loopback)


def _name_in(host: str) -> str:
    return (_split(f"//{host}").hostname or "") if "@" not in host else ""


def _split(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        return urlsplit("")


def _origin_of(url: str) -> str:
    parts = _split(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        message = N_("the public address must look like https://cards.example.org, not {url}")
        raise Refusal("bad_url", message, url=brief(url))
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual_port)}"


def _listen_on_usual_port(host: str) -> socket.socket:
    with suppress(Refusal):
        return _listen(host, USUAL_PORT)
    return _listen(host, 0)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        message = N_("cannot listen on {host}, port {port}: {reason}")
        reason = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Refusal("no_port", message, host=brief(host), port=port, reason=reason) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # or a peer who never reads could keep a connection for ever
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener
