"""Getting the compiled rules, bots and coach ready, while the server is already answering."""

import asyncio
import gc
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

from ..bots import BOT_NAMES, make_bot
from ..rules import Rules


class Stage:
    """Reached on one thread, and awaited on another."""

    def __init__(self) -> None:
        self._future: Future[None] = Future()
        self.is_reached = False

    def reach(self) -> None:
        if not self.is_reached:
            self.is_reached = True
            self._future.set_result(None)

    def fail(self, error: Exception) -> None:
        if not self.is_reached:
            self._future.set_exception(error)

    async def reached(self) -> None:
        if not self.is_reached:
            await asyncio.shield(asyncio.wrap_future(self._future))


class WarmUp:
    def __init__(self) -> None:
        self.rules, self.bots, self.coach = Stage(), Stage(), Stage()

    def start(self, on_compiling: Callable[[], None]) -> None:
        threading.Thread(target=self._run, args=[on_compiling], daemon=True).start()

    def _run(self, on_compiling: Callable[[], None]) -> None:
        try:
            self._load_or_compile(cache(on_compiling))  # so that it is said once
        except Exception as error:
            for stage in (self.rules, self.bots, self.coach):
                stage.fail(error)
            raise

    def _load_or_compile(self, on_compiling: Callable[[], None]) -> None:
        if not (_without_compiling(_exercise_rules) and _without_compiling(exercise_bots)):
            on_compiling()
            with _compiling_elsewhere(exercise_bots):
                _exercise_rules()
                self.rules.reach()
            exercise_bots()
        self.bots.reach()
        self.rules.reach()
        if not _without_compiling(exercise_coach):
            on_compiling()
            with _compiling_elsewhere(exercise_coach):
                pass
            exercise_coach()
        gc.freeze()  # or each full collection would walk all of Numba, and stall every table
        self.coach.reach()


class _NotOnDisk(BaseException):
    pass


def _without_compiling(exercise: Callable[[], None]) -> bool:
    """Whether all that `exercise` needs was on disk. Only Numba knows which files are stale."""
    from numba.core import event

    this_thread = threading.get_ident()

    class Objector(event.Listener):  # type: ignore[misc]
        def on_start(self, event: Any) -> None:
            if threading.get_ident() == this_thread:
                raise _NotOnDisk

        def on_end(self, event: Any) -> None:
            pass

    try:
        with event.install_listener("numba:compile", Objector()):
            exercise()
    except _NotOnDisk:
        return False
    return True


def _compiling_elsewhere(exercise: Callable[[], None]) -> AbstractContextManager[object]:
    """Another process uses another core, leaves this one's GIL alone and takes its memory along.

    The end of the block waits for it.
    """
    from ..kernel.jit import cache_folder

    if cache_folder() is None:
        return nullcontext()
    script = f"import {__name__} as warming; warming.{exercise.__name__}()"
    quiet = subprocess.DEVNULL
    return subprocess.Popen([sys.executable, "-Pc", script], stdout=quiet, stderr=quiet)


def _exercise_rules() -> None:
    """Reach every compiled call that a table makes, so that none compiles on the event loop."""
    from ..game import Game

    # With so few cards to draw there will be a shuffle, as well as a score.
    game = Game(Rules(4), seed=0)
    game.view(game.current_seat).legal_moves()
    while game.result is None:
        game.play(game.legal_moves()[0])


def exercise_bots() -> None:
    from ..game import Game

    game = Game(seed=0)
    for level in BOT_NAMES:
        make_bot(level).choose(game.view(game.current_seat))


def exercise_coach() -> None:
    from ..coach import hint
    from ..game import Game

    game = Game(seed=0)
    hint(game.view(game.current_seat))
