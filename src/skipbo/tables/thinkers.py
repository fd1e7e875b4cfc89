"""The threads on which bots think, and their warming up."""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from .. import bots
from ..rules import Rules

if TYPE_CHECKING:
    from ..game import Game

SLOW_LEVELS = ("master",)


class Thinkers:
    """Deep searches have a lane of their own, so that nothing else ever queues behind one."""

    def __init__(self) -> None:
        spare_cores = max((os.process_cpu_count() or 1) - 1, 1)
        self._quick = ThreadPoolExecutor(min(spare_cores, 4), "bot")
        self._slow = ThreadPoolExecutor(min(spare_cores, 8), "deep-bot")
        self.slow_jobs = 0
        self._rules_ready: Future[None] = Future()
        self._bots_ready: Future[None] = Future()

    def warm_up(self, on_compiling: Callable[[], None]) -> None:
        threading.Thread(target=self._warm_up, args=[on_compiling], daemon=True).start()

    def _warm_up(self, on_compiling: Callable[[], None]) -> None:
        try:
            compiler = None
            if not is_warm():
                on_compiling()
                compiler = _compile_bots_elsewhere()
            _exercise_rules()
            self._rules_ready.set_result(None)
            if compiler:
                compiler.wait()
            exercise_bots()
            self._bots_ready.set_result(None)
        except Exception as error:
            for ready in (self._rules_ready, self._bots_ready):
                if not ready.done():
                    ready.set_exception(error)
            raise

    @property
    def are_ready(self) -> bool:
        return self._bots_ready.done() and not self._bots_ready.exception()

    async def rules_ready(self) -> None:
        await _wait_for(self._rules_ready)

    async def run[*Args, T](self, work: Callable[[*Args], T], *args: *Args, slow: bool) -> T:
        self.slow_jobs += slow
        try:
            await _wait_for(self._bots_ready)
            lane = self._slow if slow else self._quick
            return await asyncio.get_running_loop().run_in_executor(lane, work, *args)
        finally:
            self.slow_jobs -= slow

    def close(self) -> None:
        for lane in (self._quick, self._slow):
            lane.shutdown(wait=False, cancel_futures=True)


async def _wait_for(ready: Future[None]) -> None:
    if not ready.done():
        await asyncio.shield(asyncio.wrap_future(ready))
    ready.result()


def play_turn(game: Game, level: str) -> list[Game]:
    """The position after each move of the rest of the current turn."""
    bot, seat, positions = bots.make_bot(level), game.current_seat, []
    while game.result is None and game.current_seat == seat:
        move = bot.choose(game.view(seat))
        game = game.copy()
        game.play(move)
        positions.append(game)
    return positions


def is_warm() -> bool:
    """Whether an earlier run has left the compiled rules and bots on disk."""
    from ..kernel.jit import is_compiled

    return is_compiled() and is_compiled(Path(bots.__file__).parent)


def _compile_bots_elsewhere() -> subprocess.Popen[bytes] | None:
    """Another process uses another core, leaves this one's GIL alone and takes its memory along."""
    from ..kernel.jit import cache_folder

    if cache_folder() is None:
        return None
    script = f"from {__name__} import exercise_bots; exercise_bots()"
    quiet = subprocess.DEVNULL
    return subprocess.Popen([sys.executable, "-Pc", script], stdout=quiet, stderr=quiet)


def _exercise_rules() -> None:
    """Reach every compiled call that a table makes, so that none compiles on the event loop."""
    from ..game import Game

    # With so few cards to draw there will be a shuffle, as well as a score.
    game = Game(Rules(4), seed=0)
    game.view(0)
    while game.result is None:
        game.play(game.legal_moves()[0])


def exercise_bots() -> None:
    from ..game import Game

    play_turn(Game(seed=0), "medium")
