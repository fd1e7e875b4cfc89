"""Sitting at a table: following it at a watchable pace, and turning touches into moves."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from functools import partial

from ..errors import Refusal
from .client import Client
from .preferences import Preferences
from .scene import BUILDING, DISCARDS, HAND, Scene
from .words import Json, _, sentence

HOLD_SECONDS = 1.2  # in which a discard can be taken back
HURRIED_PACE = 0.15  # when a turn timer may be running


class Sitting:
    """`redraw` is told of each change."""

    def __init__(
        self, client: Client, table_id: str, preferences: Preferences, redraw: Callable[[], None]
    ) -> None:
        self.client, self.table_id = client, table_id
        self._preferences, self._redraw = preferences, redraw
        self.path = f"/api/tables/{table_id}"
        self.scene = Scene()
        self.notice = ""  # stands in for the prompt until the next wish or move
        self.offline = False
        self._incoming: asyncio.Queue[tuple[Json, float]] = asyncio.Queue()
        self._wishes: asyncio.Queue[Callable[[], Awaitable[None]]] = asyncio.Queue()
        self._changed, self._skipping = asyncio.Condition(), asyncio.Event()
        self._hold: asyncio.TimerHandle | None = None
        self._pressed_again = False

    async def run(self) -> None:
        async with asyncio.TaskGroup() as jobs:
            for job in (self._listen, self._watch, self._obey):
                jobs.create_task(job())

    async def _listen(self) -> None:
        try:
            async with aclosing(self.client.follow(self.table_id)) as messages:
                async for message in messages:
                    self._incoming.put_nowait((message, time.monotonic()))
        except Refusal as refusal:
            self._incoming.put_nowait(({"type": "gone", "why": sentence(refusal)}, 0))

    async def _watch(self) -> None:
        last_move = 0.0
        while True:
            message, arrived = await self._incoming.get()
            if message.get("cause") == "move":
                if message["by"] != "person" or message["seat"] not in self.scene.yours:
                    await self._pause_since(last_move)
                last_move = time.monotonic()
            await self._take_in(message, arrived)

    async def _pause_since(self, last_move: float) -> None:
        timed = self.scene.table["settings"]["turn_seconds"]
        pause = min(self._preferences.pace, HURRIED_PACE) if timed else self._preferences.pace
        with suppress(TimeoutError):
            async with asyncio.timeout(last_move + pause - time.monotonic()):
                await self._skipping.wait()

    async def _take_in(self, message: Json, arrived: float) -> None:
        scene = self.scene
        version, to_play = scene.version, scene.to_play
        self.offline = message["type"] == "offline"
        if message["type"] == "gone":
            self.scene, self.notice = Scene(), message["why"]
        elif message["type"] in ("state", "change", "chat"):
            scene.apply(message, arrived)
        if scene.version != version:
            self.notice = ""
        if scene.to_play in (None, *scene.yours):
            self._skipping.clear()
        if scene.covered and scene.to_play != to_play and scene.view.get("seat") is not None:
            await self.client.look(None)
        self._redraw()
        async with self._changed:
            self._changed.notify_all()

    def wish(self, deed: Callable[..., Awaitable[None]], *args: object) -> None:
        """Deeds are done in order, each once the move before it is on show."""
        if self.scene.table and not self.offline:
            self._wishes.put_nowait(partial(deed, *args))

    async def _obey(self) -> None:
        while True:
            deed = await self._wishes.get()
            self.notice = ""
            try:
                await deed()
            except Refusal as refusal:
                self.scene.picked = self.scene.held = None
                self.notice = "" if refusal.code == "stale" else sentence(refusal)
                while not self._wishes.empty():  # they counted on the deed that failed
                    self._wishes.get_nowait()
            self._redraw()

    def _as_seat(self, route: str) -> str:
        return f"{self.path}/{route}?seat={self.scene.seat}"

    async def send(self, route: str, **body: object) -> None:
        answer = await self.client.post(self._as_seat(route), version=self.scene.version, **body)
        async with self._changed:
            await self._changed.wait_for(lambda: self.scene.version >= answer["version"])

    async def touch(self, place: str) -> None:
        """Pick up the card there, or put the picked card there. Twice plays it."""
        scene, picked = self.scene, self.scene.picked
        if not scene.legal or scene.covered or scene.held:
            return
        if place == picked:
            if target := scene.obvious_target():
                await self._put(place, target)
            elif not set(scene.targets()) & set(BUILDING):
                scene.picked = None
        elif picked and (place in BUILDING or (picked in HAND and place in DISCARDS)):
            await self._put(picked, place)
        elif scene.card_at(place) is not None:
            scene.picked = place

    async def press(self, place: str) -> None:
        self._pressed_again = place == self.scene.picked  # a second click, or the start of a drag
        if not self._pressed_again:
            await self.touch(place)

    async def release(self, pressed: str, place: str) -> None:
        dragged = self.scene.picked == pressed != place and place in BUILDING + DISCARDS
        if dragged:
            await self._put(pressed, place)
        elif pressed == place and self._pressed_again:
            await self.touch(place)

    async def _put(self, source: str, target: str) -> None:
        move = self.scene.move(source, target)
        if target in DISCARDS and move in self.scene.legal:
            self.scene.held = target
            if self._hold:
                self._hold.cancel()
            loop = asyncio.get_running_loop()
            self._hold = loop.call_later(HOLD_SECONDS, self.wish, self._discard)
        else:
            await self.send("moves", move=move)  # if it is illegal, the server says why

    async def _discard(self) -> None:
        if self.scene.picked and self.scene.held:
            await self.send("moves", move=self.scene.move(self.scene.picked, self.scene.held))

    async def go_on(self) -> None:
        """Whatever the game is waiting for, other than a card."""
        scene = self.scene
        if scene.held:
            await self._discard()
        elif scene.to_play not in (None, *scene.yours):
            self._skipping.set()
        elif scene.covered:
            await self.client.look(scene.to_play)
        elif "pass" in scene.legal:
            await self.send("moves", move="pass")

    async def enter(self) -> None:
        if self.scene.cursor and self.scene.legal and not self.scene.held:
            await self.touch(self.scene.cursor)
        else:
            await self.go_on()

    async def point(self, across: int, down: int) -> None:
        self.scene.move_cursor(across, down)

    async def put_down(self) -> None:
        self.scene.picked, self.scene.held, self.scene.hint = None, None, []

    async def undo(self) -> None:
        if self.scene.held:
            self.scene.picked = self.scene.held = None
        elif self.scene.legal:
            await self.send("undo")

    async def hint(self) -> None:
        if self.scene.legal and not self.scene.held:
            self.notice = _("Thinking…")
            self._redraw()
            hint = await self.client.get(self._as_seat("hint"))
            self.notice, scene = "", self.scene
            if hint["version"] == scene.version:
                scene.picked, scene.hint, scene.reason = None, hint["moves"], hint["reason"]

    async def say(self, text: str) -> Json:
        return await self.client.post(self._as_seat("chat"), text=text)

    async def resign(self) -> None:
        await self.client.post(self._as_seat("resign"))
