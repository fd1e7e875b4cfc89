"""The card game Skip-Bo. Start with `Game` and `Rules`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import BadCards, BadRecord, BadRules, IllegalMove, Refusal, UnreadableMove
    from .events import Event
    from .game import Game
    from .match import Match
    from .moves import Move
    from .record import Record
    from .result import Result
    from .rules import Rules
    from .view import PlayerView, View

__all__ = [
    "BadCards",
    "BadRecord",
    "BadRules",
    "Event",
    "Game",
    "IllegalMove",
    "Match",
    "Move",
    "PlayerView",
    "Record",
    "Refusal",
    "Result",
    "Rules",
    "UnreadableMove",
    "View",
]

# Imported on first use, so that `skipbo --help` does not wait for Numba.
_HOMES = ("errors", "rules", "moves", "result", "events", "view", "game", "match", "record")


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        module = import_module(f".{home}", __name__)
        if hasattr(module, name):
            return globals().setdefault(name, getattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
