"""A round cut into decisions. Each runs from one unseen card to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from ..game import Game
from ..kernel.layout import Array
from ..moves import Move
from ..observation import observation_of
from .search.calls import Observation


class Decision(NamedTuple):
    at: int  # how many moves came before it
    turn: int  # the round's, from 1
    seat: int
    seen: Observation
    line: tuple[Move, ...]


class Reveal(NamedTuple):
    """Cards turned up or drawn. `before` and `after` are the whole round, hidden cards and all."""

    at: int  # how many moves have been made once they show
    seat: int
    from_stock: bool
    before: Array
    move: Move | None  # None for the deal
    after: Array
    reshuffled: bool


def walk(finished: Game) -> Iterator[Decision | Reveal]:
    """Plays that an unfinished round breaks off in are no decision yet."""
    game = finished.at(0)
    dealt = game.state.copy()
    yield Reveal(0, game.current_seat, False, dealt, None, dealt, False)
    moves, start, turn, reshuffled = finished.moves, 0, 1, False
    seen = observation_of(game.view(game.current_seat))
    for index, move in enumerate(moves):
        seat, before, shuffle = game.current_seat, game.state.copy(), finished.shuffle_of(index)
        game.play(move, shuffle=shuffle)
        shown = {event.type for event in game.events_of(index)} & {"flip", "draw"}
        if shown or move.ends_turn or game.result:
            yield Decision(start, turn, seat, seen, tuple(moves[start : index + 1]))
            start, turn = index + 1, turn + move.ends_turn
            seen = observation_of(game.view(game.current_seat))
        if shown:
            after = game.state.copy()
            yield Reveal(start, game.current_seat, "flip" in shown, before, move, after, reshuffled)
        reshuffled |= shuffle is not None
