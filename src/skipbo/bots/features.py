"""What the network is told about a position: a list of rows, each one a fact that holds.

A position is judged for the seat that has just moved, where it can plan no further: its turn has
ended, or it is about to turn up a stock card or refill its hand. Numbers wrap, so a card is
described by its distance from the stock cards and the building piles, not by its face.
Changing anything here calls for new weights.
"""

import math

import numpy as np

from ..kernel.jit import count_bits, inline, lowest_bit, wide
from ..kernel.layout import FACE_DOWN, HIGHEST, KINDS, NO_CARD, PILES, WILD, Array, Table
from ..kernel.observe import count_unseen
from ..kernel.piles import held, kinds_held, left_of, partner_of, side_of
from .reach import (
    Discards,
    as_set,
    card_at,
    gaps_to,
    is_number,
    lacked_for,
    needed,
    numbers_in,
    numbers_reached,
    numbers_showing,
    reach,
    run_up,
    side_discards,
    steps_to,
    upper_cards,
)

TURN_ENDED, TURNING_UP, REFILLING = range(3)
SITUATIONS = 9  # those three, for two players, more players and teams
SLOTS = 112
ROWS = 1  # row 0 says nothing, and fills unused slots


def _fact(*sizes: int) -> Array:
    """Reserve a row for each combination of up to four small numbers."""
    global ROWS
    first, ROWS = ROWS, ROWS + math.prod(sizes)
    return np.array([first, *sizes, 1, 1, 1][:5])


@inline
def _row(fact: Array, a: int, b: int = 0, c: int = 0, d: int = 0) -> int:
    """The row for these numbers. One too large counts as the largest."""
    row: int = min(a, fact[1] - 1) * fact[2] + min(b, fact[2] - 1)
    row = (row * fact[3] + min(c, fact[3] - 1)) * fact[4] + min(d, fact[4] - 1)
    return wide(fact[0] + row)


def _distance(origin: int, card: int) -> int:
    if not 1 <= card <= HIGHEST:
        return HIGHEST if card == WILD else card
    return (card - origin) % HIGHEST if 1 <= origin <= HIGHEST else FACE_DOWN


# How far a card lies above another: 0 to 11, or 12 for a wild, 13 for none, 14 if unknown.
ABOVE = np.array(
    [[_distance(origin, card) for card in range(16)] for origin in range(16)], np.uint8
)
# Counts on a coarser scale, fine where they are small.
COARSE = np.searchsorted([1, 2, 3, 5, 7, 10, 14, 19, 26, 40], np.arange(256), "right").astype("u1")

# How the two stock cards lie: 0 to 11 apart, or only mine, only theirs or neither is a number.
FRAMES = 15

SEATING = _fact(3, 7, 2)
STOCK_LEFT = _fact(41)
RIVAL_LEFT = _fact(41)
ENDGAME = _fact(9, 9)
LEAD = _fact(37, 4)
SUPPLY = _fact(11, 4)
WILD_SUPPLY = _fact(8, 4)
STALLING = _fact(11, 2)
BUILDING = _fact(FRAMES, 12)
BUILT = _fact(12, 12)
PILES_BELOW_MINE = _fact(12, 12)
PILES_BELOW_THEIRS = _fact(12, 12)

HAND_SIZE = _fact(6, 4, 2, 2)
HAND_CARD = _fact(FRAMES, 12, 2)
HAND_CARD_NEAR = _fact(12, 2, 2, 2)
MY_WAY = _fact(12, 6, 2)
MY_LACK = _fact(6, 4, 5, 2)
MY_OUTS = _fact(4, 8)
MY_HOPE = _fact(6, 6, 3)
MY_RUN_UP = _fact(64, 2)
MY_FAR_RUN_UP = _fact(64)
MY_RANGE = _fact(13, 6, 3)
MY_VARIETY = _fact(13, 11)
MY_BLOCK = _fact(5, 5, 2)

MY_TOP = _fact(FRAMES, 14)
MY_TOP_TWO = _fact(14, 14, 2)
MY_NEXT_TWO = _fact(14, 14)
MY_ORDER = _fact(15, 15)
MY_DEPTH = _fact(8, 15)
MY_TOP_NEAR = _fact(10, 10, 2)

THEIR_TOP = _fact(FRAMES, 14)
THEIR_TOP_TWO = _fact(15, 15)
THEIR_ORDER = _fact(15, 7)
THEIR_WAY = _fact(12, 6)
THEIR_LACK = _fact(5, 5, 4, 2)
THEIR_OUTS = _fact(4, 8)
THEIR_HOPE = _fact(6, 6, 3)
THEIR_RUN_UP = _fact(64)
THEIR_RANGE = _fact(13, 6)
THEIR_THREAT = _fact(8, 5)
THEIR_BLOCK = _fact(5, 5)

ROLES = 5  # second, third or fourth after me; just before me; my partner
OTHER_THREAT = _fact(ROLES, 5, 9)
OTHER_STOCK = _fact(ROLES, 15)
OTHER_WAY = _fact(ROLES, 12)
PARTNER_TOP = _fact(14, 2)
PARTNER_LACK = _fact(6, 4, 3)


@inline
def count_cards(seen: Table, hand: int, odds: Array) -> None:
    """The chance, in 400ths, that an unseen card is each kind. It holds for a whole plan."""
    count_unseen(seen, hand, odds)
    total = 0
    for card in range(KINDS):
        total += odds[card]
    for card in range(KINDS):
        odds[card] = 400 * odds[card] // max(total, 1)


@inline
def _outs(odds: Array, gaps: int) -> int:
    """On a scale of 0 to 7, how likely a drawn card is to fill one of the first two gaps."""
    first = lowest_bit(gaps | 1 << (HIGHEST - 1))
    rest = gaps & (gaps - 1)
    second = lowest_bit(rest) if rest else first
    chance: int = odds[WILD] + (odds[first + 1] + odds[second + 1]) // 2
    return max(0, (chance - 46) // 7)


@inline
def target_of(table: Table, seat: int) -> int:
    """The stock card that a seat plays for: its own, or when that is gone its partner's."""
    card = wide(table.stock_top[seat])
    return wide(table.stock_top[partner_of(table, seat)]) if card == NO_CARD else card


@inline
def moment_of(table: Table, seat: int) -> int:
    if table.seat != seat:
        return TURN_ENDED
    own, partners = table.stock_top[seat], table.stock_top[partner_of(table, seat)]
    return TURNING_UP if own == FACE_DOWN or partners == FACE_DOWN else REFILLING


@inline
def situation_of(table: Table, seat: int) -> int:
    company = 2 if table.sides != table.players else wide(table.players > 2)
    return 3 * company + moment_of(table, seat)


@inline
def _describe_race(table: Table, seat: int, odds: Array, slots: Array) -> None:
    side = side_of(table, seat)
    mine, rival = wide(table.side_count[side]), 255
    for other in range(wide(table.sides)):
        rival = rival if other == side else min(rival, wide(table.side_count[other]))
    seating = wide(table.players) - 2 if table.sides == table.players else wide(table.sides) + 3
    aside = wide(table.aside_count)
    aside_wilds = 24 * wide(table.aside[WILD]) // aside if aside and table.draw_count < 15 else 2
    slots[0] = _row(SEATING, moment_of(table, seat), seating, wide(table.open_discards))
    slots[1] = _row(STOCK_LEFT, mine)
    slots[2] = _row(RIVAL_LEFT, rival)
    slots[3] = _row(ENDGAME, mine, rival)
    slots[4] = _row(LEAD, max(0, rival - mine + 18), (min(mine, rival) + 3) // 7)
    slots[5] = _row(SUPPLY, wide(COARSE[table.draw_count]), aside // HIGHEST)
    slots[6] = _row(WILD_SUPPLY, max(0, (odds[WILD] - 18) // 7), max(0, aside_wilds - 1))
    slots[7] = _row(STALLING, wide(table.shuffles), wide(table.passes))


@inline
def _two_nearest(table: Table, card: int) -> tuple[int, int]:
    nearest = second = HIGHEST
    for pile in range(PILES):
        steps = wide(ABOVE[table.height[pile] + 1, card])
        nearest, second = min(nearest, steps), min(second, max(nearest, steps))
    return nearest, second


@inline
def _describe_building(
    table: Table, frame: int, origin: int, mine: int, theirs: int, slots: Array
) -> None:
    total = tallest = 0
    for pile in range(PILES):
        height = wide(table.height[pile])
        total, tallest = total + height, max(tallest, height)
        slots[pile] = _row(BUILDING, frame, wide(ABOVE[origin, height + 1]))
    slots[4] = _row(BUILT, total >> 2, tallest)
    nearest, second = _two_nearest(table, mine)
    slots[5] = _row(PILES_BELOW_MINE, nearest, second) if is_number(mine) else 0
    nearest, second = _two_nearest(table, theirs)
    slots[6] = _row(PILES_BELOW_THEIRS, nearest, second) if is_number(theirs) else 0


@inline
def _describe_hand(
    hand: int, showing: int, frame: int, origin: int, mirrored: int, moving: int, slots: Array
) -> None:
    # A slot for each number, so that playing one card leaves the others' slots as they were.
    for slot in range(2 * HIGHEST):
        slots[slot] = 0
    kinds = kinds_held(hand) & ~15
    while kinds:
        card = lowest_bit(kinds) >> 2
        kinds &= kinds - 1
        twice, shown = wide(held(hand, card) > 1), wide(showing & as_set(card) != 0)
        above = wide(ABOVE[origin, card])
        slots[2 * card - 2] = _row(HAND_CARD, frame, above, twice | shown)
        slots[2 * card - 1] = _row(HAND_CARD_NEAR, steps_to(mirrored, card), twice, shown, moving)


@inline
def _nearness(mirrored: int, card: int) -> int:
    return min(steps_to(mirrored, card), 7) if is_number(card) else 8 + wide(card != WILD)


@inline
def _describe_my_discards(
    depths: Array, lanes: int, frame: int, origin: int, mirrored: int, moving: int, slots: Array
) -> None:
    aimless = wide(frame > HIGHEST)
    for pile in range(PILES):
        top, second = card_at(lanes, pile, 0), card_at(lanes, pile, 1)
        third, fourth = card_at(lanes, pile, 2), card_at(lanes, pile, 3)
        top_at, second_at = wide(ABOVE[origin, top]), wide(ABOVE[origin, second])
        near, next_near = _nearness(mirrored, top), _nearness(mirrored, second)
        at = 6 * pile
        slots[at] = _row(MY_TOP, frame, top_at)
        slots[at + 1] = _row(MY_TOP_TWO, top_at, second_at, aimless)
        buried = _row(MY_NEXT_TWO, second_at, wide(ABOVE[origin, third]))
        slots[at + 2] = 0 if aimless or third == NO_CARD else buried
        slots[at + 3] = _row(MY_ORDER, wide(ABOVE[top, second]), wide(ABOVE[second, third]))
        depth = _row(MY_DEPTH, max(0, wide(depths[pile]) - 4), wide(ABOVE[third, fourth]))
        slots[at + 4] = 0 if fourth == NO_CARD else depth
        slots[at + 5] = _row(MY_TOP_NEAR, near, next_near, moving)


@inline
def _describe_their_discards(
    depths: Array, lanes: int, frame: int, origin: int, theirs: int, slots: Array
) -> None:
    for pile in range(PILES):
        top, second = card_at(lanes, pile, 0), card_at(lanes, pile, 1)
        top_at, second_at = wide(ABOVE[theirs, top]), wide(ABOVE[theirs, second])
        depth = wide(COARSE[depths[pile]])
        slots[3 * pile] = _row(THEIR_TOP, frame, wide(ABOVE[origin, top]))
        slots[3 * pile + 1] = _row(THEIR_TOP_TWO, top_at, second_at)
        slots[3 * pile + 2] = _row(THEIR_ORDER, wide(ABOVE[top, second]), depth)


@inline
def _easiest_gaps(table: Table, seat: int, mirrored: int, discards: Discards) -> tuple[int, int]:
    """The stock card that another seat lacks least for, and the numbers that it lacks."""
    card = target_of(table, seat)
    gaps = gaps_to(mirrored, card, discards, 0)
    if table.sides != table.players:
        other = target_of(table, partner_of(table, seat))
        other_gaps = gaps_to(mirrored, other, discards, 0)
        if count_bits(other_gaps) < count_bits(gaps):
            return other, other_gaps
    return card, gaps


@inline
def _describe_others(table: Table, seat: int, origin: int, mirrored: int, slots: Array) -> None:
    other, players = left_of(table, seat), wide(table.players)
    for place in range(players - 2):
        other = left_of(table, other)
        role = 4 if other == partner_of(table, seat) else 3 if place == players - 3 else place
        discards = side_discards(table, other, upper_cards(table, other))
        card, gaps = _easiest_gaps(table, other, mirrored, discards)
        lack = max(0, count_bits(gaps) - discards[2])
        left = table.stock_count[other] if role == 4 else table.side_count[side_of(table, other)]
        above = wide(ABOVE[origin, table.stock_top[other]])
        slots[3 * place] = _row(OTHER_THREAT, role, lack, wide(COARSE[left]))
        slots[3 * place + 1] = _row(OTHER_STOCK, role, above)
        slots[3 * place + 2] = _row(OTHER_WAY, role, steps_to(mirrored, card))


@inline
def describe(table: Table, seat: int, hand: int, odds: Array, slots: Array) -> int:
    """Write the rows that hold for `seat`. Returns how many slots this table's seating uses."""
    rival = left_of(table, seat)
    moment = moment_of(table, seat)
    moving = wide(moment != TURN_ENDED)
    needs, mirrored = needed(table.height)

    my_lanes, their_lanes = upper_cards(table, seat), upper_cards(table, rival)
    my_discards = side_discards(table, seat, my_lanes)
    their_discards = side_discards(table, rival, their_lanes)
    in_hand, showing = numbers_in(hand), numbers_showing(my_discards)
    wilds = held(hand, WILD) + my_discards[2]

    mine = target_of(table, seat)
    theirs, their_gaps = _easiest_gaps(table, rival, mirrored, their_discards)
    if is_number(mine):
        origin, frame = mine, wide(ABOVE[mine, theirs]) if is_number(theirs) else 12
    else:
        origin, frame = (theirs, 13) if is_number(theirs) else (1, 14)

    _describe_race(table, seat, odds, slots[0:8])
    _describe_building(table, frame, origin, mine, theirs, slots[8:15])
    _describe_hand(hand, showing, frame, origin, mirrored, moving, slots[15:39])
    depths = table.discard_depth
    _describe_my_discards(depths[seat], my_lanes, frame, origin, mirrored, moving, slots[39:63])
    _describe_their_discards(depths[rival], their_lanes, frame, origin, theirs, slots[63:75])

    # How near I am to my stock card, and to any other that may turn up.
    gaps, my_reach = (
        gaps_to(mirrored, mine, my_discards, in_hand),
        reach(needs, my_discards, in_hand),
    )
    lack, holding = count_bits(gaps), wide(table.hand_count[seat])
    ahead = run_up(in_hand | showing, mine)
    now, soon = numbers_reached(my_reach, wilds), numbers_reached(my_reach, wilds + 1)
    discarded = 0
    for pile in range(PILES):
        discarded += wide(depths[seat, pile])
    aiming = wide(is_number(mine))
    slots[75] = _row(HAND_SIZE, holding, hand & 15, wide(table.discard_wilds), moving)
    slots[76] = aiming * _row(MY_WAY, steps_to(mirrored, mine), lack, moving)
    slots[77] = aiming * _row(MY_LACK, lack, wilds, holding, moving)
    slots[78] = aiming * _row(MY_OUTS, max(0, lack - wilds), _outs(odds, gaps))
    slots[79] = aiming * _row(MY_HOPE, lacked_for(my_reach, mine), lack, wilds)
    slots[80] = aiming * _row(MY_RUN_UP, ahead >> 6, wilds)
    slots[81] = aiming * _row(MY_FAR_RUN_UP, ahead & 63)
    slots[82] = _row(MY_RANGE, now, soon - now, moment)
    slots[83] = _row(MY_VARIETY, count_bits(in_hand | showing), wide(COARSE[discarded]))

    # The same for the next player. The cards that they kept did not reach their stock card when
    # they last had the chance, which says much while the building piles stay as they were.
    their_reach, their_wilds = reach(needs, their_discards, 0), their_discards[2]
    their_lack = count_bits(their_gaps)
    short = max(0, their_lack - their_wilds)
    old_gaps = gaps_to(needed(table.heights_left[rival])[1], theirs, their_discards, 0)
    unchanged, holding = wide(old_gaps == their_gaps), wide(table.hand_count[rival])
    now, soon = (
        numbers_reached(their_reach, their_wilds),
        numbers_reached(their_reach, their_wilds + 1),
    )
    their_left = wide(table.side_count[side_of(table, rival)])
    slots[84] = _row(THEIR_WAY, steps_to(mirrored, theirs), their_lack)
    slots[85] = _row(THEIR_LACK, short, holding, count_bits(old_gaps), unchanged)
    slots[86] = _row(THEIR_OUTS, short, _outs(odds, their_gaps))
    slots[87] = _row(THEIR_HOPE, lacked_for(their_reach, theirs), their_lack, their_wilds)
    slots[88] = _row(THEIR_RUN_UP, run_up(numbers_showing(their_discards), theirs) >> 6)
    slots[89] = _row(THEIR_RANGE, now, soon - now)
    slots[90] = _row(THEIR_THREAT, their_left, short)

    # Either can spoil the other's way by building past their stock card.
    past = lacked_for(my_reach, theirs) + wide((in_hand | showing) & as_set(theirs) == 0)
    slots[91] = _row(MY_BLOCK, max(0, past - wilds), short, moving)
    past = lacked_for(their_reach, mine) + wide(numbers_showing(their_discards) & as_set(mine) == 0)
    slots[92] = aiming * _row(THEIR_BLOCK, past, max(0, lack - wilds))

    _describe_others(table, seat, origin, mirrored, slots[93:105])
    used = 93 + 3 * (wide(table.players) - 2)
    if table.sides == table.players:
        return used
    partner = partner_of(table, seat)
    for pile in range(PILES):
        above = wide(ABOVE[origin, table.discard_top[partner, pile]])
        slots[used + pile] = _row(PARTNER_TOP, above, aiming)
    lack = lacked_for(my_reach, wide(table.stock_top[partner]))
    slots[used + PILES] = _row(PARTNER_LACK, lack, wilds, moment)
    return used + PILES + 1
