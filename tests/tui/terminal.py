"""The terminal table under Textual's pilot, read as a player reads it: from the screen."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from skipbo.tables.credentials import new_device_key
from skipbo.tui.app import SkipBo
from skipbo.tui.board import Spot
from skipbo.tui.client import Invitation
from skipbo.tui.scene import KEYS
from tests.players import Player, greedy


def in_loop(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Terminal:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def scene(self):
        return self.app.table.sitting.scene

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def until(self, check):
        deadline = time.monotonic() + 90
        while not check():
            assert self.app.is_running, self.app.return_value
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.02)

    async def shows(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))
        await self.pilot.pause(0)

    async def type(self, text):
        await self.press(*text, "enter")

    async def click(self, words):
        await self.shows(words)
        row = max(y for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(self.lines[row].index(words) + 1, row))

    def spot(self, place):
        return next(spot for spot in self.app.table.query(Spot) if spot.place == place)

    def drawn(self, widget):
        area = widget.region
        return "\n".join(line[area.x : area.right] for line in self.lines[area.y : area.bottom])

    async def played(self, deed):
        """Wait for `deed`, and then for the move that it makes."""
        version = self.scene.version
        await deed
        await self.until(lambda: self.scene.version > version)

    async def play(self, move):
        keys = [KEYS[place] for place in self.scene.places_of(move)]
        await self.played(self.press(*keys, *([] if "-b" in move else ["space"])))

    async def finish_round(self):
        while self.scene.status == "playing":
            await self.until(lambda: self.scene.legal or self.scene.status != "playing")
            if self.scene.legal:
                await self.play(greedy(self.scene.legal))


@asynccontextmanager
async def terminal(url, key=None, link=None, size=(80, 24), name=None):
    app = SkipBo(url, key or new_device_key(), link and Invitation.read(link), name)
    async with app.run_test(size=size) as pilot:
        yield Terminal(pilot)


@asynccontextmanager
async def seated(player, **options):
    """The terminal of somebody who has a game under way."""
    async with terminal(player.url, player.token, **options) as screen:
        await screen.until(lambda: screen.app.table and screen.scene.version)
        await screen.shows("Discards")
        yield screen


def new_table(url, *seats, **options):
    return Player.create(url, *seats, device=new_device_key(), **options)


def with_move(url, wanted, *seats, **options):
    """A player and a move of theirs that is `wanted`. Real tables cannot be seeded."""
    for _ in range(200):
        player = new_table(url, *(seats or ("human", "random")), **options)
        state = player.await_turn()
        if move := next((move for move in state["legal"] if wanted(move, state["view"])), None):
            return player, move
    raise AssertionError("no deal had such a move")
