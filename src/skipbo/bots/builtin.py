"""The built-in bots as Python objects."""

import threading

from ..errors import N_, IllegalMove, no_such_bot
from ..kernel.layout import Array
from ..moves import MOVES, Move
from ..observation import observation_of
from ..view import View
from .choose import choose_once
from .mind import new_brain, new_mind
from .names import BOT_NAMES, LEVELS

_this_thread = threading.local()


def thread_brain() -> Array:
    """This thread's BRAIN."""
    if not hasattr(_this_thread, "brain"):
        _this_thread.brain = new_brain()
    brain: Array = _this_thread.brain
    return brain


class BuiltInBot:
    """Cheap to make. It remembers its plan for the turn, so keep one for each seat if you can."""

    def __init__(self, name: str, seed: int | None = None) -> None:
        if name not in BOT_NAMES:
            raise no_such_bot(name, BOT_NAMES)
        self.name = name
        self._mind = new_mind(name, seed)

    def choose(self, view: View) -> Move:
        if view.result is not None or view.seat != view.current_seat:
            raise IllegalMove("not_your_turn", N_("it is not your turn"))
        brain = thread_brain() if self.name in LEVELS else None
        return MOVES[choose_once(self._mind, brain, *observation_of(view))]
