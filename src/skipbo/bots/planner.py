"""Planning a turn as far as it can be seen: to a discard, a stock card or an empty hand.

The search goes one card deeper at a time. Different orders of the same plays meet at the same
depth and are merged there. If a depth grows too wide, only its most promising steps go on.
"""

from typing import Any

import numpy as np

from ..kernel.chance import fraction, scramble
from ..kernel.jit import copy_record, inline, lowest_bit, part, wide
from ..kernel.layout import (
    EACH_KIND,
    FIRST_ENDING,
    FIRST_PILE_PLAY,
    KINDS,
    MOVE_COUNT,
    PASS,
    PILES,
    TABLE,
    WILD,
    WON,
    Array,
    Table,
)
from ..kernel.legal import legal_moves
from ..kernel.piles import held, one, partner_of
from ..kernel.play import place
from .features import TURNING_UP, moment_of, target_of
from .network import NETWORK, SUMS, evaluate, take_stock
from .reach import needed, steps_to

MAX_STEPS = 4096
MAX_LINES = 8
LONGEST_LINE = 160  # more cards than a side can ever have in sight
MEMO_SIZE = 1 << 16
NO_MOVE = 255
WORST = -1e9

# A step is worth this much more, when choosing which go on, for each card nearer the stock card.
NEARER_STOCK = 0.15
# A step's other discards are tried if its first comes this near to the best line.
WORTH_POLISHING = 0.3

# How hard to look: how many steps of a depth go on, how many cards deep, for how many steps every
# discard is tried. Then, in stock cards, how far each judgement may be blurred, and what a line
# gains for each card that it plays.
type Effort = tuple[int, int, int, float, float]

STEP = np.dtype(
    [
        ("table", TABLE),
        ("hand", np.int64),
        ("worth", np.float64),  # of ending the turn here with `ending`
        ("promise", np.float64),  # WORST once it has gone on, or if it cannot
        ("before", np.uint16),
        ("move", np.uint8),
        ("ending", np.uint8),
    ],
    align=True,
)
LINE = np.dtype(
    [("worth", np.float64), ("chance", np.float32), ("step", np.uint16), ("ending", np.uint8)],
    align=True,
)

PLANNER = np.dtype(
    [
        ("network", NETWORK),
        ("sums", SUMS),
        ("after", TABLE),
        ("searches", np.int64),
        ("eagerness", np.float64),
        ("line_count", np.int64),
        ("lines", LINE, MAX_LINES),  # the best found, best first
        ("merit", np.float64, MOVE_COUNT),  # of each discard, made at once
        ("memo", np.int64, MEMO_SIZE),
        ("steps", STEP, MAX_STEPS),
    ],
    align=True,
)

type Planner = Any


@inline
def position_key(table: Table, seat: int, hand: int) -> int:
    """The same for any two ways of playing the same cards this turn, on whichever piles."""
    heights = depths = 0
    partner = partner_of(table, seat)
    for pile in range(PILES):
        heights += one(table.height[pile])
        depths = depths << 8 | wide(table.discard_depth[seat, pile])
        depths = depths << 8 | wide(table.discard_depth[partner, pile])
    stocks = wide(table.stock_count[seat]) << 6 | wide(table.stock_count[partner])
    return scramble(scramble(scramble(depths) + hand) + (heights << 12 | stocks))


@inline
def is_new(planner: Planner, key: int) -> bool:
    """Whether this search meets `key` for the first time. Earlier searches leave no trace."""
    at, stamped = key & (MEMO_SIZE - 1), key + planner.searches
    known: bool = planner.memo[at] == stamped
    planner.memo[at] = stamped
    return not known


@inline
def distinct_plays(table: Table, hand: int) -> tuple[int, int]:
    """The legal plays from the hand and from piles, less those that another does as well."""
    from_hand, from_piles, _ = legal_moves(table, hand)
    piles = heights = 0
    for pile in range(PILES):
        height = wide(table.height[pile])
        piles |= wide(not heights >> height & 1) << pile  # one of each height
        heights |= 1 << height
        if held(hand, height + 1):  # no wild for a number that is in the hand
            from_hand &= ~(1 << (4 * WILD + pile))
    return from_hand & (piles * EACH_KIND), from_piles & (piles * EACH_KIND)


@inline
def next_play(plays: tuple[int, int]) -> tuple[int, tuple[int, int]]:
    """One of `distinct_plays`, stock cards first, and those that remain."""
    from_hand, from_piles = plays
    if from_piles:
        return FIRST_PILE_PLAY + lowest_bit(from_piles), (from_hand, from_piles & (from_piles - 1))
    return lowest_bit(from_hand), (from_hand & (from_hand - 1), from_piles)


@inline
def shows_a_card(table: Table, seat: int, hand: int) -> bool:
    """Whether the play just placed turns up a stock card or refills the hand."""
    refills: bool = hand == 0 and (table.draw_count > 0 or table.aside_count > 0)
    return refills or moment_of(table, seat) == TURNING_UP


@inline
def _distinct_endings(table: Table, hand: int) -> int:
    piles, seen_empty = 0, False
    for pile in range(PILES):
        empty = table.discard_depth[table.seat, pile] == 0
        piles |= wide(not (empty and seen_empty)) << pile
        seen_empty |= empty
    return legal_moves(table, hand)[2] & (piles * EACH_KIND | 1 << 4 * KINDS)


@inline
def _cards_built(table: Table) -> int:
    built = wide(table.aside_count)
    for pile in range(PILES):
        built += wide(table.height[pile])
    return built


@part
def _judge(planner: Planner, seat: int, at: int, ending: int, blur: float, dice: Array) -> float:
    """Judge the line that stops at a step, with or without an ending, and keep it if it is good."""
    table, hand = planner.after, planner.steps[at].hand
    copy_record(table, planner.steps[at].table)
    if ending != NO_MOVE:
        hand = place(table, hand, ending)
    worth = evaluate(planner.network, planner.sums, table, seat, hand)
    if blur:
        worth += blur * (fraction(dice) - 0.5)
    if planner.eagerness:
        worth += planner.eagerness * (_cards_built(table) - _cards_built(planner.steps[0].table))

    lines, rank = planner.lines, planner.line_count
    planner.line_count = min(rank + 1, MAX_LINES)
    while rank and lines[rank - 1].worth < worth:
        if rank < MAX_LINES:
            copy_record(lines[rank], lines[rank - 1])
        rank -= 1
    if rank < MAX_LINES:
        lines[rank].worth, lines[rank].step, lines[rank].ending = worth, at, ending
        lines[rank].chance = planner.sums.outputs[1]
    return worth


@part
def _try_endings(planner: Planner, seat: int, at: int, blur: float, dice: Array) -> None:
    step = planner.steps[at]
    endings = _distinct_endings(step.table, step.hand)
    while endings:
        ending = FIRST_ENDING + lowest_bit(endings)
        endings &= endings - 1
        if ending != step.ending:
            worth = _judge(planner, seat, at, ending, blur, dice)
            if at == 0:
                planner.merit[ending] = worth
    step.worth = WORST


@inline
def _likeliest_ending(planner: Planner, table: Table, seat: int, hand: int) -> int:
    """The discard that was best before any card was played, or one on a pile since emptied."""
    endings, first = _distinct_endings(table, hand), planner.steps[0].table
    likeliest, best = NO_MOVE, 2 * WORST
    while endings:
        ending = FIRST_ENDING + lowest_bit(endings)
        endings &= endings - 1
        merit, pile = planner.merit[ending], ending & 3
        if table.discard_depth[seat, pile] == 0 and first.discard_depth[seat, pile] > 0:
            merit += 0.1
        if merit > best:
            likeliest, best = ending, merit
    return likeliest


@inline
def _go_on(planner: Planner, seat: int, at: int, count: int, blur: float, dice: Array) -> int:
    """Add the steps that follow from one. Returns the new count, or 0 on finding a win."""
    before = planner.steps[at]
    before.promise = WORST
    plays = distinct_plays(before.table, before.hand)
    while (plays[0] or plays[1]) and count < MAX_STEPS:
        move, plays = next_play(plays)
        step = planner.steps[count]
        table = step.table
        copy_record(table, before.table)
        hand = step.hand = place(table, before.hand, move)
        if not is_new(planner, position_key(table, seat, hand)):
            continue
        step.before, step.move = at, move
        step.worth = step.promise = WORST
        if table.status == WON:
            planner.line_count = 0
            _judge(planner, seat, count, NO_MOVE, 0.0, dice)
            return 0
        if shows_a_card(table, seat, hand):
            _judge(planner, seat, count, NO_MOVE, blur, dice)
        else:
            step.ending = _likeliest_ending(planner, table, seat, hand)
            step.promise = -WORST  # holding only wilds that must be played, it has to go on
            if step.ending != NO_MOVE:
                step.worth = _judge(planner, seat, count, wide(step.ending), blur, dice)
                steps = steps_to(needed(table.height)[1], target_of(table, seat))
                step.promise = step.worth - NEARER_STOCK * steps
        count += 1
    return count


@part
def plan(planner: Planner, seen: Table, hand: int, effort: Effort, dice: Array) -> float:
    """Find the best lines for the seat whose turn it is. Returns the worth of the very best."""
    width, sight, polish, blur, planner.eagerness = effort
    seat, steps = wide(seen.seat), planner.steps
    take_stock(planner.sums, seen, hand)
    planner.searches += 1
    planner.line_count = 0
    copy_record(steps[0].table, seen)
    steps[0].hand, steps[0].promise, steps[0].ending = hand, 0.0, NO_MOVE
    for ending in range(FIRST_ENDING, PASS + 1):
        planner.merit[ending] = WORST
    _try_endings(planner, seat, 0, blur, dice)

    first, count, depth = 0, 1, 0
    while first < count and (depth < sight or planner.line_count == 0):
        end = count
        for _ in range(width):
            best = first
            for at in range(first + 1, end):
                best = at if steps[at].promise > steps[best].promise else best
            if steps[best].promise == WORST:
                break
            count = _go_on(planner, seat, best, count, blur, dice)
            if count == 0:
                return float(planner.lines[0].worth)
        first, depth = end, depth + 1

    for _ in range(polish):
        best = 0
        for at in range(1, count):
            best = at if steps[at].worth > steps[best].worth else best
        if steps[best].worth < planner.lines[0].worth - WORTH_POLISHING:
            break
        _try_endings(planner, seat, best, blur, dice)
    return float(planner.lines[0].worth)


@inline
def found_a_win(planner: Planner) -> bool:
    """Whether the latest plan's best line wins the round."""
    return bool(planner.steps[planner.lines[0].step].table.status == WON)


@inline
def write_line(planner: Planner, rank: int, moves: Array) -> int:
    """Write out the moves of one of the best lines. Returns how many there are."""
    line = planner.lines[rank]
    length, at = 0, wide(line.step)
    while at:
        length, at = length + 1, wide(planner.steps[at].before)
    at = wide(line.step)
    for index in range(length - 1, -1, -1):
        moves[index], at = planner.steps[at].move, wide(planner.steps[at].before)
    moves[length] = line.ending
    return length + wide(line.ending != NO_MOVE)
