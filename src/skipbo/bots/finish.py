"""Finding a win that can be forced this turn, whichever stock cards turn up.

The planner may miss one, as it does not try every line. This does, depth first: at a play one
winning choice is enough, and at a face-down stock card every unseen card must win.
"""

import numpy as np

from ..kernel.jit import copy_record, inline, lowest_bit, part, wide
from ..kernel.layout import (
    FACE_DOWN,
    HAND_SIZE,
    KINDS,
    MAX_SHUFFLES,
    TABLE,
    WON,
    Array,
    Table,
)
from ..kernel.observe import count_unseen
from ..kernel.piles import partner_of, side_of
from ..kernel.play import place
from .planner import (
    LONGEST_LINE,
    MEMO_SIZE,
    NO_MOVE,
    Planner,
    distinct_plays,
    next_play,
    position_key,
)

MOST_FACE_DOWN = 2  # with more, a sure win takes a fantastic hand
# Positions to try before giving up, when no stock card is face down and when some are.
PATIENCE = 6_000_000
PATIENCE_FACE_DOWN = 100_000

FORK = np.dtype(
    [
        ("table", TABLE),
        ("hand", np.int64),
        ("untried", np.int64, 2),  # plays, or the cards that may turn up
        ("move", np.uint8),
    ],
    align=True,
)
MAX_FORKS = LONGEST_LINE + MOST_FACE_DOWN + 2


@inline
def _turning_up(table: Table, seat: int) -> int:
    """Whose stock card is about to turn up, or -1."""
    partner = partner_of(table, seat)
    if table.stock_top[seat] == FACE_DOWN:
        return seat
    return partner if table.stock_top[partner] == FACE_DOWN else -1


@inline
def _key(planner: Planner, table: Table, seat: int, hand: int) -> int:
    tops = wide(table.stock_top[seat]) << 4 | wide(table.stock_top[partner_of(table, seat)])
    key: int = position_key(table, seat, hand | tops << 4 * KINDS)
    return key


@inline
def _refill_blocks(table: Table, hand: int) -> bool:
    """Rule 18. Otherwise a refill can only help, so the search goes on without its cards."""
    short: bool = hand == 0 and table.draw_count < HAND_SIZE and table.aside_count > 0
    return short and table.shuffles == MAX_SHUFFLES


@part
def winning_move(planner: Planner, forks: Array, seen: Table, hand: int) -> int:
    """The first move of a forced win, or NO_MOVE."""
    seat = wide(seen.seat)
    partner = partner_of(seen, seat)
    face_up = wide(seen.stock_count[seat] > 0)
    face_up += wide(partner != seat and seen.stock_count[partner] > 0)
    face_down = wide(seen.side_count[side_of(seen, seat)]) - face_up
    if face_down > MOST_FACE_DOWN:
        return NO_MOVE
    count_unseen(seen, hand, planner.sums.odds)
    unseen = 0
    for card in range(KINDS):
        unseen |= wide(planner.sums.odds[card] > 0) << card

    planner.searches += 1
    copy_record(forks[0].table, seen)
    forks[0].hand = hand
    forks[0].untried[0], forks[0].untried[1] = distinct_plays(seen, hand)
    depth, wins = 0, False  # `wins` tells of the fork that was left last
    for _ in range(PATIENCE_FACE_DOWN if face_down else PATIENCE):
        fork = forks[depth]
        owner = _turning_up(fork.table, seat)
        settled = wins if owner < 0 else not wins
        if settled or not (fork.untried[0] or fork.untried[1]):
            if depth == 0:
                break
            if not wins:
                key = _key(planner, fork.table, seat, fork.hand)
                planner.memo[key & (MEMO_SIZE - 1)] = key + planner.searches
            depth -= 1
            continue

        after = forks[depth + 1]
        copy_record(after.table, fork.table)
        if owner < 0:
            fork.move, rest = next_play((fork.untried[0], fork.untried[1]))
            fork.untried[0], fork.untried[1] = rest
            after.hand = place(after.table, fork.hand, wide(fork.move))
        else:
            after.table.stock_top[owner], after.hand = lowest_bit(fork.untried[0]), fork.hand
            fork.untried[0] &= fork.untried[0] - 1

        wins = after.table.status == WON
        key = _key(planner, after.table, seat, after.hand)
        lost = planner.memo[key & (MEMO_SIZE - 1)] == key + planner.searches
        if wins or lost or _refill_blocks(after.table, after.hand):
            continue
        depth, wins = depth + 1, _turning_up(after.table, seat) >= 0
        plays = (unseen, 0) if wins else distinct_plays(after.table, after.hand)
        after.untried[0], after.untried[1] = plays
    return wide(forks[0].move) if wins and depth == 0 else NO_MOVE
