"""Getting the compiled rules and bots ready, while the server is already answering."""

import asyncio
import gc
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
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
        self.rules, self.bots = Stage(), Stage()

    def start(self, on_compiling: Callable[[], None]) -> None:
        threading.Thread(target=self._run, args=[on_compiling], daemon=True).start()

    def _run(self, on_compiling: Callable[[], None]) -> None:
        try:
            self._load_or_compile(on_compiling)
        except Exception as error:
            self.rules.fail(error)
            self.bots.fail(error)
            raise

    def _load_or_compile(self, on_compiling: Callable[[], None]) -> None:
        if not (_without_compiling(_exercise_rules) and _without_compiling(exercise_bots)):
            on_compiling()
            compiler = _compile_bots_elsewhere()
            _exercise_rules()
            self.rules.reach()
            if compiler:
                compiler.wait()
            exercise_bots()
        gc.freeze()  # or each full collection would walk all of Numba, and stall every table
        self.bots.reach()
        self.rules.reach()


class _NotOnDisk(BaseException):
    pass


def _without_compiling(exercise: Callable[[], None]) -> bool:
    """Whether all that `exercise` needs was on disk. Only Numba knows which files are stale."""
    from numba.core import event

    this_thread = threading.get_ident()

    class Objector(event.Listener):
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
    game.view(game.current_seat).legal_moves()
    while game.result is None:
        game.play(game.legal_moves()[0])


def exercise_bots() -> None:
    from ..game import Game

    game = Game(seed=0)
    for level in BOT_NAMES:
        make_bot(level).choose(game.view(game.current_seat))
