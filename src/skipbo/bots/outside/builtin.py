"""A built-in bot as an outside program."""

import zlib
from collections.abc import Iterable, Mapping
from typing import BinaryIO

from ...errors import N_, Refusal
from ...moves import Move
from ...view import View
from .. import Bot, make_bot
from .speaker import speak


def speak_as(name: str, seed: int | None, lines: Iterable[bytes], output: BinaryIO) -> None:
    make_bot(name)  # to refuse an unknown name before any input
    speak(lambda: _Player(name, seed), lines, output)


class _Player:
    def __init__(self, name: str, seed: int | None) -> None:
        self._name, self._seed = name, seed
        self._bot: Bot | None = None

    def __call__(self, view: View, legal: object) -> Mapping[str, object]:
        if self._bot is None:
            # Luck of its own in each round, which does not depend on the rounds before.
            opening = zlib.crc32(repr((view.hand, view.players)).encode())
            seed = None if self._seed is None else self._seed << 32 | opening
            self._bot = make_bot(self._name, seed)
        return {"move": _listed(Move(self._bot.choose(view)), legal)}


def _listed(move: Move, legal: object) -> Move:
    """`move` if the sender allows it, else the first that it does: it may have unstated rules."""
    if legal is None:
        return move
    if not isinstance(legal, list) or not legal:
        raise Refusal("legal", N_('"legal" must list at least one move'))
    if move in legal:
        return move
    moves = [Move(text) for text in legal]
    return move if move in moves else moves[0]
