"""Computer players. A bot is given a `View`, never a `Game`."""

from typing import TYPE_CHECKING, Protocol

from .names import BOT_NAMES, LEVELS

if TYPE_CHECKING:
    from ..view import View

__all__ = ["BOT_NAMES", "LEVELS", "Bot", "make_bot"]


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of `view.legal_moves()`, or its text."""


def make_bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot. With a seed, the same views get the same moves."""
    from .builtin import BuiltInBot  # loads Numba

    return BuiltInBot(name, seed)
