"""The process that a `py:MODULE:NAME` bot runs in, so that it can be stopped if it stalls."""

import json
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from functools import cache, reduce
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from ...game import Game
from ...view import View
from .. import Bot, make_bot
from .speaker import Player, speak

_shown: set[tuple[object, ...]] = set()


def main(module: str, name: str) -> None:
    questions, answers = _take_standard_streams()
    try:
        factory = _find(module, name)
    except Exception as error:
        answers.write(json.dumps({"error": _describe(error)}).encode() + b"\n")
        return
    _load_compiled_code()
    answers.write(b"{}\n")
    speak(lambda: _player(factory), questions, answers)


def _load_compiled_code() -> None:
    """Now, and not in the bot's time for its first move."""
    game = Game(seed=0)
    view = game.view(game.current_seat)
    Game.from_view(view, 0).play(view.legal_moves()[0])
    game.legal_moves()
    make_bot("greedy").choose(view)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the protocol's pipes from the bot: what it prints goes to standard error."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def _find(module: str, name: str) -> Callable[[], Bot]:
    sys.path.insert(0, str(Path.cwd()))
    if module.endswith(".py") and (file := Path(module)).is_file():
        sys.path.insert(0, str(file.resolve().parent))
        module = file.stem
    factory: object = reduce(getattr, name.split("."), import_module(module))
    if not callable(factory):
        raise TypeError(f"{name} is not a class or a function")
    return factory


def _player(factory: Callable[[], Bot]) -> Player:
    bot = cache(factory)  # made at the first move, so that a failure is that move's answer

    def answer(view: View, _legal: object) -> Mapping[str, object]:
        try:
            move: object = bot().choose(view)
        except Exception as error:
            _show_once(error)
            return {"error": _describe(error)}
        if not isinstance(move, str):
            return {"error": f"choose returned {move!r}, which is not a move"}
        return {"move": move}

    return answer


def _describe(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _show_once(error: Exception) -> None:
    """The bot's author needs its traceback, but not once a game."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    place = (type(error), *((frame.filename, frame.lineno) for frame in frames))
    if place not in _shown:
        _shown.add(place)
        print(*traceback.format_list(frames), _describe(error), sep="", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
