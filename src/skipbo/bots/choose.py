"""Every built-in bot's move comes from `choose`: at the table, in the arena, in environments."""

from ..kernel.chance import scramble
from ..kernel.jit import copy_record, inline, jit, part, wide
from ..kernel.layout import PILES, Array, Table
from ..kernel.legal import legal_moves
from ..kernel.play import place
from .levels import think
from .mind import REMEMBERED, Brain, Mind
from .names import GREEDY, RANDOM
from .planner import position_key
from .simple import greedy_move, random_move


@inline
def begin(mind: Mind, seed: int) -> None:
    """Make a mind ready for a new round, so that its play depends on `seed` and nothing earlier."""
    mind.dice[0] = seed
    mind.played = mind.length = 0


@inline
def _fingerprint(table: Table, hand: int) -> int:
    mark = scramble(position_key(table, wide(table.seat), hand) + table.fits) + wide(table.seat)
    for seat in range(wide(table.players)):
        tops = wide(table.draw_count) << 4 | wide(table.stock_top[seat])
        for pile in range(PILES):
            tops = tops << 4 | wide(table.discard_top[seat, pile])
        mark = scramble(mark + tops)
    return mark


@part
def _planned_move(mind: Mind, brain: Brain, seen: Table, hand: int) -> int:
    """Go on with the line in mind if the position is the one expected, or else think."""
    if mind.played == mind.length or mind.expected != _fingerprint(seen, hand):
        moves, length = think(brain, wide(mind.level), seen, hand, mind.dice)
        mind.played, mind.length = 0, min(length, REMEMBERED)
        for at in range(wide(mind.length)):
            mind.line[at] = moves[at]
    move, after = wide(mind.line[mind.played]), brain.planner.after
    mind.played += 1
    copy_record(after, seen)
    mind.expected = _fingerprint(after, place(after, hand, move))
    return move


@inline
def choose(mind: Mind, brains: Array | None, seen: Table, hand: int) -> int:
    """The move of the seat whose turn it is, from its observation alone."""
    if brains is not None and mind.level > GREEDY:
        return _planned_move(mind, brains[0], seen, hand)
    if mind.level == RANDOM:
        return random_move(legal_moves(seen, hand), mind.dice)
    return greedy_move(legal_moves(seen, hand), mind.dice)


@jit
def choose_once(minds: Array, brains: Array | None, tables: Array, hand: int) -> int:
    return choose(minds[0], brains, tables[0], hand)
