"""The best line for a seat, from its view alone."""

from dataclasses import dataclass

from ..bots.levels import MASTER_BUDGET
from ..errors import N_, IllegalMove
from ..moves import Move
from ..observation import observation_of
from ..view import View
from .position import Position
from .reasons import Reason, reason_for
from .search.calls import Depth, verdict_on

DEPTH = Depth(race_budget=3 * MASTER_BUDGET)


@dataclass(frozen=True, slots=True)
class Hint:
    """`moves` run up to the next unseen card, and `cards` are the cards that they move."""

    moves: tuple[Move, ...]
    cards: tuple[int | None, ...]
    reason: Reason


def hint(view: View) -> Hint:
    if view.result is not None or view.seat != view.current_seat:
        raise IllegalMove("not_your_turn", N_("it is not your turn"))
    observation = observation_of(view)
    verdict, start = verdict_on(observation, (), DEPTH), Position(observation, view.current_seat)
    reason = reason_for(start, verdict.best, sure_win=verdict.sure_win)
    return Hint(verdict.best, start.cards(verdict.best), reason)
