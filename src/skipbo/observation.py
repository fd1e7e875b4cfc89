"""Between a `View` and the kernel's observation: a table and one hand."""

from functools import lru_cache
from typing import Any

import numpy as np

from .errors import N_, BadCards
from .kernel import layout
from .kernel.calls import moves_in_sight
from .kernel.layout import FACE_DOWN, NO_CARD, PILES, Array
from .kernel.sheet import END, PLAYER_PARTS, SHARED_PARTS, read_sheet
from .moves import MOVES, Move
from .rules import Rules, is_whole
from .view import PlayerView, View

_END = bytes([END])
_CARDS = bytes(range(layout.KINDS))


@lru_cache(maxsize=256)
def _bare_table(rules: Rules) -> bytes:
    table = np.zeros(1, layout.TABLE)
    for option in ("players", "sides", "discard_wilds", "open_discards"):
        table[option] = getattr(rules, option)
    return table.tobytes()


def table_for(rules: Rules) -> Array:
    """One TABLE with these rules set and no cards."""
    return np.frombuffer(bytearray(_bare_table(rules)), layout.TABLE)


def round_for(rules: Rules) -> Array:
    """One ROUND with these rules set, ready to be dealt."""
    raw = bytearray(_bare_table(rules).ljust(layout.ROUND.itemsize, b"\0"))
    return np.frombuffer(raw, layout.ROUND)


def view_of(sheet: bytes, seat: int | None, rules: Rules, **rest: Any) -> View:
    """The view that a kernel sheet describes. `rest` is what the kernel does not keep."""
    parts: list[tuple[Any, ...]] = list(map(tuple, sheet.split(_END)))
    if not rules.open_discards:
        for at in range(SHARED_PARTS, len(parts) - 1):
            if (at - SHARED_PARTS) % PLAYER_PARTS:
                parts[at] = tuple([None if card == FACE_DOWN else card for card in parts[at]])
    players = []
    for at in range(SHARED_PARTS, len(parts) - 1, PLAYER_PARTS):
        counts = parts[at]
        top = None if counts[0] == NO_CARD else counts[0]
        discards = tuple(parts[at + 1 : at + PLAYER_PARTS])
        players.append(PlayerView(top, counts[1], counts[2], discards, counts[3:]))
    current_seat, draw_count, passes, shuffles = parts[0]
    view = View(
        seat,
        parts[1],
        tuple(parts[3:SHARED_PARTS]),
        parts[2],
        draw_count,
        tuple(players),
        rules,
        current_seat,
        passes=passes,
        shuffles=shuffles,
        **rest,
    )
    object.__setattr__(view, "_sheet", sheet)
    return view


def observation_of(view: View) -> tuple[Array, int]:
    """The view as one TABLE and a hand. The kernel checks nothing, so this checks everything."""
    try:
        sheet = view._sheet or _sheet_of(view)
    except TypeError, ValueError:
        sheet = None
    if sheet is None:
        raise BadCards("view", N_("no game of Skip-Bo can look like this view"))
    table = table_for(view.rules)
    return table, read_sheet(sheet, table)


def moves_in(table: Array, hand: int) -> list[Move]:
    """The legal moves of the seat whose turn it is in an observation."""
    codes = np.empty(layout.MOVE_COUNT, np.uint8)
    return [MOVES[code] for code in codes[: moves_in_sight(table, hand, codes)].tobytes()]


def _sheet_of(view: View) -> bytes | None:
    rules, seat = view.rules, view.seat
    building = [bytes(pile) for pile in view.building]
    shared = [bytes(view.hand), bytes(view.completed), *building]
    parts = [bytes((view.current_seat, view.draw_count, view.passes, view.shuffles)), *shared]
    face_up, face_down = b"".join(shared), view.draw_count
    for other, (top, stock, hand, discards, heights) in enumerate(view.players):
        if (
            (top is None) != (stock == 0)
            or hand > layout.HAND_SIZE
            or not len(discards) == len(heights) == PILES
            or max(heights) >= layout.HIGHEST
            or (other == seat and hand != len(view.hand))
        ):
            return None
        parts.append(bytes((NO_CARD if top is None else top, stock, hand, *heights)))
        if top is not None:
            face_up += bytes((top,))
        face_down += max(stock - 1, 0) + (0 if other == seat else hand)
        for pile in discards:
            hidden = 0 if rules.open_discards else pile[:-1].count(None)
            shown = bytes(pile[hidden:])  # type: ignore[arg-type]
            parts.append(bytes((FACE_DOWN,)) * hidden + shown)
            face_up += shown
            face_down += hidden
    possible = (
        len(view.players) == rules.players > view.current_seat
        and (is_whole(seat, 0, rules.players - 1) or (seat is None and not view.hand))
        and len(building) == PILES
        and all(len(pile) < layout.HIGHEST for pile in building)
        and all(card in (0, number) for pile in building for number, card in enumerate(pile, 1))
        and view.passes < rules.players
        and view.shuffles <= layout.MAX_SHUFFLES
        and sum(player.stock_count for player in view.players) <= layout.MAX_STOCKS
        and len(face_up) + face_down <= layout.DECK_SIZE
        and not face_up.translate(None, _CARDS)
        and face_up.count(layout.WILD) <= layout.WILD_COPIES
        and max(map(face_up.count, _CARDS[1:])) <= layout.COPIES
    )
    return _END.join([*parts, b""]) if possible else None
