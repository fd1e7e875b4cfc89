"""The HTTP API and its socket, with retries."""

import asyncio
import json
import re
import secrets
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any, NamedTuple, Self

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from ..errors import N_, Refusal, brief
from .words import Json, _, language

RETRY_SECONDS = (0.2, 0.5, 1.0, 2.0)
PATIENCE = 120  # a server's first start compiles the rules, and requests wait for that
_SHUT_OUT = (4401, 4403, 4404)
_LINK = re.compile(
    r"(?:(https?)://)?([^\s/<>\"'@]+)/t/([\w-]+)/?(?:\?[^\s#]*)?(?:#seat=([\w-]+))?\W*",
    re.ASCII | re.IGNORECASE,
)


class Invitation(NamedTuple):
    server: str
    table: str
    secret: str | None  # of a private link, which moves a seat here

    @classmethod
    def read(cls, text: str) -> Self:
        """A link as it is pasted: with or without its scheme, brackets, quotes or punctuation."""
        if link := _LINK.fullmatch(text.strip().lstrip("<\"'(“„«»")):
            server = f"{link[1] or 'http'}://{link[2]}".lower()
            with suppress(httpx.InvalidURL):
                if (httpx.URL(server).port or 0) < 2**16:
                    return cls(server, link[3], link[4])
        message = N_("{text} is not an invitation; they look like http://192.168.1.5:7529/t/...")
        raise Refusal("invitation", message, text=brief(text))


def _tamed(value: Any) -> Any:
    """All that a server sends passes through here, so none of it can steer the terminal."""
    if isinstance(value, str):
        return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in value)
    if isinstance(value, list):
        return [_tamed(item) for item in value]
    if isinstance(value, dict):
        return {key: _tamed(item) for key, item in value.items()}
    return value


def _refusal(code: str, sentence: str) -> Refusal:
    return Refusal(code, "{sentence}", sentence=sentence)


class Client:
    """One device at one server. Whatever goes wrong is a `Refusal` in the user's language."""

    def __init__(self, server: str, key: str) -> None:
        self.server = server
        self._headers = {"Authorization": f"Bearer {key}", "Accept-Language": language()}
        self._far = httpx.URL(server).host not in ("127.0.0.1", "localhost", "::1")
        self._http = httpx.AsyncClient(
            base_url=server,
            headers=self._headers,
            timeout=httpx.Timeout(PATIENCE, connect=5),
            trust_env=self._far,  # a proxy cannot reach this machine's loopback
        )
        self._socket: ClientConnection | None = None

    async def close(self) -> None:
        await self._http.aclose()

    async def get(self, path: str) -> Json:
        return self._read(await self._ask("GET", path))

    async def delete(self, path: str) -> Json:
        return self._read(await self._ask("DELETE", path))

    async def download(self, path: str) -> bytes:
        answer = await self._ask("GET", path)
        if not answer.is_success:
            self._read(answer)  # which raises the refusal
        return answer.content

    async def post(self, path: str, **body: Any) -> Json:
        body["request_id"] = secrets.token_urlsafe()
        return self._read(await self._ask("POST", path, body))

    async def _ask(self, method: str, path: str, body: Json | None = None) -> httpx.Response:
        for pause in RETRY_SECONDS:  # safe, since the server does a request_id only once
            with suppress(httpx.RequestError):
                answer = await self._http.request(method, path, json=body)
                if answer.status_code not in (502, 503, 504):
                    return answer
            await asyncio.sleep(pause)
        raise _refusal("unreachable", _("{server} does not answer", server=self.server))

    def _read(self, answer: httpx.Response) -> Json:
        try:
            data: Json = {} if answer.status_code == 204 else {**_tamed(answer.json())}
            refusal = None if answer.is_success else _refusal(data["code"], data["message"])
        except ValueError, KeyError, TypeError:
            sentence = _("{server} does not answer as a Skip-Bo server does", server=self.server)
            refusal = _refusal("strange_answer", sentence)
        if refusal:
            raise refusal
        return data

    async def follow(self, table: str) -> AsyncGenerator[Json]:
        """The table's messages for ever, with `{"type": "offline"}` whenever the line drops."""
        url = f"ws{self.server.removeprefix('http')}/api/tables/{table}/events"
        failures = 0
        while True:
            try:
                async with connect(
                    url,
                    additional_headers=self._headers,
                    proxy=self._far or None,
                    ping_interval=10,
                    ping_timeout=10,
                    close_timeout=1,
                ) as self._socket:
                    async for text in self._socket:
                        failures = 0
                        yield _tamed(json.loads(text))
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code in _SHUT_OUT:
                    raise _refusal("gone", _("this table is no longer there")) from None
            except OSError, WebSocketException:
                pass
            yield {"type": "offline"}
            await asyncio.sleep(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            failures += 1

    async def look(self, seat: int | None) -> None:
        """Uncover one of this device's hands, or cover it. A new connection starts covered."""
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(json.dumps({"type": "look", "seat": seat}))
