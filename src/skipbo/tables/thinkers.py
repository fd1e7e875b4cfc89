"""The threads on which bots think."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from ..bots import make_bot
from .warming import WarmUp

if TYPE_CHECKING:
    from ..game import Game

SLOW_LEVELS = ("master",)


class Lane:
    def __init__(self, name: str, most_threads: int, *, gives_way: bool) -> None:
        spare_cores = max((os.process_cpu_count() or 1) - 1, 1)
        start = _give_way if gives_way else None
        self._pool = ThreadPoolExecutor(min(spare_cores, most_threads), name, start)
        self.jobs = 0  # running or waiting

    async def run[*Args, T](self, work: Callable[[*Args], T], *args: *Args) -> T:
        self.jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, *args)
        finally:
            self.jobs -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Thinkers:
    """Deep searches and advice have lanes of their own, so that nothing else queues behind them."""

    def __init__(self) -> None:
        self.warm_up = WarmUp()
        self.quick = Lane("bot", 4, gives_way=False)
        self.deep = Lane("deep-bot", 8, gives_way=True)
        self.advice = Lane("advice", 4, gives_way=True)

    async def play_turn(self, game: Game, level: str) -> list[Game]:
        """The position after each move of the rest of the current turn."""
        await self.warm_up.bots.reached()
        lane = self.deep if level in SLOW_LEVELS else self.quick
        return await lane.run(_play_turn, game.copy(), level)

    def close(self) -> None:
        for lane in (self.quick, self.deep, self.advice):
            lane.close()


def _give_way() -> None:
    """When cores are scarce, people's moves come first. Only Linux ranks threads this way."""
    if sys.platform == "linux":
        os.nice(5)


def _play_turn(game: Game, level: str) -> list[Game]:
    bot, seat, positions = make_bot(level), game.current_seat, []
    while game.result is None and game.current_seat == seat:
        move = bot.choose(game.view(seat))
        game = game.copy()
        game.play(move)
        positions.append(game)
    return positions
