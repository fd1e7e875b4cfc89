"""Somebody who is told of each change."""

import asyncio
from collections import deque

from ..errors import N_, Refusal
from .credentials import Caller
from .refusals import Unavailable


class Watcher:
    """Telling never waits. Whoever falls too far behind is dropped, and can start afresh."""

    def __init__(self, caller: Caller, backlog_bytes: int) -> None:
        self.caller = caller
        self.held: list[int] = []
        self.seat: int | None = None  # whose hand they are looking at
        self._room_left = backlog_bytes
        self._messages: deque[bytes] = deque()
        self._news = asyncio.Event()
        self._dismissal: Refusal | None = None

    def tell(self, message: bytes) -> None:
        if self._room_left < 0:
            self.dismiss(Unavailable("too_slow", N_("the connection is too slow")))
        elif not self._dismissal:
            self._messages.append(message)
            self._room_left -= len(message)
            self._news.set()

    def dismiss(self, reason: Refusal) -> None:
        self._dismissal = reason
        self._messages.clear()
        self._news.set()

    async def next(self) -> bytes:
        """The next message. Raises the reason, once they have been dismissed."""
        while not self._messages:
            if self._dismissal:
                raise self._dismissal
            self._news.clear()
            await self._news.wait()
        self._room_left += len(self._messages[0])
        return self._messages.popleft()
