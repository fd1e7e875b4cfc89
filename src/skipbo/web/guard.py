"""What every request passes first: who is calling, from where, and how much they ask."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network

from starlette.requests import HTTPConnection, cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import N_, Refusal, brief
from ..tables.credentials import DEVICE_KEY, Caller, new_device_key
from ..tables.hall import Hall
from ..tables.refusals import Forbidden, TooLarge, Unknown
from .network import Network, address_of
from .refusing import answer

COOKIE = "skipbo"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow; every page renews it
MOST_KEYS = 4

_POLICY = (
    b"default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    b"frame-ancestors 'none'; object-src 'none'"
)
_FOR_FILES = [(b"x-content-type-options", b"nosniff")]
_PRIVATE = [*_FOR_FILES, (b"cross-origin-resource-policy", b"same-origin")]
_FOR_DATA = [*_PRIVATE, (b"cache-control", b"no-store")]
_FOR_PAGES = [
    *_PRIVATE,
    (b"content-security-policy", _POLICY),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Leaves the `caller` in the scope. Plain ASGI, as every move comes through here."""

    def __init__(self, app: ASGIApp, hall: Hall, network: Network) -> None:
        self.app, self._hall, self._network = app, hall, network
        self._answers_to = lru_cache(maxsize=64)(network.answers_to)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers: dict[bytes, bytes] = dict(scope["headers"])
        is_api = scope["path"].startswith("/api/")
        keys = cookie_keys(headers[b"cookie"].decode("latin-1")) if b"cookie" in headers else []
        # Browsers name their origin on all but a GET. Other programs may keep cookies unawares.
        from_page = b"origin" in headers
        is_new = not keys and from_page and is_api and scope.get("method") == "POST"
        if is_new:
            keys = [new_device_key()]

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_page = _is_page(message["headers"])
                more = _FOR_PAGES if is_page else _FOR_DATA if is_api else _FOR_FILES
                sent = message["headers"] = [*message["headers"], *more]
                # Another site's form comes without the cookie. Its refusal must not replace that.
                if message["status"] < 400 and (is_new or is_page):
                    sent.append((b"set-cookie", cookie_for(keys or [new_device_key()], scope)))
            await send(message)

        try:
            self._check_sender(headers)
            trusted = from_page or scope.get("method") in ("GET", "HEAD")
            scope["caller"] = caller = _caller(scope, headers, keys if trusted else [])
            self._hall.meter.spend("requests", caller.address)
            if scope["type"] == "http":
                receive = self._limit_body(scope, headers, receive)
            return await self.app(scope, receive, send_safely if scope["type"] == "http" else send)
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await answer(HTTPConnection(scope), refusal)(scope, receive, send_safely)

    def _check_sender(self, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"").decode("latin-1")
        if not self._answers_to(host):
            message = N_("this server does not answer to {host}; start it with --public-url")
            raise Forbidden("foreign_host", message, host=brief(host))
        origin = headers.get(b"origin")
        if origin is not None and not self._network.is_own_origin(origin.decode("latin-1"), host):
            raise Forbidden("foreign_origin", N_("pages of other sites cannot use this server"))

    def _limit_body(self, scope: Scope, headers: dict[bytes, bytes], receive: Receive) -> Receive:
        limits = self._hall.limits
        is_small = scope["path"].startswith(("/api/tables", "/api/pads"))
        most = limits.body_bytes if is_small else limits.upload_bytes
        size = 0

        def check(size: int) -> None:
            if size > most:
                message = N_("a request can be at most {most} bytes")
                raise TooLarge("too_large", message, most=most)

        async def receive_counting() -> Message:
            nonlocal size
            message = await receive()
            check(size := size + len(message.get("body", b"")))
            return message

        check(int(headers.get(b"content-length", 0)))
        return receive_counting if b"transfer-encoding" in headers else receive


def cookie_keys(header: str) -> list[str]:
    """A browser takes seats under its first key, and keeps those that it took under the others."""
    keys = cookie_parser(header).get(COOKIE, "").split(".")[:MOST_KEYS]
    return list(filter(DEVICE_KEY.fullmatch, keys))


def cookie_for(keys: list[str], scope: Scope) -> bytes:
    value = ".".join(list(dict.fromkeys(keys))[:MOST_KEYS])
    secure = "; Secure" if scope["scheme"] == "https" else ""
    cookie = f"{COOKIE}={value}; Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax{secure}"
    return cookie.encode()


def _is_page(headers: list[tuple[bytes, bytes]]) -> bool:
    return dict(headers).get(b"content-type", b"").startswith(b"text/html")


def _caller(scope: Scope, headers: dict[bytes, bytes], keys: list[str]) -> Caller:
    scheme, _, token = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
    if scheme.lower() == "bearer":  # any other scheme is a proxy's business
        if not token.strip():
            raise Unknown("no_token", N_("this needs a seat's token"))
        keys = [token.strip()]
    return Caller.showing(keys, _household(scope["client"][0] if scope["client"] else ""))


@lru_cache(maxsize=4096)
def _household(client: str) -> str:
    """Each home has a whole block of IPv6 addresses."""
    address = address_of(client)
    if not isinstance(address, IPv6Address):
        return client
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
