"""A game's record, from its table's log."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .table import MOVES, Entry, Json, Table
from .text import BOTS_BY_SEAT

if TYPE_CHECKING:
    from ..record import Record


def record_of(table: Table, game_log: Iterable[Entry]) -> Record:
    """A round is written only when its last move is reached, as it shows every card."""
    from ..record import FORMAT, VERSION, Record  # loads Numba

    rounds: list[Json] = []
    deal: Json = {}
    moves: list[Json] = []
    for _, _, kind, data, _ in game_log:
        if kind == "deal":
            deal, moves = data, []
        elif kind == "undo":
            moves.pop()
        elif kind in MOVES:
            moves.append(data)
        if kind == "finish":
            rounds.append(
                {
                    "dealer": deal["dealer"],
                    "deck": deal["deck"],
                    "shuffles": [move["shuffle"] for move in moves if "shuffle" in move],
                    "moves": [move["move"] for move in moves],
                    "result": {key: data["score"][key] for key in ("winner", "blocked", "points")},
                }
            )
    names = [
        seat.name or (f"{BOTS_BY_SEAT[at]} ({seat.level})" if seat.level else f"Seat {at + 1}")
        for at, seat in enumerate(table.seats)
    ]
    header = {"format": FORMAT, "version": VERSION, "rules": table.rules.to_json()}
    return Record.from_json(header | {"names": names, "rounds": rounds})
